"""Each VM as it will be, and what a change does to it."""

from importlib import import_module

from vmgate.plan.model import Plan

FORMATS = ("text", "json", "markdown")


def render(name: str, plan: Plan, color: bool) -> str:
    """The plan in one of FORMATS."""
    text: str = import_module(f"{__name__}.formats.{name}").render(plan, color)
    return text
