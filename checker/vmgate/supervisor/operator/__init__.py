"""What VM Operator's controller does to a VM once it is admitted."""
