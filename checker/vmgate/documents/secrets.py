"""Decides which values of a document may be secret. When in doubt, a value is masked."""

import re
from functools import lru_cache

from vmgate.documents.outline import Entry, OutlineNode, json_outline
from vmgate.spelling import nearest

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


def secret_parts(line: str) -> list[tuple[int, int]]:
    """Finds secrets in plain text, such as credentials in a URL or a password in a comment."""
    parts = [match.span(1) for match in re.finditer(r"://([^/\s]+)@", line)]
    comment = re.search(r"(?:^|\s)#(?! ?vmgate:)", line)
    if comment and (assignment := _ASSIGNMENT.search(line, comment.end())):
        parts.append((assignment.end(), len(line)))
    return parts


def run_on_name(text: str) -> str:
    """The harmless start of `password:x`, which lacks a space and so is all one key or value."""
    match = _RUN_ON.match(text)
    return match[0] if match and (match[1] == "value" or _is_secret_key(match[1])) else ""


def secret_scalars(root: OutlineNode) -> set[OutlineNode]:
    found: set[OutlineNode] = set()
    seen: set[tuple[OutlineNode, bool, bool]] = set()
    waiting = [(root, False, False)]
    while waiting:
        state = node, is_secret, in_vapp = waiting.pop()
        if state in seen:
            continue
        seen.add(state)
        # A password that starts with `!` or `&` is a tag or an anchor, and leaves no text.
        is_mark = node.text == "" and node.style in ("", "!") and node.end > node.start
        if (node.text or is_mark) and (is_secret or _embeds_a_secret(node.text or "")):
            found.add(node)
        hide = False
        for entry in node.entries:
            step, key, value = entry
            # In flow style, a comma or a brace in a secret makes a key of what follows it.
            is_spilt = (is_secret or hide) and _is_lone_key(node, entry)
            if key and (is_spilt or _has_a_secret(key.text or "")):
                found.add(key)
                is_spilt = True
            hide = is_secret or is_spilt or (in_vapp and step == "value")
            hide = hide or _is_secret_field(node, step)
            if step not in (*_SECRET_DATA, "<<") and _is_reference(value):
                hide = False
            waiting.append((value, hide, in_vapp or step in _VAPP_PROPERTIES))
    return found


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


def _is_lone_key(mapping: OutlineNode, entry: Entry) -> bool:
    first = mapping.entries[0].key
    is_flow = first is not None and first.start > mapping.start
    return is_flow and entry.value.start == entry.value.end


def _is_reference(node: OutlineNode) -> bool:
    """`{name: ..., key: ...}` says where a secret is kept."""
    return "name" in node.by_step and all(entry.step in ("name", "key") for entry in node.entries)


def _is_secret_field(parent: OutlineNode, step: str | int) -> bool:
    if step == "data":
        # A patch or a misspelt manifest may be a Secret without saying so.
        return _text(parent, "kind") != "ConfigMap"
    if "apiVersion" in parent.by_step and _text(parent, "kind") == "Secret":
        return step not in _SECRET_ENVELOPE  # the rest is data, if perhaps indented wrongly
    if step == "value":
        # The other half of the pair names the setting: extraConfig, env, a JSON patch.
        names = [_text(parent, "key"), _text(parent, "name"), *_text(parent, "path").split("/")]
        return any(name == "data" or _is_secret_key(name[-200:]) for name in names)
    if isinstance(step, str) and "proxy" in step.lower() and "@" in _text(parent, step):
        return True  # a login in a malformed URL, which is just when the line is shown
    return isinstance(step, str) and _is_secret_key(step[-200:])


@lru_cache(maxsize=4096)
def _is_secret_key(key: str) -> bool:
    folded = key.strip().lower().replace("-", "").replace("_", "")
    return bool(_SECRET_KEY.search(folded) or (len(key) < 13 and nearest(key, _OFTEN_MISSPELT)))


def _text(mapping: OutlineNode, key: str) -> str:
    entry = mapping.by_step.get(key)
    return (entry and entry.value.text) or ""
