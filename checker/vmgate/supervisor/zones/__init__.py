"""The config policy of a zone: its sync, its limits at power-on, and the zones that a VM fits."""
