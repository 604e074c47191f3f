"""What VM Operator's mutating webhooks change. What they refuse is in the rules pack."""
