"""Turns YAML text into manifests, with the variables that are known filled in."""
