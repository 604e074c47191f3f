"""Lists the packs, and recognises their files.

A pack's checker is in `vmgate.checkers.<name>`, which is imported only when it has a file to check.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from vmgate.documents import Stream
from vmgate.documents.reader import Scalars
from vmgate.findings import Stage
from vmgate.values import Object, dig

Name = tuple[str, str, str]  # a document's kind, the cluster that it describes, and its own name


class Pack(NamedTuple):
    name: str  # also the group of its kinds, and its section of the config
    words: tuple[bytes, ...]  # each of its files has one of these, or one of the `file_names`
    line_pattern: str  # recognises a file of the pack even if it does not parse
    recognises: Callable[[Object], bool]
    names: Callable[[Sequence[Object]], list[Name]]  # given all its documents of a file
    consequences: Mapping[Stage, str]  # what a finding of each stage means to the user
    file_names: tuple[str, ...] = ()
    whole_file: bool = False  # one recognised document makes all in the file the pack's
    scalars: Scalars = "typed"
    declared: Callable[[Object], list[str]] = lambda _: []  # the files that its section names

    def owns(self, path: str, value: Any) -> bool:
        if not isinstance(value, dict):
            return False
        return self.recognises(value) or ("kind" not in value and self.has_name(path))

    def has_name(self, path: str) -> bool:
        return path.endswith(self.file_names) and path.rpartition("/")[2] in self.file_names


def _text(value: Any, *path: str) -> str:
    found = dig(value, *path)
    return str(found) if isinstance(found, str) else ""


def _is_omni(value: Object) -> bool:
    if "apiVersion" in value:
        return False
    kind = value.get("kind")
    is_cluster = kind == "Cluster" and ("talos" in value or "kubernetes" in value)
    return is_cluster or kind in ("ControlPlane", "Workers")


def _omni_names(values: Sequence[Object]) -> list[Name]:
    cluster = next((_text(v, "name") for v in values if v.get("kind") == "Cluster"), "")
    return [(_text(value, "kind"), cluster, _text(value, "name")) for value in values]


def _is_install_config(value: Object) -> bool:
    if value.get("kind", "InstallConfig") != "InstallConfig":
        return False
    fields = {key.lower(): item for key, item in value.items()}
    parts = [fields[key] for key in ("platform", "controlplane") if key in fields]
    # Another tool's settings may well say `platform: aws` beside a baseDomain.
    is_likely = "apiversion" in fields or not all(isinstance(part, str) for part in parts)
    return "basedomain" in fields and bool(parts) and is_likely


def _install_config_names(values: Sequence[Object]) -> list[Name]:
    return [("InstallConfig", "", _text(value, "metadata", "name")) for value in values]


PACKS = {
    pack.name: pack
    for pack in (
        Pack(
            "omni",
            (b"ControlPlane", b"Workers", b"talos", b"kubernetes:"),
            r"kind: *(?:ControlPlane|Workers)\s*$",
            _is_omni,
            _omni_names,
            {
                "read": "This cannot be read as Omni would read it.",
                "apply": "The template is refused by Omni.",
                "advice": "Omni does not refuse this, but it needs your attention.",
            },
            whole_file=True,
            scalars="text",
        ),
        Pack(
            "openshift",
            (b"baseDomain", b"basedomain"),
            r"baseDomain:",
            _is_install_config,
            _install_config_names,
            {
                "read": "This cannot be read as the installer would read it.",
                "apply": "The installer refuses this.",
                "advice": "The installer may let this pass, but it needs your attention.",
            },
            file_names=("install-config.yaml", "install-config.yml"),
            declared=lambda section: [c["installConfig"] for c in section.get("clusters") or ()],
        ),
    )
}
WORDS = tuple(word for pack in PACKS.values() for word in pack.words)
FILE_NAMES = tuple(name for pack in PACKS.values() for name in pack.file_names)


def pack_for(path: str, stream: Stream) -> Pack | None:
    for document in stream.documents:
        value = document.value
        is_manifest = type(value) is dict and "/" in str(value.get("apiVersion"))
        if not is_manifest:
            for pack in PACKS.values():
                if pack.owns(path, value):
                    return pack
    if stream.problems or not stream.documents:
        for pack in PACKS.values():
            if pack.has_name(path) or re.search(f"(?m)^{pack.line_pattern}", stream.text):
                return pack
    return None
