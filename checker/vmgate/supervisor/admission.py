"""One request through the server's layers: mutation, schema, policies, validating webhook."""

from collections.abc import Iterable
from typing import NamedTuple

from vmgate.apiserver import schema
from vmgate.apiserver.crds.catalog import Version
from vmgate.apiserver.structural.metadata import validate_metadata
from vmgate.context import Context, Layer, Request, Stored, User
from vmgate.conversion import from_hub, survives, to_hub, written_path
from vmgate.conversion.encoding import reencode
from vmgate.conversion.first_machine import bare_interfaces
from vmgate.conversion.paths import Pairings
from vmgate.findings import BROKEN_RULE, Denial, Fault, Fix, NotChecked
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.supervisor import keys
from vmgate.supervisor.operator import marks
from vmgate.supervisor.operator.hardware import BUS_COUNT, CONTROLLER_LISTS, Bus, controllers_of
from vmgate.supervisor.webhooks.other_kinds import mutator_for
from vmgate.values import FieldPath, Object, dig, put, spell

_CONTROLLER_TYPES = {name: type_ for type_, name in CONTROLLER_LISTS.items()}
_BOOT_ORDER = ("spec", "bootOptions", "bootOrder")
_IMAGE_NAME = ("spec", "imageName")
_IMAGE_ID = NotChecked(
    "whether an image ID is the one that a VM was created from",
    "the base names the image by its display name; an image in cluster.files tells its ID",
)


class Answer(NamedTuple):
    object: Object  # in the hub version: what is stored, or would have been
    faults: list[Fault]  # at the paths of the manifest; none if it is admitted


class Body(NamedTuple):
    """What a request holds, with its defaults, and the stored object in the same version."""

    sent: Object
    live: Object | None = None
    removes_zone: bool = False  # it takes away the zone label that the operator wrote


def admit(context: Context, body: Body, old: Stored | None, user: User) -> Answer:
    """Answers one request. The operator sends the hub version, and anyone else the manifest's."""
    sent, live = body.sent, body.live
    version = context.hub if user == "operator" else context.version
    request = _with_unknowns(_received(context, body, old, user), body)
    has_webhooks = not old or "deletionTimestamp" not in old.object["metadata"]
    has_hub_defaults = version is context.hub or sent is live
    faults = _conversion_crash(context, sent)

    if has_webhooks and (mutator := mutator_for(context.identity)):
        if complaints := _refusals("mutation", request):
            first, *others = as_written(context, complaints, request.object)
            faults = followed_by(faults, followed_by([first], others))  # it stops at its first
        if (mutated := mutator(request)) is not None:
            mutated = mutated if user == "operator" else schema.default(mutated, context.hub)
            sent, obj = _sent_back(context, mutated, version)
            faults = faults or _conversion_crash(context, sent)
            request, has_hub_defaults = Request(context, obj, request.old, user), obj is mutated
        elif version.name == context.target.stored and dig(sent, *_BOOT_ORDER) == []:
            # The one list that the validating webhook tells from none.
            request = request._replace(object=put(request.object, _BOOT_ORDER, []))

    if sent is not live and (broken := _schema_faults(context, Body(sent, live), version, user)):
        faults = followed_by(faults, as_written(context, broken, sent))
    if context.policies:
        faults = followed_by(faults, context.policies.refusals(request, sent))

    obj = request.object
    if has_webhooks and not _skips_validation(request):
        refusals = _refusals("validation", request)
        faults = (
            followed_by(faults, as_written(context, _answered(refusals), obj))
            if refusals
            else faults
        )
    # The stored object gets the defaults of the hub version when it is read back.
    return Answer(obj if has_hub_defaults else schema.default(obj, context.hub), faults)


def _conversion_crash(context: Context, sent: Object) -> list[Fault]:
    if "BareInterfaceCrashes" not in context.target.behaviours or not context.is_vm:
        return []
    message = "this interface has neither a networkName nor a known networkType"
    return [
        Fault(
            "interface-crashes-conversion",
            ("spec", "networkInterfaces", index),
            message,
            denial=Denial("", "InternalError"),
        )
        for index in bare_interfaces(sent)
    ]


def _with_unknowns(request: Request, body: Body) -> Request:
    """Fills in what the stored VM has and the input does not tell, so that no guess is refused."""
    context, new, old, _ = request
    if old is None or not context.is_vm:
        return request
    stored = marks.in_unknown_zone(old.object) if body.removes_zone else old.object
    if dig(stored, *_IMAGE_NAME) == keys.UNKNOWN_IMAGE_ID:
        name = dig(new, *_IMAGE_NAME, default="")
        if name != keys.UNKNOWN_IMAGE_ID and name.startswith("vmi-"):
            context.not_checked.add(_IMAGE_ID)
            stored = put(stored, _IMAGE_NAME, name)
    return request if stored is old.object else request._replace(old=old._replace(object=stored))


def _refusals(layer: Layer, request: Request) -> list[Fault]:
    faults = request.context.rules.check_request(layer, request)
    if request.context.assumptions.has_history:
        return [fault for fault in faults if not fault.history]
    return faults


def _received(context: Context, body: Body, old: Stored | None, user: User) -> Request:
    """Gives the request as the first webhook sees it."""
    sent, live = body.sent, body.live
    if user == "operator":
        return Request(context, sent, old, user)
    if old is None or live is None:
        return Request(context, decoded(context, sent, context.version, None), old, user)
    is_faithful = survives(old.object, context.version.name, context.target)
    if not is_faithful and context.is_vm:  # the stored VM is read in the request's version too
        old, is_faithful = (
            old._replace(object=decoded(context, live, context.version, old.object)),
            True,
        )
    if sent is live and is_faithful:
        return Request(context, old.object, old, user)
    return Request(context, decoded(context, sent, context.version, old.object), old, user)


def _sent_back(context: Context, mutated: Object, version: Version) -> tuple[Object, Object]:
    """Gives a mutated object in the request's version, and as the next webhook sees that."""
    sent = from_hub(mutated, version.name, context.target)
    if survives(mutated, version.name, context.target):
        return sent, mutated
    sent = schema.default(sent, version)
    return sent, decoded(context, sent, version, mutated)


def _schema_faults(context: Context, body: Body, version: Version, user: User) -> list[Fault]:
    sent, live = body.sent, body.live
    if user == "operator" and live:
        # Of all that the operator and placement write, only a controller can break the schema.
        if all(0 <= bus < BUS_COUNT[type_] for type_, bus in _controllers(sent)):
            return []
        sent = put(live, ("spec", "hardware"), sent["spec"].get("hardware", {}))
    not_checked: list[NotChecked] = []
    faults = schema.validate(sent, version, live, not_checked)
    context.not_checked.update(not_checked)
    faults = [_if_emptied(_at_its_device(f, body.sent, context), sent, context) for f in faults]
    return faults if user == "operator" else validate_metadata(sent, context.is_namespaced) + faults


def _controllers(vm: Object) -> Iterable[Bus]:
    return controllers_of(vm["spec"].get("hardware", {}))


def _skips_validation(request: Request) -> bool:
    context, obj, _, user = request
    if keys.SKIP_VALIDATION not in (obj["metadata"].get("annotations") or ()):
        return False
    if user == "tenant":
        return "SkipValidationForTenants" in context.target.behaviours
    return "SkipValidation" in context.target.behaviours


def _answered(refusals: list[Fault]) -> list[Fault]:
    """A failure that names no field replaces the webhook's list of field errors."""
    fatal = next((fault for fault in refusals if fault.denial and not fault.denial.path), None)
    return refusals if fatal is None else followed_by([fatal], refusals)


def _if_emptied(fault: Fault, sent: Object, context: Context) -> Fault:
    """Server-side apply makes null of a mapping that loses all its fields. Nobody wrote that."""
    if fault.rule != "wrong-type" or dig(sent, *fault.path) is not None:
        return fault
    written = dig(context.written, *fault.path)
    if not isinstance(written, dict):
        return fault
    empty = spell((*fault.path, *_to_an_empty_mapping(written)))
    return fault._replace(
        message=f"server-side apply leaves nothing of {spell(fault.path)}, so it is refused",
        help=f"give {empty} a field that is not empty, or leave it out",
    )


def _to_an_empty_mapping(value: Object) -> FieldPath:
    inner = [key for key, item in value.items() if isinstance(item, dict)]
    return (inner[0], *_to_an_empty_mapping(value[inner[0]])) if len(inner) == 1 else ()


def _at_its_device(fault: Fault, vm: Object, context: Context) -> Fault:
    """The schema refuses a controller that placement added, but a device asked for it."""
    match fault.path:
        case ("spec", "hardware", str(name), int(), "busNumber") if name in _CONTROLLER_TYPES:
            type_, bus = _CONTROLLER_TYPES[name], dig(vm, *fault.path)
        case _:
            return fault
    declared = dig(context.written, "spec", "hardware", name, default=[])
    if any(dig(controller, "busNumber") == bus for controller in declared):
        return fault
    for devices in (("spec", "volumes"), ("spec", "hardware", "cdrom")):
        for index, device in enumerate(dig(vm, *devices, default=[])):
            if (device.get("controllerType"), device.get("controllerBusNumber")) == (type_, bus):
                return fault._replace(
                    rule="controller-bus-beyond-limit",
                    path=(*devices, index, "controllerBusNumber"),
                    message=f'"{device["name"]}" asks for {type_} controller {bus}, '
                    f"and a VM has only 0 to {BUS_COUNT[type_] - 1}",
                    help="",
                )
    return fault


def decoded(context: Context, sent: Object, version: Version, stored: Object | None) -> Object:
    """Gives the object as the operator's code sees it."""
    if context.identity.group not in OPERATOR_GROUPS:
        return sent
    if version is context.hub:
        return reencode(sent, version, stored)
    return to_hub(reencode(sent, version), stored, context.target)


def followed_by(earlier: list[Fault], later: Iterable[Fault]) -> list[Fault]:
    """Add what a later layer finds. After a refusal the server never gets that far.

    So those faults carry no denial, and the ones that only echo an earlier fault are left out.
    """
    if not earlier:
        return list(later)
    blamed = {path for fault in earlier for path in _fields(fault)}
    above = {path[:end] for path in blamed for end in range(2, len(path))}

    def is_echo(path: FieldPath) -> bool:
        """The object and its spec do not count as a shared field."""
        inside = any(path[:end] in blamed for end in range(2, len(path)))
        return inside or path in blamed or path in above

    return earlier + [
        fault._replace(denial=None)
        for fault in later
        if fault.rule != BROKEN_RULE and not is_echo(fault.path)
    ]


def _fields(fault: Fault) -> list[FieldPath]:
    """A misspelt key is also to blame for whatever is said of the key that was meant."""
    edits = fault.fix.edits if fault.fix else ()
    meant = [(*edit.path[:-1], edit.value) for edit in edits if edit.action == "rename"]
    return [fault.path, *meant]


def as_written(context: Context, faults: list[Fault], checked: Object) -> list[Fault]:
    """Move faults from the object that was checked to the fields of the manifest."""
    pairings: Pairings = {}

    def moved(path: FieldPath) -> FieldPath:
        return written_path(path, checked, context.written, pairings, context.target)

    def moved_fix(fix: Fix | None) -> Fix | None:
        if fix is None:
            return None
        edits = tuple(edit._replace(path=moved(edit.path)) for edit in fix.edits)
        # An edit that ends up at another field, such as its parent, would do harm there.
        is_faithful = all(a.path[-1:] == b.path[-1:] for a, b in zip(fix.edits, edits, strict=True))
        return fix._replace(edits=edits) if is_faithful else None

    return [
        fault._replace(
            path=fault.path if fault.origin else moved(fault.path),
            pointers=tuple(
                p if p.owner else p._replace(path=moved(p.path)) for p in fault.pointers
            ),
            fix=moved_fix(fault.fix),
        )
        for fault in faults
    ]
