"""Edits the text of a file so that comments and layout stay, and saves or prints the result."""
