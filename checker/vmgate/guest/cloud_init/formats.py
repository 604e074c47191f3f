"""Tells the format of raw user data from its first line, and reads each part in its format."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from vmgate.errors import Unknown
from vmgate.guest.cloud_init.jinja import observe_template, observe_unrendered
from vmgate.guest.cloud_init.observations import FILLED_IN, Observation, line_at
from vmgate.guest.decoding import DamagedGzip, decoded

MAX_OBSERVATIONS = 50

_JINJA = "## template: jinja"
_CONFIG = "#cloud-config"
_SCRIPTS = ("#!", "#cloud-boothook")
_UNREAD = ("#cloud-config-archive", "#cloud-config-jsonp", "#include", "#part-handler")
# Cloudbase-Init, Ignition and Talos take user data too.
_OTHER_CONSUMERS = re.compile(
    r'\A\s*(?:#ps1|rem cmd|<powershell>|<script>|\{.*"ignition")'
    r"|^(?:apiVersion|version): v1alpha1\b",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_PLACEHOLDER_FIRST = re.compile(r"\s*(?:\$\{|\{[{%#]|<path:)")
_EXPRESSION = re.compile(r"\{\{(?!-)[^\n]{0,500}?(?<!-)\}\}")
_FIRST_LINE_CAUSES = {
    r"\A\ufeff": "a byte order mark stands before its first line",
    r"\A\s*(?:#\s+cloud.?config|#*\s*cloud.?config|##\s*template)": "its first line is misspelt",
    r"^[ \t]*(?:#cloud-config|#!|## template: jinja)": "other lines stand before its header",
    r"\A\s*content-type:": "it has no MIME-Version header",
}


@lru_cache(maxsize=256)
def observe(data: bytes) -> tuple[Observation, ...]:
    """Reads the value of a key as the operator and then cloud-init do."""
    try:
        plain = decoded(data)
    except DamagedGzip:
        return (Observation("damaged-gzip"),)
    return tuple(islice(_observe_plain(plain), MAX_OBSERVATIONS))


def _observe_plain(data: bytes) -> Iterator[Observation]:
    if data.startswith(b"\x1f\x8b"):
        yield Observation("not-checked", detail="it is compressed twice")
        return
    try:
        text = data.decode()
    except UnicodeDecodeError:
        yield Observation("first-line", detail="it is not UTF-8 text")
        return
    if not text.strip():
        yield Observation("empty")
    elif b"mime-version:" in data[:4096].lower():
        yield from _observe_mime(text)
    elif _first_line(text):
        yield from _observe_part(text, _first_line(text))
    elif _PLACEHOLDER_FIRST.match(text) or _OTHER_CONSUMERS.search(text):
        yield Observation("not-checked", detail="it is a placeholder, or not for cloud-init")
    elif cause := _why_still_encoded(data):
        yield Observation("still-encoded", detail=cause)
    else:
        yield _unknown_first_line(text)


def _first_line(text: str) -> str:
    start = text.lstrip()[:30].lower()
    return next((s for s in (*_UNREAD, _CONFIG, _JINJA, *_SCRIPTS) if start.startswith(s)), "")


def _unknown_first_line(text: str) -> Observation:
    causes = (c for p, c in _FIRST_LINE_CAUSES.items() if re.search(p, text[:4096], re.I | re.M))
    first = line_at(text, len(text) - len(text.lstrip()))
    return Observation("first-line", first, detail=next(causes, ""))


def _why_still_encoded(data: bytes) -> str:
    """Says what keeps base64 from being decoded, if mending that gives user data."""
    packed = b"".join(data.split())
    standard = packed.translate(bytes.maketrans(b"-_", b"+/")).rstrip(b"=")
    try:
        if not _first_line(decoded(standard + b"=" * (-len(standard) % 4)).decode(errors="ignore")):
            return ""
    except (DamagedGzip, Unknown):
        pass
    if packed != data.translate(None, b"\r\n"):
        return "has spaces"
    return "is in the alphabet for URLs" if re.search(rb"[-_]", packed) else "lacks its padding"


def _observe_part(text: str, first_line: str) -> Iterator[Observation]:
    if first_line == _JINJA:
        yield from _observe_jinja(text)
    elif first_line in _UNREAD:
        yield Observation("not-checked", detail=f"vmgate does not read {first_line}")
    else:
        yield from observe_unrendered(text)
        if first_line == _CONFIG:
            yield from _observe_config(text)


def _observe_config(text: str) -> Iterator[Observation]:
    from vmgate.guest.cloud_init.cloud_config import observe_cloud_config

    return observe_cloud_config(text)


def _observe_jinja(text: str) -> Iterator[Observation]:
    header, _, rest = text.partition("\n")
    if header.rstrip().lower() != _JINJA:
        yield Observation("first-line", 0, detail=f"{_JINJA} must be the whole of the first line")
        return
    body = "\n" + rest  # so that its lines keep their numbers
    found = list(observe_template(body))
    yield from found
    if any(observation.topic != "jinja-variable" for observation in found):
        return
    inner, skeleton = _first_line(body), _EXPRESSION.sub(FILLED_IN, body)
    if inner in _SCRIPTS:
        return
    if not inner and not _PLACEHOLDER_FIRST.match(body):
        yield Observation("first-line", 0, detail=f"after {_JINJA}, the second line needs one too")
    elif inner != _CONFIG or re.search(r"\{[{%#]", skeleton):
        yield Observation("not-checked", detail="its YAML is known only once Jinja has rendered it")
    else:
        yield from _observe_config(skeleton)


def _observe_mime(text: str) -> Iterator[Observation]:
    import email

    try:
        message = email.message_from_string(text)
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError:
        yield Observation("not-checked", detail="its MIME parts are nested too deeply")
        return
    by_type = {"text/cloud-config": _CONFIG, "text/jinja2": _JINJA}
    for part in parts:
        payload = part.get_payload(decode=True)
        body = payload.decode(errors="replace") if isinstance(payload, bytes) else ""
        kind = part.get_content_type()
        is_sniffed = kind in ("text/plain", "text/x-not-multipart", "text/x-shellscript")
        if first_line := by_type.get(kind) or (_first_line(body) if is_sniffed else ""):
            found = _observe_part(body, first_line)
        elif kind == "text/plain" and body.strip():
            found = iter([Observation("first-line", 0, detail="a plain part needs one too")])
        else:
            continue
        for observation in found:
            # Another part may bring the default user, or the rest of the user data.
            if observation.topic != "no-default-user":
                start = text.find(body)
                is_placed = start >= 0 and observation.line is not None
                line = line_at(text, start) + (observation.line or 0) if is_placed else None
                yield observation._replace(line=line)
