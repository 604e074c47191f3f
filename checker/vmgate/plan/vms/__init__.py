"""What the plan says of VMs alone."""
