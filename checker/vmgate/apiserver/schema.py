"""The server's schema steps. They are separate because webhooks run between them."""

from typing import NamedTuple

from vmgate.apiserver.crds.model import Version
from vmgate.apiserver.structural import complaints, defaults, metadata, openapi
from vmgate.apiserver.structural.pruning import Misfit, Notes, integer_bits
from vmgate.apiserver.structural.validation import ABSENT, Walk, blocks_rules
from vmgate.findings import Denial, Fault, NotChecked
from vmgate.values import Object, dig, put


class Decoded(NamedTuple):
    obj: Object  # pruned and defaulted; its metadata has the right types
    faults: list[Fault]  # unknown fields and undecodable metadata: the request ends here
    wrong_types: list[Fault]  # what a webhook could not decode into its Go types


def decode(obj: Object, version: Version) -> Decoded:
    """Read a request's body under strict field validation."""
    notes = Notes()
    pruned = version.pruner.prune(obj, (), notes)
    faults = []
    if notes.unknown:
        from vmgate.apiserver.unknown_fields import unknown_fields

        faults = unknown_fields(obj, version, notes.unknown)
    if notes.in_metadata:
        faults = [*metadata.type_faults(notes), *_unnamed(faults)]
    return Decoded(default(pruned, version), faults, list(map(_undecodable, notes.undecodable)))


def default(obj: Object, version: Version) -> Object:
    """Fill in defaults and nothing else, as after a conversion or a mutating webhook."""
    return obj if version.defaults is None else defaults.fill(version.defaults, obj)


def validate(
    obj: Object,
    version: Version,
    old: Object | None = None,
    not_checked: list[NotChecked] | None = None,
) -> list[Fault]:
    """Hold a decoded object to its schema and CEL rules, as an update of `old` if that is given.

    A rule that cannot be evaluated offline is added to `not_checked`.
    """
    validator = version.validator
    if validator.rules:
        obj, old = _as_stored(obj, version), old and _as_stored(old, version)
    skips_unchanged = old is not None and not version.has_transition_rules
    walk = Walk(version.raw, skips_unchanged, [] if not_checked is None else not_checked)
    validator.check(obj, ABSENT if old is None else old, (), walk)
    faults = walk.faults
    if version.scale:
        faults += _replica_faults(obj, version.scale)
    if walk.rule_faults:
        is_blocked = any(map(blocks_rules, [*faults, *metadata.validate_metadata(obj, False)]))
        faults += _unnamed(walk.rule_faults) if is_blocked else walk.rule_faults
    return faults


def _unnamed(faults: list[Fault]) -> list[Fault]:
    """Faults that the server does not get as far as naming."""
    return [fault._replace(denial=None) for fault in faults]


def _undecodable(misfit: Misfit) -> Fault:
    path, schema, value = misfit
    if type(value) not in openapi.python_types(schema):
        fault = complaints.wrong_type(path, schema, value)
    elif type(value) is int:
        fault = complaints.too_wide(path, value, integer_bits(schema))
    else:
        fault = complaints.bad_quantity(path, value)
    return fault._replace(denial=Denial("", "Invalid"))


def _as_stored(obj: Object, version: Version) -> Object:
    """What a rule on the whole object sees."""
    if version.has_status and "status" in obj:
        obj = {key: value for key, value in obj.items() if key != "status"}
    prefix = dig(obj, "metadata", "generateName")
    if isinstance(prefix, str) and not dig(obj, "metadata", "name"):
        obj = put(obj, ("metadata", "name"), metadata.generated_name(prefix))
    return obj


def _replica_faults(obj: Object, scale: Object) -> list[Fault]:
    spelt = scale["specReplicasPath"]
    path = tuple(spelt.removeprefix(".").split("."))
    replicas = dig(obj, *path, default=0)
    if type(replicas) is int and 0 <= replicas < 2**31:
        return []
    problem = f"is {complaints.shown(path, replicas)}, and must be a number from 0 to {2**31 - 1}"
    fault = complaints.refusal("number-out-of-range", path, problem)
    return [fault._replace(denial=Denial(spelt, "Invalid"))]
