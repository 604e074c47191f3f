"""Pruning, defaults and validation, by walking the structural schema of a CRD."""
