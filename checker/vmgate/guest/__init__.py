"""Reads what a guest is given at its first boot. Nothing here may quote a value."""
