"""Puts the parts together: from paths to a report."""

from vmgate.engine.options import Options
from vmgate.engine.pipeline import run

__all__ = ["Options", "run"]
