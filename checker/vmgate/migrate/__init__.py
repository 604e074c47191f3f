"""Rewrites manifests in a newer API version, wherever a replay proves that nothing changes."""

from vmgate.migrate.migration import migrated
from vmgate.migrate.model import Migration, Place
from vmgate.migrate.versions import known_versions

__all__ = ["Migration", "Place", "known_versions", "migrated"]
