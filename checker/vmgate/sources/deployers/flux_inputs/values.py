"""The values that Flux gives to a chart."""

import re
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.flux_inputs.references import fault_at, find, is_complete
from vmgate.sources.factory import Applied, Declared, SourceFactory
from vmgate.sources.recipes import HelmRecipe, HelmValues
from vmgate.values import Object, dig

_UNKNOWN = "${unknown}"


def values_of(
    factory: SourceFactory, declared: Declared, files: list[str], what: str, applied: Applied
) -> HelmRecipe:
    """`files` are those of `valuesFiles`."""
    spec = fields.mapping(declared.manifest.value, "spec")
    inline = fields.mapping(spec, "values")
    values = [HelmValues(path) for path in files]
    settings: list[tuple[str, str, str]] = []  # each a flag, a path and its text
    partial = False

    def note(why: str) -> None:
        applied.not_checked.append(NotChecked(f"values of {what}", why))

    for index, reference in enumerate(fields.items(spec, "valuesFrom")):
        kind, name = fields.text(reference, "kind"), fields.text(reference, "name")
        key = fields.text(reference, "valuesKey") or "values.yaml"
        found = find(factory, declared, kind, name) if kind == "ConfigMap" else None
        text, target = dig(found and found.value, "data", key), fields.text(reference, "targetPath")
        if found and text is None and is_complete(factory, declared, found):
            if dig(reference, "optional") is True:
                continue
            message = f'the ConfigMap "{name}" has no key "{key}", so Flux cannot render {what}'
            remedy = "add the key, name another in `valuesKey`, or set `optional: true`"
            at = ("spec", "valuesFrom", index)
            applied.faults.append(fault_at(declared.manifest, at, message, remedy))
        if not isinstance(text, str):
            note(f'they come from the {kind} "{name}"')
            partial |= not target
            settings += [("set", target, _UNKNOWN)] if target else []
        elif target and _sets(inline, target):
            # Which of the two wins depends on how the controller's maps happen to be shared.
            note(f"both `values` and a `targetPath` set {target}")
            settings.append(("set", target, _UNKNOWN))
        elif target:
            flag, text = _as_setting(text, is_literal=dig(reference, "literal") is True)
            settings = [*(s for s in settings if s[1] != target), (flag, target, text)]
        elif text:
            later = [document.value for document in factory.inline(text).documents]
            settings = [s for s in settings if not any(_sets(value, s[1]) for value in later)]
            values.append(HelmValues(inline=text))
    if dig(spec, "upgrade", "preserveValues") is True:
        note("with `preserveValues`, those of the last release count too")
        partial = True
    return HelmRecipe(
        values=(*values, HelmValues(inline=inline)),
        settings=tuple((flag, f"{path}={text}") for flag, path, text in settings),
        partial=partial,
    )


def values_files(factory: SourceFactory, declared: Declared, chart: Object) -> list[str]:
    files = (factory.path(declared, path) for path in fields.texts(chart, "valuesFiles"))
    may_lack = chart.get("ignoreMissingValuesFiles")
    return [path for path in files if not may_lack or factory.tree.lists(path)]


def _sets(values: Any, target: str) -> bool:
    steps = (step.replace("\\.", ".") for step in re.split(r"(?<!\\)\.", target))
    return (
        dig(
            values,
            *steps,
        )
        is not None
    )


def _as_setting(text: str, *, is_literal: bool) -> tuple[str, str]:
    """The flag of Helm's that reads the text as Flux does, and the text for it."""
    if is_literal:
        return "set-string", re.sub(r"[\\,\[\]{}]", r"\\\g<0>", text)
    if text.startswith(("'", '"')) and text.endswith(text[0]):
        return "set-string", text.strip("'\"")
    return "set", text
