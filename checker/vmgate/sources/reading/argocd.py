"""What Argo CD makes of the files and objects that it reads, where that differs from kubectl."""

import json
from collections.abc import Iterator

from vmgate import documents, fields
from vmgate.documents import Stream
from vmgate.findings import Fault, Location
from vmgate.kinds import GROUPS, identify, is_namespaced
from vmgate.sources.model import FileFault, Loaded, Manifest, Source
from vmgate.sources.reading.objects import objects_in
from vmgate.sources.recipes import DeployerOptions
from vmgate.values import Object, dig

_SKIP_MARKER = "+argocd:skip-file-rendering"

_HOOKS = ("argocd.argoproj.io/hook", "helm.sh/hook")
_CHECKED_CORE_KINDS = ("ConfigMap", "PersistentVolumeClaim", "Secret")
_WAYS_OUT = f"leave it out with `directory.exclude`, or put `# {_SKIP_MARKER}` in a YAML file"


def fails_at(line: int, stream: Stream, file: str) -> bool:
    """Argo CD passes over YAML that it cannot read, unless it looks like a manifest or began so."""
    began = any(d.line < line and fields.text(d.value, "kind") for d in stream.documents)
    words = ("apiVersion:", "kind:", "metadata:")
    return began or file.endswith(".json") or all(word in stream.text for word in words)


def template_faults(stream: Stream, source: Source, language: str) -> tuple[FileFault, ...]:
    options = source.options or DeployerOptions()
    if not stream.problems:
        return ()
    _, line, column = stream.problems[0]
    if not fails_at(line, stream, source.path):
        return ()
    message = f"Argo CD reads this {language} template as plain YAML, so it renders nothing"
    help = f"point the Application at the chart itself, or {_WAYS_OUT}"
    fault = Fault("not-a-manifest", (), message, help, stage="read")
    if options.may_use_plugin:
        assumption = "no plugin of Argo CD discovers this folder"
        fault = fault._replace(severity="warning", assumes=(assumption,))
    return (FileFault(fault, documents.line_location(stream, source.path, line, column)),)


def stray_faults(stream: Stream, file: str) -> list[FileFault]:
    """The first part of a file that stops Argo CD, since one is enough."""
    for line, what in _stray_parts(stream, file):
        message = f"{what}, so Argo CD syncs nothing of the Application"
        fault = Fault("not-a-manifest", (), message, f"move the file, {_WAYS_OUT}", stage="read")
        has_line = bool(stream.text.strip())
        place = documents.line_location(stream, file, line, 1) if has_line else Location(file)
        return [FileFault(fault, place)]
    return []


def why_passed_over(stream: Stream, file: str) -> str:
    """Why Argo CD drops the whole file without a word, if it does."""
    if _SKIP_MARKER in stream.text:
        return f"marked {_SKIP_MARKER}"
    first = next((d for d in stream.documents if d.value is not None), None)
    if first and not fields.text(first.value, "kind") and not fails_at(first.line, stream, file):
        names_ours = any(group in stream.text for group in GROUPS)
        return "Argo CD passes over it, since it starts with no object" if names_ours else ""
    return ""


def _stray_parts(stream: Stream, file: str) -> Iterator[tuple[int, str]]:
    if file.endswith(".json") and not _is_one_json_value(stream.text):
        yield 1, "a .json file must hold exactly one JSON object"
    for document in stream.documents:
        value = document.value
        if value is None:
            continue
        if fields.text(value, "kind"):
            for _, each in objects_in(value):
                if what := _why_not_applied(each):
                    yield document.line, what
        elif not fails_at(document.line, stream, file):
            return
        elif isinstance(value, list):
            yield document.line, "this is a list and not a Kubernetes object"
        elif not _is_ours(value):  # which has a finding of its own
            yield document.line, "this has no `kind` and is no Kubernetes object"


def _is_one_json_value(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _why_not_applied(value: Object) -> str:
    kind, version = fields.text(value, "kind"), fields.text(value, "apiVersion")
    if version.startswith("kustomize.config.k8s.io/") or (kind == "Kustomization" and not version):
        return "the `directory` settings make this kustomization an object to apply"
    if not kind or "items" in value or _is_ours(value) or kind.startswith("VirtualMachine"):
        return ""
    if not version:
        return f"this {kind} has no apiVersion and cannot be applied"
    has_name = dig(value, "metadata", "name") or dig(value, "metadata", "generateName")
    if not (has_name or _hooks(value) or kind in _CHECKED_CORE_KINDS):
        return f"this {kind} has no name and cannot be applied"
    return ""


def with_last_values(manifest: Manifest) -> Manifest:
    """Argo CD turns a file into JSON before it applies it, which resolves a duplicate key."""
    if not manifest.faults:
        return manifest
    return manifest._replace(faults=tuple(map(_lowered, manifest.faults)))


def _lowered(fault: Fault) -> Fault:
    if fault.rule != "duplicate-key":
        return fault
    message = f"{fault.message}; Argo CD keeps only the last value"
    return fault._replace(message=message, stage="advice", severity="warning")


def as_synced(loaded: Loaded, options: DeployerOptions) -> Loaded:
    """Drops the objects that a later source replaces, and marks those that lack a namespace."""
    if not (options.overridden or options.lacks_namespace):
        return loaded
    later = dict(options.overridden)
    manifests, faults = [], list(loaded.faults)
    for manifest in loaded.manifests:
        identity = identify(manifest.value, manifest.unit.namespace or "")
        what = f'{identity.kind} "{identity.name}"'
        if identity in later:
            message = f"{what} is also defined at {later[identity]}, and Argo CD applies only that"
            fault = Fault("duplicate-object", (), message, stage="advice")
            faults.append(FileFault(fault, manifest.origin.locate(("metadata", "name"))))
            continue
        if options.lacks_namespace and not options.is_unrelated and _needs_namespace(manifest):
            message = f"{what} has no namespace, and the Application's destination gives it none"
            fault = Fault("namespace-missing", ("metadata",), message, stage="read", on_key=True)
            manifest = manifest._replace(faults=(*manifest.faults, fault))
        manifests.append(manifest)
    return loaded._replace(manifests=tuple(manifests), faults=tuple(faults))


def _needs_namespace(manifest: Manifest) -> bool:
    value = manifest.value
    group, kind, *_ = identify(value)
    is_known = _is_ours(value) or (not group and kind in (*_CHECKED_CORE_KINDS, "Service"))
    has_one = (
        dig(value, "metadata", "namespace") or ("metadata", "namespace") in manifest.placeholders
    )
    hooks = _hooks(value)
    is_synced = not hooks or any("delete" not in hook and hook != "syncfail" for hook in hooks)
    return is_known and is_namespaced(group, kind) and is_synced and not has_one


def _is_ours(value: object) -> bool:
    return fields.text(value, "apiVersion").startswith(GROUPS)


def _hooks(value: Object) -> list[str]:
    written = ",".join(fields.text(value, "metadata", "annotations", key) for key in _HOOKS)
    return written.lower().replace(",", " ").split()
