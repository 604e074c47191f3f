"""What Kustomize does to a plain file that Flux lists for it, and what Flux then refuses."""

import re

from vmgate import documents, fields
from vmgate.documents import Problem, Stream
from vmgate.findings import Fault, Location
from vmgate.kinds import GROUPS
from vmgate.sources.model import FileFault, Loaded, Manifest
from vmgate.sources.reading.manifests import Written
from vmgate.sources.reading.objects import objects_in
from vmgate.sources.recipes import DeployerOptions
from vmgate.values import FieldPath, Object, dig, leaves, put

LOCAL_CONFIG = "config.kubernetes.io/local-config"

_ANNOTATIONS = ("metadata", "annotations")
_OLD_BOOLEAN = r"[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF"
_DATE = r"\d{4}-\d\d-\d\d"
_READ_OTHERWISE = re.compile(rf"(?m)[:,\[-] *(?:{_OLD_BOOLEAN}|{_DATE})[ \r]*(?:$|[#,\]}}])")


def stopping_problem(stream: Stream) -> Problem | None:
    """The first document that Flux cannot take for an object, since one is enough to stop it."""
    for document in stream.documents:
        if isinstance(document.value, dict):
            lacks = (_lack(value) for _, value in objects_in(document.value) if value)
            why = next(filter(None, lacks), "")
        else:
            why = "is no Kubernetes object" if document.value != [] else ""
        if why:
            message = f"Flux reads this file, which {why}, so its build fails"
            return Problem(Fault("not-a-manifest", (), message, stage="read"), document.line, 1)
    return None


def as_built(
    manifests: tuple[Manifest, ...], text: str, options: DeployerOptions | None
) -> tuple[Manifest, ...]:
    """Kustomize drops local config, makes each annotation text, and takes `yes` for text too."""
    has_odd_scalars = bool(_READ_OTHERWISE.search(text))
    return tuple(
        _as_built(manifest, has_odd_scalars, options.namespace if options else None)
        for manifest in manifests
        if not is_local_config(manifest.value)
    )


def with_failures(loaded: Loaded, *, is_related: bool) -> Loaded:
    """An object of any kind can stop Flux. That matters only if the unit has one of our kinds."""
    manifests, failures = [], []
    for manifest in loaded.manifests:
        own = [fault for fault in manifest.faults if fault.rule.startswith("flux-")]
        if own and not fields.text(manifest.value, "apiVersion").startswith(GROUPS):
            for fault in own if is_related else ():
                place = manifest.origin.locate(fault.path, on_key=fault.on_key)
                # It gets no excerpt, since nothing is known of what its kind keeps secret.
                failures.append(FileFault(fault, Location(place.file, place.line, place.column)))
            manifest = manifest._replace(faults=tuple(f for f in manifest.faults if f not in own))
        manifests.append(manifest)
    return loaded._replace(manifests=tuple(manifests), faults=(*loaded.faults, *failures))


def encryption_faults(value: Object) -> tuple[Fault, ...]:
    """For a Kustomization that has no `decryption`."""
    switch = fields.text(value, "metadata", "annotations", "kustomize.toolkit.fluxcd.io/decrypt")
    if value.get("kind") != "Secret" or "sops" not in value or switch.lower() == "disabled":
        return ()
    message = "this Secret is encrypted, and its Flux Kustomization has no `decryption`"
    return (Fault("flux-decryption-missing", ("sops",), message, stage="read", on_key=True),)


def is_local_config(value: Object) -> bool:
    annotations = fields.mapping(value, "metadata", "annotations")
    return fields.as_text(annotations.get(LOCAL_CONFIG, False)) != "false"


def _lack(value: Object) -> str:
    version = fields.text(value, "apiVersion")
    if not value.get("kind"):  # of our own objects, the checker says so
        return "" if version.startswith(GROUPS) else "is no Kubernetes object"
    if not fields.as_text(dig(value, "metadata", "name")):
        return "has an object without `metadata.name`"
    if not version and not is_local_config(value) and "VirtualMachine" not in str(value["kind"]):
        return "has an object without `apiVersion`"
    return ""


def _as_built(manifest: Manifest, has_odd_scalars: bool, namespace: str | None) -> Manifest:
    value, origin = manifest.value, manifest.origin
    assert isinstance(origin, Written)
    annotations = fields.mapping(value, *_ANNOTATIONS)
    paths: list[FieldPath] = [
        (*_ANNOTATIONS, key) for key, item in annotations.items() if isinstance(item, int | float)
    ]
    if has_odd_scalars:
        paths += [
            path
            for path, leaf in leaves(value)
            if path[:2] != _ANNOTATIONS
            and (isinstance(leaf, bool) or (isinstance(leaf, str) and re.fullmatch(_DATE, leaf)))
        ]
    for path in paths:
        written = documents.scalar_text(origin.stream, origin.document, origin.at + path) or ""
        if written and (path[:2] == _ANNOTATIONS or re.fullmatch(_OLD_BOOLEAN, written)):
            value = put(value, path, written)
        elif re.fullmatch(_DATE, written):
            value = put(value, path, f"{written}T00:00:00Z")
    # `targetNamespace` replaces a variable before Flux would substitute it.
    if namespace and "$" in fields.text(value, "metadata", "namespace"):
        value = put(value, ("metadata", "namespace"), namespace)
    if value is manifest.value:
        return manifest
    return manifest._replace(value=value, origin=origin._replace(altered=True))
