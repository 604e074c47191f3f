"""Runs Kustomize and Helm, and traces their output back to the files that were written."""
