"""What a deployer compares when it syncs an object, and what it leaves out."""
