"""Parsers that turn the text of one YAML or JSON document into a value."""
