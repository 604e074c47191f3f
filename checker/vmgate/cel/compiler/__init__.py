"""Turns CEL into Python. It is imported only for an expression that is not cached."""
