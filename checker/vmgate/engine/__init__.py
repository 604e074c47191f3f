"""Runs the stages from paths to a report. Start with `run` in pipeline.py.

The commands use only what this module exports.
"""

from vmgate.engine.check import check_context, check_removals, verdict_for
from vmgate.engine.contexts import context_at, removed_contexts
from vmgate.engine.locate import sought_names
from vmgate.engine.options import BASELINE_EXTENSION, Options
from vmgate.engine.packs import pack_contexts, unseen_declarations
from vmgate.engine.pipeline import Run, loaded_workspace, record_baseline, run
from vmgate.engine.report import display_names, files_left_alone, not_checked_entries, used_targets
from vmgate.engine.trust.staged_gate import require_staged, staged_gate
from vmgate.engine.workspace import Workspace

__all__ = [
    "BASELINE_EXTENSION",
    "Options",
    "Run",
    "Workspace",
    "check_context",
    "check_removals",
    "context_at",
    "display_names",
    "files_left_alone",
    "loaded_workspace",
    "not_checked_entries",
    "pack_contexts",
    "record_baseline",
    "removed_contexts",
    "require_staged",
    "run",
    "sought_names",
    "staged_gate",
    "unseen_declarations",
    "used_targets",
    "verdict_for",
]
