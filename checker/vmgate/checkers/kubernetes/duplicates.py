"""Finds an object that is defined twice in what is applied together."""

from collections.abc import Iterator

from vmgate.context import Context
from vmgate.findings import Fault


def defined_twice(context: Context) -> Iterator[Fault]:
    """Loose files are alternatives; a file or a unit is applied as a whole."""
    definitions = context.inventory.applied_together(context.identity)
    if len(definitions) < 2 or not context.identity.name:
        return
    for source, position in definitions:
        if (source, position) == (context.source, context.position):
            return
        if source is context.source or (context.source.unit and source.unit == context.source.unit):
            first = source.locate(position, ("metadata", "name"))
            what = f'{context.identity.kind} "{context.identity.name}"'
            message = f"{what} is also defined at {first.file}:{first.line}, and both are applied"
            fault = Fault("duplicate-object", ("metadata", "name"), message, stage="advice")
            if context.unit.deployer == "flux":
                message = f"{what} is also defined at {first.file}:{first.line}, so the build fails"
                fault = fault._replace(message=message, stage="read", severity="error")
            yield fault
            return
