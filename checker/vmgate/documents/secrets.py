"""Decides which keys and values of a document may be secret.

A key marks what is below it as a secret or as bootstrap data. There everything is masked that is
not known to be harmless, since a slip of syntax can make any part of a secret a key or a value.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from vmgate.documents import harmless
from vmgate.documents.outline import Entry, OutlineNode, json_outline
from vmgate.fields import URL_LOGIN
from vmgate.spelling import nearest
from vmgate.values import FieldPath

_WORDS = (
    r"passw(?:or)?d|passphrase|token|secret|credential|(?:user|vendor|key)[-_]?data"
    r"|(?:private|secret|api|access|product|license|encryption)[-_]?key"
)
# Matched against the key in lower case, without `-` and `_`.
_SECRET_KEY = re.compile(
    rf"(?:{_WORDS})s?$|^guestinfo\.|\.key$|lastappliedconfiguration$"
    r"|^(?:stringdata|content|runcmd|bootcmd|scripttext|guirunonce|commands|unattend|productid"
    r"|auths?|authorization|literals|ca|serviceaccount|binarydata|rawcloudconfig|rawsysprep)$"
)
# The line of a misspelt key is the very one that a finding shows.
_OFTEN_MISSPELT = ("password", "stringData", "userData", "pullSecret", "scriptText", "runcmd")
_ASSIGNMENT = re.compile(rf"""(?i)(?:{_WORDS})s?[\\"']{{0,3}} ?[:=](?!//) *""")

_RUN_ON = re.compile(r"([\w.-]{1,200})[:= ](?!//)(?=.)")

_SECRET_DATA = ("data", "stringData")
_SECRET_ENVELOPE = ("apiVersion", "kind", "metadata", "type", "immutable")
_VAPP_PROPERTIES = ("vAppConfig", "properties")
_BOOTSTRAP = ("bootstrap", "cloudInit", "cloudConfig", "linuxPrep", "sysprep", "write_files")


class _Part(Enum):
    OPEN = auto()
    CONFIG_MAP = auto()  # its entries
    BOOTSTRAP = auto()
    ENTRIES = auto()  # of a Secret: their names are harmless
    SECRET = auto()


class _Place(NamedTuple):
    node: OutlineNode
    part: _Part = _Part.OPEN
    key: str = ""  # the nearest one above the node
    in_vapp: bool = False


class Secrets(NamedTuple):
    scalars: set[OutlineNode]  # keys and values
    blocks: list[tuple[int, int]]  # the offsets between which a comment may be secret too


def secret_parts(line: str) -> list[tuple[int, int]]:
    """Finds secrets in plain text, such as credentials in a URL or a password in a comment."""
    parts = [match.span() for match in re.finditer(URL_LOGIN, line)] if "@" in line else []
    comment = re.search(r"(?:^|\s)#(?! ?vmgate:)", line)
    if comment and (assignment := _ASSIGNMENT.search(line, comment.end())):
        parts.append((assignment.end(), len(line)))
    return parts


def run_on_name(text: str) -> str:
    """The harmless start of `password:x`, which lacks a space and so is all one key or value."""
    match = _RUN_ON.match(text)
    return match[0] if match and (match[1] == "value" or is_secret_key(match[1])) else ""


def secret_scalars(root: OutlineNode) -> set[OutlineNode]:
    return secrets_in(root).scalars


def secrets_in(root: OutlineNode) -> Secrets:
    found = Secrets(set(), [])
    seen: set[_Place] = set()
    waiting = [_Place(root)]
    while waiting:
        if (place := waiting.pop()) in seen:
            continue
        seen.add(place)
        if _is_secret_value(place):
            found.scalars.add(place.node)
        for key, is_masked, below in _entries(place):
            if key and is_masked:
                found.scalars.add(key)
            if key and below.node.entries and place.part is _Part.OPEN is not below.part:
                found.blocks.append((key.end, below.node.end))
            waiting.append(below)
    return found


def secret_steps(path: FieldPath) -> list[str]:
    """The keys of a path that a slip may have made of a secret, as far as the path alone tells."""
    found, part = [], _Part.OPEN
    for step in path:
        if isinstance(step, int):
            part = _Part.SECRET if part is _Part.ENTRIES else part
        elif _is_masked_key(step, part):
            found.append(step)
            part = _Part.SECRET
        else:
            part = _part_below(part, step, step in _SECRET_DATA or is_secret_key(step[-200:]))
    return found


def masked_key(key: str) -> str:
    return f"{run_on_name(key)}***"


def without_keys(message: str, keys: list[str]) -> str:
    """Masks the keys where a message names them. It may escape one, or cut a long one short."""
    import json

    for key in filter(None, keys):
        forms = (key, json.dumps(key)[1:-1], json.dumps(key, ensure_ascii=False)[1:-1])
        patterns = [re.escape(form) for form in forms]
        patterns += [f'{re.escape(form[:30])}[^"]*' for form in forms if len(key) > 30]
        named = rf"""(?<![^"'.\[])(?:{"|".join(patterns)})(?![\w-])"""
        message = masked_key(key).join(re.split(named, message))
    return message


def _entries(place: _Place) -> Iterator[tuple[OutlineNode | None, bool, _Place]]:
    """Each entry's key, whether that is masked, and the place of its value."""
    node, part, outer_key, in_vapp = place
    after_secret = part in (_Part.ENTRIES, _Part.SECRET)
    after_text = False
    for entry in node.entries:
        step, key, value = entry
        if key is None or step == "<<":
            is_item = part is _Part.ENTRIES and key is None
            yield key, False, _Place(value, _Part.SECRET if is_item else part, outer_key, in_vapp)
            continue
        name = key.text or ""
        is_spilt = after_secret and _is_spilt(node, entry, part)
        # With too little indentation, the last line of a block scalar is a key further out.
        is_stray = after_text and not harmless.is_known_field(name)
        is_masked = is_spilt or is_stray or _is_masked_key(name, part)
        is_secret = is_masked or (in_vapp and step == "value") or _is_secret_field(node, step)
        below = _part_below(part, name, is_secret)
        if step not in _SECRET_DATA and not is_masked and _is_reference(value, part):
            below = _Part.OPEN
        after_secret = below is _Part.SECRET or (part is _Part.BOOTSTRAP and bool(value.text))
        is_data = below in (_Part.BOOTSTRAP, _Part.ENTRIES, _Part.CONFIG_MAP)
        is_spec = step == "spec" and "bootstrap" in value.by_step
        after_text = part is _Part.OPEN and (is_data or is_spec) and _ends_in_block_scalar(value)
        yield key, is_masked, _Place(value, below, name, in_vapp or step in _VAPP_PROPERTIES)


def _ends_in_block_scalar(node: OutlineNode) -> bool:
    while node.entries and node.entries[-1].value.start > node.start:  # else it is an alias
        node = node.entries[-1].value
    return node.style in ("|", ">")


def _part_below(part: _Part, key: str, is_secret: bool) -> _Part:
    if part is _Part.OPEN and key in (*_SECRET_DATA, "binaryData"):
        return _Part.ENTRIES if is_secret else _Part.CONFIG_MAP
    if is_secret or part is _Part.ENTRIES:
        return _Part.SECRET
    return _Part.BOOTSTRAP if part is _Part.OPEN and _starts_bootstrap(key[:20]) else part


def _is_masked_key(key: str, part: _Part) -> bool:
    if _has_a_secret(key):
        return True
    if part is _Part.SECRET:
        return not harmless.is_selector(key)
    if part is _Part.BOOTSTRAP:
        return not (harmless.is_known_field(key) or _starts_bootstrap(key[:20]))
    return part is not _Part.OPEN and not harmless.is_entry_name(key)


def _is_secret_value(place: _Place) -> bool:
    node, part, key, _ = place
    # A password that starts with `!` or `&` is a tag or an anchor, and leaves no text.
    is_mark = node.text == "" and node.style in ("", "!") and node.end > node.start
    if not (node.text or is_mark):
        return False
    text = node.text or ""
    if part in (_Part.ENTRIES, _Part.SECRET) or _embeds_a_secret(text):
        return True
    if part is _Part.BOOTSTRAP:
        return not harmless.is_setting(key, text)
    return part is _Part.CONFIG_MAP and not harmless.is_short_word(text)


@lru_cache(maxsize=4096)
def _starts_bootstrap(key: str) -> bool:
    return key in _BOOTSTRAP or bool(nearest(key, _BOOTSTRAP))


def secret_texts(value: object) -> set[str]:
    """Finds the texts in a JSON value that may be secret."""
    import json

    return {node.text for node in secret_scalars(json_outline(json.dumps(value))) if node.text}


def _embeds_a_secret(text: str) -> bool:
    """Patches, Helm values and cloud-init are YAML in a string."""
    is_bootstrap_data = text.startswith("#!") or "#cloud-config" in text or "<unattend" in text
    if is_bootstrap_data or "PRIVATE KEY" in text or _has_a_secret(text):
        return True
    is_structured = "\n" in text or "{" in text
    return is_structured and bool(re.search(r'(?i)(?:data|content|value|cmd|text)"?:', text))


def _has_a_secret(text: str) -> bool:
    return bool(_ASSIGNMENT.search(text) or run_on_name(text))


def _is_spilt(mapping: OutlineNode, entry: Entry, part: _Part) -> bool:
    """In flow style, a comma or a brace in a secret makes a key of what follows it."""
    first, (step, key, value) = mapping.entries[0].key, entry
    if not (first and key and first.start > mapping.start):
        return False
    is_name = key.style or part is _Part.ENTRIES or harmless.is_field_name(str(step))
    return value.start == value.end or not is_name


def _is_reference(node: OutlineNode, part: _Part) -> bool:
    """`{name: ..., key: ...}` says where a secret is kept."""
    steps = {entry.step for entry in node.entries}
    is_words = all(len((entry.value.text or "").split()) <= 1 for entry in node.entries)
    return part is not _Part.ENTRIES and is_words and "name" in steps and steps <= {"name", "key"}


def _is_secret_field(parent: OutlineNode, step: str | int) -> bool:
    if step == "data":
        # A patch or a misspelt manifest may be a Secret without saying so.
        return _text(parent, "kind") != "ConfigMap"
    if "apiVersion" in parent.by_step and _text(parent, "kind") == "Secret":
        return step not in _SECRET_ENVELOPE  # the rest is data, if perhaps indented wrongly
    if step == "value":
        # The other half of the pair names the setting: extraConfig, env, a JSON patch.
        names = [_text(parent, "key"), _text(parent, "name"), *_text(parent, "path").split("/")]
        return any(name == "data" or is_secret_key(name[-200:]) for name in names)
    if isinstance(step, str) and "proxy" in step.lower() and "@" in _text(parent, step):
        return True  # a login in a malformed URL, which is just when the line is shown
    return isinstance(step, str) and is_secret_key(step[-200:])


@lru_cache(maxsize=4096)
def is_secret_key(key: str) -> bool:
    folded = key.strip().lower().replace("-", "").replace("_", "")
    return bool(_SECRET_KEY.search(folded) or (len(key) < 13 and nearest(key, _OFTEN_MISSPELT)))


def _text(mapping: OutlineNode, key: str) -> str:
    entry = mapping.by_step.get(key)
    return (entry and entry.value.text) or ""
