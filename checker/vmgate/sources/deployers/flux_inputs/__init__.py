"""What a Flux object takes its files, variables and values from."""
