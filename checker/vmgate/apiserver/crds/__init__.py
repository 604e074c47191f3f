"""The kinds that vmgate has a schema for, and where their CRDs come from."""
