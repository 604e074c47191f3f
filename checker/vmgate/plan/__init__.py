"""What a change does to each object, and each VM as it will be. Start with planning.py."""

from importlib import import_module

from vmgate.plan.model import Plan

__all__ = ["FORMATS", "Plan", "render"]

FORMATS = ("text", "json", "markdown")


def render(name: str, plan: Plan, color: bool) -> str:
    """The plan in one of FORMATS."""
    text: str = import_module(f"{__name__}.formats.{name}").render(plan, color)
    return text
