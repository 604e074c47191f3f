"""Evaluates the expressions of rules on one object."""
