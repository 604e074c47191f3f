"""Checks a Kubernetes manifest."""
