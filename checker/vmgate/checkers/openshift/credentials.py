"""Keys, certificates and secrets, reduced to what a rule may know about them."""

import base64
import json
import re
from typing import Any

from vmgate.checkers.openshift.reading import UNKNOWN
from vmgate.values import Object

HIDDEN = "(hidden)"

# How many length-prefixed fields follow the type's name in a public key.
_KEY_FIELDS = {
    "ssh-rsa": 2,
    "ssh-dss": 4,
    "ssh-ed25519": 1,
    "sk-ssh-ed25519@openssh.com": 2,
    "sk-ecdsa-sha2-nistp256@openssh.com": 3,
    **{f"ecdsa-sha2-nistp{bits}": 2 for bits in (256, 384, 521)},
}


def without_secrets(value: Any, key: str = "") -> Any:
    """Returns a copy without secrets, which any rule may quote, even a team's own."""
    if isinstance(value, dict):
        return {name: without_secrets(item, name.lower()) for name, item in value.items()}
    if isinstance(value, list):
        return [without_secrets(item, key) for item in value]
    if value == UNKNOWN:
        return value
    if key.endswith(("password", "pullsecret")) or "PRIVATE KEY" in str(value):
        return HIDDEN
    if key in ("httpproxy", "httpsproxy", "server", "vcenter") and "@" in str(value):
        scheme = re.match(r"\w+://", value)
        return f"{scheme[0] if scheme else ''}hidden@{value.rpartition('@')[2]}"
    return value


def pull_secret_flaw(text: str) -> str:
    """Says what is wrong with a pull secret, without quoting even a registry's name."""
    try:
        secret = json.loads(text)
    except (ValueError, RecursionError):
        return "is not JSON"
    auths = _folded(secret).get("auths")
    if not auths or not isinstance(auths, dict):
        return 'has no entries under "auths"'
    for number, entry in enumerate(auths.values(), 1):
        if not isinstance(entry, dict) or entry.keys().isdisjoint(("auth", "credsStore")):
            return f'has neither "auth" nor "credsStore" in entry {number} of "auths"'
    return ""


def _folded(value: Any) -> Object:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def ssh_keys(text: str) -> list[Object]:
    """Describes each line that is not blank. The `type` is empty if it holds no public key."""
    return [
        {"line": number, "type": next(filter(None, map(_key_type, line.split()[1:])), "")}
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
    ]


def _key_type(word: str) -> str:
    blob, offset = _decoded(word), 0
    fields: list[bytes] = []
    while offset + 4 <= len(blob) and len(fields) < 5:
        start = offset + 4
        offset = start + int.from_bytes(blob[offset:start])
        fields.append(blob[start:offset])
    name = fields[0].decode("latin-1") if fields else ""
    is_whole = offset == len(blob) and len(fields) - 1 == _KEY_FIELDS.get(name)
    return name if is_whole or re.fullmatch(r"[a-z\d-]{7,30}-cert-v01@openssh\.com", name) else ""


def bundle_flaw(text: str) -> str:
    """Text before a certificate is passed over, as Go's PEM reader does."""
    *blocks, rest = re.split(r"(?m)^-----END [A-Z\d ]+-----[ \t\r]*$", text)
    for number, block in enumerate(blocks, 1):
        header = re.search(r"(?m)^-----BEGIN [A-Z\d ]+-----[ \t\r]*$", block)
        if not header or not _is_certificate(_decoded("".join(block[header.end() :].split()))):
            return f"has something other than a whole certificate as block {number}"
    if not blocks:
        return "holds no PEM certificate"
    return "has text after its last certificate" if rest.strip() else ""


def _is_certificate(der: bytes) -> bool:
    """A certificate is one DER sequence that starts with another, and a private key is not."""
    if len(der) < 8 or der[0] != 0x30 or der[1] not in (0x81, 0x82, 0x83):
        return False
    start = 2 + der[1] - 0x80
    return start + int.from_bytes(der[2:start]) == len(der) and der[start] == 0x30


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        return b""
