"""Replays the requests for the built-in kinds: claims, Secrets and ConfigMaps."""
