"""Spares a build whose output an earlier run has stored."""
