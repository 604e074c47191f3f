"""Reads rule files, finds the mistakes in them, and gives their examples and documentation."""
