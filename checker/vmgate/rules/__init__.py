"""Loads the rules pack and a team's own rules, and runs them."""

from vmgate.rules.files.loading import bundled
from vmgate.rules.model import Rule

__all__ = ["Rule", "bundled"]
