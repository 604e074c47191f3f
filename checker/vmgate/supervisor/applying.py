"""From a manifest to the request that a deployer makes of it."""

from typing import NamedTuple

from vmgate.apiserver import apply, schema
from vmgate.apiserver.structural.metadata import generated_name
from vmgate.context import Context, Stored
from vmgate.conversion import HUB, conversion_for, from_hub
from vmgate.conversion.encoding import undecodable
from vmgate.findings import Denial, Fault
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.supervisor.admission import Body, followed_by
from vmgate.supervisor.operator import marks
from vmgate.supervisor.sync import ignored
from vmgate.supervisor.webhooks.other_kinds import mutator_for
from vmgate.values import FieldPath, Object, dig, drop

_SERVER_OWNED = ("uid", "resourceVersion", "generation", "deletionTimestamp", "managedFields")


class Prepared(NamedTuple):
    """A manifest, checked for what does not depend on the state of the cluster."""

    applied: Object  # without unknown fields and what the server owns
    defaulted: Object  # also without nulls, and with its defaults
    faults: list[Fault]
    is_decodable: bool  # False if a value is of a kind that no webhook can read
    blanks: tuple[FieldPath, ...] = ()  # left out: the mappings and lists that are a placeholder


def prepare(context: Context) -> Prepared:
    applied = without_server_fields(context)
    defaulted, faults, mistyped = schema.decode(applied, context.version)
    if faults and context.is_vm:
        from vmgate.conversion.successors import with_successor

        faults = list(map(with_successor, faults))
    for fault in reversed(faults):
        applied = drop(applied, fault.path)
    if "metadata" not in defaulted:
        applied, defaulted = {**applied, "metadata": {}}, {**defaulted, "metadata": {}}
    if context.identity.group in OPERATOR_GROUPS:
        mistyped += [_bad_duration(defaulted, p) for p in undecodable(defaulted, context.version)]
    blanks: tuple[FieldPath, ...] = ()
    if context.placeholders:
        unfinished = [fault.path for fault in mistyped if is_placeholder(context, fault)]
        mistyped = [fault for fault in mistyped if fault.path not in unfinished]
        blanks = tuple(path for path in unfinished if _is_container(context.version.raw, path))
        for path in reversed(blanks):
            applied, defaulted = drop(applied, path), drop(defaulted, path)
    if mistyped:
        faults = followed_by(faults, _decoding_faults(context, defaulted, mistyped))
    return Prepared(applied, defaulted, faults, not mistyped, blanks)


def is_placeholder(context: Context, fault: Fault) -> bool:
    """Says whether the fault is at or in a field whose value is not known yet."""
    return bool(context.placeholders) and any(
        isinstance(value := dig(context.written, *fault.path[:end]), str)
        and value in context.placeholders
        for end in range(1, len(fault.path) + 1)
    )


def _is_container(node: Object, path: FieldPath) -> bool:
    for step in path:
        field = dig(node, "properties", step) if isinstance(step, str) else node.get("items")
        node = field or {}
    return node.get("type") in ("object", "array")


def without_server_fields(context: Context) -> Object:
    manifest = context.written
    metadata = manifest.get("metadata") or {}
    if isinstance(metadata, dict):
        metadata = {key: value for key, value in metadata.items() if key not in _SERVER_OWNED}
        if not context.is_namespaced:
            metadata.pop("namespace", None)
        elif context.identity.namespace and not metadata.get("namespace"):
            metadata["namespace"] = context.identity.namespace
        if "name" not in metadata and isinstance(metadata.get("generateName"), str):
            metadata["name"] = generated_name(metadata["generateName"])
    manifest = {**manifest, "metadata": metadata}
    if context.version.has_status:
        manifest.pop("status", None)
    return manifest


def _bad_duration(obj: Object, path: FieldPath) -> Fault:
    message = f'"{dig(obj, *path)}" is not a duration'
    return Fault("invalid-duration", path, message, denial=Denial("", "Invalid"))


def _decoding_faults(context: Context, obj: Object, mistyped: list[Fault]) -> list[Fault]:
    """Whichever comes first fails: a webhook, which names no field, or the schema."""
    broken = schema.validate(obj, context.version)
    undecoded = followed_by(mistyped[:1], mistyped[1:])
    if mutator_for(context.identity) is None:
        return followed_by(broken, undecoded)
    # The webhook's re-encoding would have mended what is missing or zero.
    return followed_by(undecoded, [fault for fault in broken if _is_set(dig(obj, *fault.path))])


def _is_set(value: object) -> bool:
    return bool(value) and not isinstance(value, dict)


def keyless_items(context: Context, manifest: Prepared) -> list[Fault]:
    """Server-side apply refuses these before a webhook can fill in their key."""
    if (
        context.assumptions.mode != "server"
        or context.unit.replace
        or not mutator_for(context.identity)
    ):
        return []
    message = "this entry lacks the field by which server-side apply tells the entries apart"
    return [
        Fault("list-key-missing", path, message, denial=Denial("", "Required"))
        for path in apply.untypeable(manifest.applied, context.version)
    ]


def request_body(context: Context, manifest: Prepared, old: Stored | None) -> Body:
    """Gives what reaches admission, in the manifest's version."""
    version, applied = context.version, manifest.applied
    server_side = context.assumptions.mode == "server"
    if old is None:
        # Server-side apply keeps nulls, which only a re-encoding webhook gets rid of.
        keeps_nulls = server_side and not context.is_vm
        return Body(schema.default(applied, version) if keeps_nulls else manifest.defaulted)
    body = _update_body(context, manifest, old)
    if marks.is_in_unknown_zone(context, old) and marks.removes_zone(context, old.applied, applied):
        return body._replace(removes_zone=not ignored.is_kept(context, marks.ZONE))
    return body


def _update_body(context: Context, manifest: Prepared, old: Stored) -> Body:
    version = context.version
    server_side = context.assumptions.mode == "server"
    live = from_hub(old.object, version.name, context.target)
    if context.unit.replace:
        return Body(ignored.as_sent(context, manifest.defaulted, live), live)
    applied = ignored.as_sent(context, manifest.applied, live)
    # What the server has taken once has no items that it cannot tell apart.
    if server_side and (old.applied is applied or not apply.untypeable(applied, version)):
        merged = _server_side(context, live, applied, old)
        return Body(merged if merged is live else schema.default(merged, version), live)
    if context.unit.deployer == "helm" and not server_side and old.applied is not None:
        merged = apply.two_way(live, old.applied, applied)
    else:
        merged = apply.client_side(live, old.applied, applied)
    return Body(merged if merged is live else schema.decode(merged, version).obj, live)


def _server_side(context: Context, live: Object, applied: Object, old: Stored) -> Object:
    target = context.target
    converts = old.applied is not None and old.applied["apiVersion"] != applied["apiVersion"]
    conversion = None
    if HUB in context.versions and (context.is_vm or converts):
        conversion = conversion_for(old.object, context.versions, target)

    def operator_fields() -> apply.FieldSet:
        """The operator owns its fields in the version that the release stores."""
        if conversion is None:
            return apply.NOTHING
        name = conversion.storage
        patches = [[from_hub(obj, name, target) for obj in patch] for patch in old.patches]
        version = context.versions[name]
        return apply.union(*(apply.changed_fields(a, b, version) for a, b in patches))

    previous = None if converts and conversion is None else old.applied
    return apply.server_side(live, previous, applied, context.version, operator_fields, conversion)
