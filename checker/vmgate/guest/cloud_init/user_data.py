"""Gathers the observations on a VM's user data, raw or inline, each with its place."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate import fields
from vmgate.context import Request
from vmgate.errors import Unknown
from vmgate.findings import NotChecked
from vmgate.guest import bootstrap_data
from vmgate.guest.cloud_init.jinja import observe_template
from vmgate.guest.cloud_init.observations import Observation, is_plain_password
from vmgate.guest.decoding import DamagedGzip
from vmgate.guest.places import TextPlace, in_holder, in_manifest, in_value
from vmgate.values import FieldPath, Object, dig, leaves, spell

_CLOUD_INIT = ("spec", "bootstrap", "cloudInit")
_INLINE = (*_CLOUD_INIT, "cloudConfig")
_RAW = (*_CLOUD_INIT, "rawCloudConfig")
_PUBLIC_KEYS = "ssh-public-keys"
_PASSWORDS = ("passwd", "hashed_passwd")
# cloud-init reads none of such a text, so a new instanceID would not help.
_NOT_READ = ("damaged-gzip", "empty", "first-line", "jinja-syntax", "still-encoded", "yaml")

Placed = tuple[Observation, TextPlace]


class _Piece(NamedTuple):
    """One text of an inline cloud-config."""

    text: str
    path: FieldPath
    value: bootstrap_data.BootstrapValue | None = None  # if a Secret supplies it


def observe_user_data(request: Request) -> list[Placed]:
    """Gives what is known. The rest is listed as not checked."""
    settings = fields.mapping(request.object, *_CLOUD_INIT)
    found: list[Placed] = []
    try:
        if "cloudConfig" in settings:
            found.extend(_inline(request, settings))
        elif "rawCloudConfig" in settings:
            found.extend(_raw(request, settings))
        if not any(observation.topic in _NOT_READ for observation, _ in found):
            found.extend(_edits(request, settings))
    except Unknown as unknown:
        request.context.not_checked.add(NotChecked(*unknown.args))
    for observation, _ in found:
        if observation.topic == "not-checked":
            request.context.not_checked.add(NotChecked("some user data", observation.detail))
    return [placed for placed in found if placed[0].topic != "not-checked"]


def _raw(request: Request, settings: Object) -> Iterator[Placed]:
    selector = settings["rawCloudConfig"]
    holder = bootstrap_data.raw_holder(request, selector.get("name", ""))
    read = {selector.get("key"), *bootstrap_data.USER_DATA_FALLBACKS}
    for key in holder.paths:
        is_for_guest = key in ("meta-data", "network-config") or key.startswith("guestinfo.")
        if is_for_guest and key not in (*read, "guestinfo.userdata.encoding"):
            yield Observation("unread-key", key=key), in_holder(holder, key)
    has_keys = _PUBLIC_KEYS in holder.paths
    if has_keys and settings.get("sshAuthorizedKeys"):
        place = in_manifest(request.context, (*_CLOUD_INIT, "sshAuthorizedKeys"))
        yield Observation("overridden-keys", detail=holder.identity.name), place
    if read.isdisjoint(holder.paths):
        return
    from vmgate.guest.cloud_init.formats import observe

    value = bootstrap_data.raw_user_data(request, selector)
    for observation in observe(value.data):
        if observation.topic == "no-default-user":
            if not (observation.key or has_keys or settings.get("sshAuthorizedKeys")):
                continue
        elif observation.topic == "empty" and has_keys:
            continue
        yield observation, in_value(value, observation.line)


def _inline(request: Request, settings: Object) -> Iterator[Placed]:
    context = request.context
    config = fields.mapping(context.written, *_INLINE)
    users = fields.items(config, "users")
    if users and settings.get("sshAuthorizedKeys") and not config.get("defaultUserEnabled"):
        yield Observation("no-default-user"), in_manifest(context, (*_INLINE, "users"))
    for index, user in enumerate(users):
        for name in _PASSWORDS:
            if not dig(user, name):
                continue
            path = ("users", index, name)
            place = in_manifest(context, (*_INLINE, *path))
            if dig(user, "lock_passwd") is None:
                yield Observation("locked-password", key=spell(path)), place
            if (value := _supplied(request, user[name])) and is_plain_password(value.text):
                yield Observation("plain-password", key=spell(path)), place
    yield from _inline_template(request, config)


def _inline_template(request: Request, config: Object) -> Iterator[Placed]:
    """The operator sends all texts as one template, so a `raw` block may span several."""
    pieces = list(_pieces(request, config))
    for observation in observe_template("\n".join(piece.text for piece in pieces)):
        line = observation.line or 0
        for piece in pieces:
            if line <= (last := piece.text.count("\n")) or piece is pieces[-1]:
                break
            line -= last + 1
        if piece.value:
            yield observation, in_value(piece.value, line)
        else:
            place = in_manifest(request.context, (*_INLINE, *piece.path), piece.text, line)
            yield observation, place


def _pieces(request: Request, config: Object) -> Iterator[_Piece]:
    for section in sorted(config):
        for path, text in leaves({section: config[section]}):
            if path[0] == "write_files" and path[2:] == ("content", "name"):
                if value := _supplied(request, dig(config, *path[:-1])):
                    yield _Piece(value.text, path[:-1], value)
            elif isinstance(text, str) and text not in request.context.placeholders:
                yield _Piece(text, path)


def _supplied(request: Request, selector: object) -> bootstrap_data.BootstrapValue | None:
    name, key = fields.text(selector, "name"), fields.text(selector, "key")
    try:
        return bootstrap_data.secret_value(request, name, key)
    except Unknown as unknown:
        request.context.not_checked.add(NotChecked(*unknown.args))
        return None


def _edits(request: Request, settings: Object) -> Iterator[Placed]:
    """Finds a change to what runs once for an instance, if the instance stays the same."""
    context = request.context
    if not (request.old and context.old) or context.unit.recreates:
        return
    now, before = (fields.mapping(c.written, *_CLOUD_INIT) for c in (context, context.old))
    if now.get("instanceID") != before.get("instanceID"):
        return
    if "cloudConfig" in settings:
        if now.get("cloudConfig") != before.get("cloudConfig"):
            yield Observation("edited"), in_manifest(context, _INLINE)
        return
    selectors = [fields.mapping(vm, *_RAW) for vm in (request.object, request.old.object)]
    if not all(selectors):
        return
    earlier = request._replace(context=context._replace(inventory=context.inventory.before()))
    try:
        new, old = map(bootstrap_data.raw_user_data, (request, earlier), selectors)
        if new.data == old.data:
            return
        texts = new.decoded().text, old.decoded().text
    except (Unknown, DamagedGzip):
        return
    from vmgate.guest.cloud_init.cloud_config import once_per_instance

    if once_per_instance(texts[0]) != once_per_instance(texts[1]):
        yield Observation("edited"), in_value(new, None)
