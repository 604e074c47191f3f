"""Tells how ready a repo is for a Supervisor upgrade. `vmgate upgrade` prints the answer."""

from importlib import import_module

from vmgate.readiness.model import Readiness

FORMATS = ("text", "json", "markdown")


def render(name: str, readiness: Readiness, color: bool) -> str:
    """Renders the report in one of FORMATS."""
    text: str = import_module(f"{__name__}.formats.{name}").render(readiness, color)
    return text
