"""Proves that a rewritten manifest means the same, and that it can be applied over the old one."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from vmgate.apiserver import schema
from vmgate.checkers.kubernetes.checker import with_admission_policies
from vmgate.config.model import ApplyMode
from vmgate.context import Context, Stored
from vmgate.conversion.first_machine import FROM_CONFIG_MAP
from vmgate.engine import check_context
from vmgate.errors import Unknown
from vmgate.findings import Fault
from vmgate.kinds import version_of
from vmgate.migrate.model import Unproven
from vmgate.rules import Rule
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.old_object import as_deployed
from vmgate.supervisor.replay import replay
from vmgate.values import FieldPath, Object, spell

_MODES: tuple[ApplyMode, ...] = ("server", "client")
_SET_THE_MODE = " (if the repo does not apply that way, set `apply:` in .vmgate.yaml)"


def require_provable(context: Context) -> None:
    """Raises Unproven if the manifest cannot be replayed as it stands."""
    if context.manifest.placeholders:
        raise Unproven(
            f"{spell(context.manifest.placeholders[0])} holds a placeholder;"
            " give its value under `variables` in the config"
        )
    if not context.is_known:
        raise Unproven(f"the target does not serve {version_of(context.written)} of this kind")
    manifest = prepare(context)
    if faults := [*manifest.faults, *(f for f in context.manifest.faults if f.stage == "read")]:
        raise Unproven(f"it is faulty as it stands: {_named(faults)}; see `vmgate check`")


def prove(old: Context, new: Context, rules: Mapping[str, Rule]) -> None:
    """Raises Unproven."""
    version = version_of(new.written)
    if faults := prepare(new).faults:
        raise Unproven(f"it does not fit {version}: {_named(faults)}")
    if "status" in new.written:
        status = {key: new.written[key] for key in ("apiVersion", "kind", "status")}
        if schema.decode(status, new.version).faults:
            raise Unproven(f"its status does not fit {version}; remove it, as no apply sets it")
    known = old.settings.apply or old.unit.apply
    for mode in [known] if known else _MODES:
        try:
            _prove_in_mode(_in_mode(old, mode), _in_mode(new, mode), "" if known else _SET_THE_MODE)
        except Unknown as unknown:
            raise Unproven(f"vmgate does not know {unknown.what}: {unknown.why}") from None
    if errors := _added(_errors(old, rules), _errors(new, rules)):
        raise Unproven(f"in {version} it would get a new error: {_named(errors)}")


def _in_mode(context: Context, mode: ApplyMode) -> Context:
    assumptions = context.assumptions._replace(mode=mode)
    return with_admission_policies(context._replace(assumptions=assumptions, old=None))


def _prove_in_mode(old: Context, new: Context, hint: str) -> None:
    before, after = prepare(old), prepare(new)
    version, how = version_of(new.written), f"{new.assumptions.mode}-side apply"
    created, recreated = replay(old, before, None), replay(new, after, None)
    stored = as_deployed(old)
    if stored is None:
        raise Unproven(f"it is refused as it stands: {_named(created.faults)}; see `vmgate check`")
    if path := _difference(created.stored, recreated.stored):
        if path[-1] == FROM_CONFIG_MAP:
            raise Unproven(
                f"on this target {version} cannot name a ConfigMap; make that of"
                " spec.vmMetadata.configMapName a Secret, and name it in secretName"
            )
        raise Unproven(f"in {version} it would not be the same object: {spell(path)} differs")
    if faults := _added(created.faults, recreated.faults):
        raise Unproven(f"in {version}, {how} would be refused: {_named(faults)}{hint}")
    if new.manifest.recreate or new.unit.recreates or new.unit.create_only:
        return
    update = replay(new._replace(old=old), after, stored)
    if faults := [fault for fault in update.faults if fault.stage != "power-on"]:
        what = "next apply after the update" if faults[0].stage == "next-apply" else "update"
        raise Unproven(f"the {what} to {version} would be refused in {how}: {_named(faults)}{hint}")
    # A live object may have drifted from Git, and then the old manifest changes it too.
    reapplied = replay(old, before, stored).stored
    if _difference(stored, update.stored) and (path := _difference(reapplied, update.stored)):
        raise Unproven(f"the update to {version} would change {spell(path)} in {how}{hint}")


def _errors(context: Context, rules: Mapping[str, Rule]) -> list[Fault]:
    verdict = check_context(context)
    return [
        fault
        for fault in (verdict.faults if verdict else ())
        if (fault.severity or rules[fault.rule].severity) == "error" and not fault.assumes
    ]


def _added(before: Iterable[Fault], after: Iterable[Fault]) -> list[Fault]:
    known = {fault.rule for fault in before}
    return [fault for fault in after if fault.rule not in known]


def _named(faults: list[Fault]) -> str:
    """The first, without its message: that may quote a secret."""
    return "".join(f"[{f.rule}]" + (f" at {spell(f.path)}" if f.path else "") for f in faults[:1])


def _difference(one: Stored, other: Stored) -> FieldPath | None:
    return next(_differences(one.object, other.object, ()), None)


def _differences(one: Any, other: Any, path: FieldPath) -> Iterator[FieldPath]:
    """An empty mapping or list is the same as none, unless it chooses a bootstrap provider."""
    if one == other:
        return
    if (one is None or other is None) and path[-2:-1] == ("bootstrap",):
        yield path
    elif isinstance(one, dict | None) and isinstance(other, dict | None):
        first: Object = one or {}
        second: Object = other or {}
        for key in {**first, **second}:
            yield from _differences(first.get(key), second.get(key), (*path, key))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif one not in (None, []) or other not in (None, []):
        yield path
