"""The ways in which Argo CD renders one source of an Application."""
