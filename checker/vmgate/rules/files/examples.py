"""A rule's examples, as the scratch repos that they describe."""

from itertools import zip_longest
from typing import Any, NamedTuple

from vmgate.rules.files.loading import RuleFile
from vmgate.values import Object, merge, merge_patch

MANIFEST = "manifest.yaml"
_OBJECT_KEYS = ("apiVersion", "kind", "metadata", "spec", "status")


class Example(NamedTuple):
    rule: str
    fails: bool
    file: str  # the rule's, and the example's line in it
    line: int
    files: dict[str, str]  # the checked tree
    old_files: dict[str, str] | None  # the base, if there is one
    cluster: list[Object]
    config: Object
    needs: list[str]


def examples_of(file: RuleFile) -> list[Example]:
    examples = []
    for index, entry in enumerate(file.content["rules"]):
        listed = entry.get("examples", {})
        for outcome in ("fail", "pass"):
            stated = listed.get(outcome, [])
            for number, own in enumerate(stated if isinstance(stated, list) else [stated]):
                line = file.line(("rules", index, "examples", outcome, number))
                whole = merge(listed.get("given", {}), own)
                parts = _parts(file.content.get("sample"), whole)
                examples.append(Example(entry["id"], outcome == "fail", file.path, line, *parts))
    return examples


def _parts(
    sample: Object | list[Object] | None, example: Object
) -> tuple[dict[str, str], dict[str, str] | None, list[Object], Object, list[str]]:
    files = dict(example.get("files", {}))
    patch = example.get("patch", {})
    if parts := {key: example[key] for key in _OBJECT_KEYS if key in example}:
        patch = patch | parts
    if patch or "patch" in example or (sample and "files" not in example):
        files[MANIFEST] = _manifest(sample, patch)
    old_files = dict(example["oldFiles"]) if "oldFiles" in example else None
    if "old" in example:
        old_files = {**(old_files or {}), MANIFEST: _manifest(sample, example["old"])}
    rest = example.get("cluster", []), example.get("config", {}), example.get("needs", [])
    return files, old_files, *rest


def _manifest(sample: Any, patch: Any) -> str:
    """Several documents are patched by position. Null removes one, and further ones are added."""
    samples, patches = (part if isinstance(part, list) else [part] for part in (sample, patch))
    unchanged: Object = {}
    pairs = zip_longest(samples, patches, fillvalue=unchanged)
    return as_yaml(*(merge_patch(one, own) for one, own in pairs if own is not None))


def as_yaml(*values: Any) -> str:
    """Writes YAML that Kubernetes reads back as the same values."""
    import yaml

    from vmgate import documents

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: Any) -> bool:
            return True

    def represent(dumper: Dumper, text: str) -> yaml.ScalarNode:
        plain = documents.read_text(f"key: {text}", "").documents
        survives = bool(plain) and plain[0].value == {"key": text}
        style = "|" if "\n" in text else None if survives else '"'
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)

    Dumper.add_representer(str, represent)
    return yaml.dump_all(values, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=100)
