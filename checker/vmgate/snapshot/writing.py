"""A snapshot as text: the same bytes for the same cluster, in YAML that is quick to read."""

from typing import Any

import yaml

from vmgate.documents.parsers.scalars import NotJson, resolve
from vmgate.inventory.cluster_files.snapshot import encode
from vmgate.snapshot.taking import Snapshot

_BANNER = "# Saved by `vmgate snapshot`. To update it, take it again.\n"
_NEVER_FOLD = 2**30


def as_text(snapshot: Snapshot) -> str:
    class Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
        def ignore_aliases(self, data: Any) -> bool:
            return True

    Dumper.add_representer(str, _string)
    Dumper.add_representer(tuple, _one_line)
    style: dict[str, Any] = {"Dumper": Dumper, "width": _NEVER_FOLD, "explicit_start": True}
    header = yaml.dump(encode(snapshot.header), sort_keys=False, **style)
    return f"{_BANNER}{header}{yaml.dump_all(snapshot.objects, **style)}"


def _string(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """PyYAML leaves bare some strings that Kubernetes reads otherwise, such as `y` or `1e3`."""
    try:
        is_safe = text.isprintable() and resolve(text) == text
    except NotJson:
        is_safe = False
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_safe else '"')


def _one_line(dumper: yaml.SafeDumper, words: tuple[str, ...]) -> yaml.Node:
    return dumper.represent_sequence("tag:yaml.org,2002:seq", words, flow_style=True)
