"""Tells an object of somebody else's from one of ours with a mistake in its type."""

from vmgate.apiserver.crds.catalog import Catalog, Kind, bundled
from vmgate.apiserver.structural.complaints import respelt
from vmgate.findings import Denial, Edit, Fault, Fix
from vmgate.kinds import VM_OPERATOR
from vmgate.releases import LATEST, after
from vmgate.spelling import is_slip, nearest, series
from vmgate.values import Object

# We know every kind of these. The group of Zone has more kinds than we bundle.
_COMPLETE_GROUPS = ("vim.vmware.com", VM_OPERATOR)
# Real groups, however much they look like ours.
_NEIGHBOURS = frozenset(
    f"{prefix}vmware.com"
    for prefix in (
        *("", "cns.", "crd.nsx.", "encryption.", "iaas.", "imageregistry.", "infra."),
        *("netoperator.", "nsx.", "run.tanzu.", "vsphere.policy."),
    )
)
_AT_VERSION, _AT_KIND = ("apiVersion",), ("kind",)


def unrecognised(obj: Object, catalog: Catalog) -> Fault | None:
    """What is wrong with the object's apiVersion or kind. None if nothing, or if it is not ours."""
    api_version, name = obj.get("apiVersion"), obj.get("kind")
    if not isinstance(api_version, str) or not api_version:
        return _without_api_version(obj, name)
    group, _, version = api_version.rpartition("/")
    if not isinstance(name, str) or not name:
        if group in _COMPLETE_GROUPS:
            return _missing(obj, "kind", f"the {api_version} object has no kind", "")
        return None
    if kind := catalog.kind(group, name):
        return None if version in kind.versions else _unserved(kind, version, catalog)
    if group in bundled(LATEST).groups:
        return _unknown_kind(group, name, catalog)
    if group in catalog.groups or group in _NEIGHBOURS:
        return None
    return _misspelt_group(api_version, name, catalog)


def _without_api_version(obj: Object, name: object) -> Fault | None:
    kind = _ours(name)
    if kind is None or "metadata" not in obj:
        return None  # a reference to an object, such as a patch's target, also has a kind
    advice = f"add `apiVersion: {kind.group}/VERSION` with the version that it is written in"
    return _missing(obj, "apiVersion", f"the {name} has no apiVersion", advice)


def _missing(obj: Object, field: str, message: str, advice: str) -> Fault:
    fault = _fault("missing-type", (field,), message, advice)
    written = None if field in obj else nearest(field, obj)
    if written is None:
        return fault
    return respelt(fault._replace(path=(written,), on_key=True), written, field, [field])


def _unserved(kind: Kind, version: str, catalog: Catalog) -> Fault:
    is_bundled = any(served.release for served in kind.versions.values())
    server = f"target {catalog.target}" if is_bundled else "its CRD"
    message = f'{server} does not serve {kind.kind} in version "{version}"'
    advice = f"use {series(list(kind.versions), 'or')}" if kind.versions else ""
    if is_bundled and (release := _first_release(kind.group, kind.kind, version, catalog)):
        advice += f"; {version} needs target {release}"
    fault = _fault("unserved-version", _AT_VERSION, message, advice)
    meant = nearest(version, kind.versions)
    # Another number is another schema, so only the spelling is ever corrected.
    if meant and _digits(meant) == _digits(version) and "beta" not in version:
        return _corrected(fault, f"{kind.group}/{meant}", is_slip(version, meant, kind.versions))
    return fault


def _unknown_kind(group: str, name: str, catalog: Catalog) -> Fault | None:
    if release := _first_release(group, name, None, catalog):
        message = f"target {catalog.target} has no kind {name}"
        return _fault("unknown-kind", _AT_KIND, message, f"it needs target {release}")
    fault = _fault("unknown-kind", _AT_KIND, f'{group} has no kind "{name}"')
    kinds = [kind.kind for kind in catalog.kinds(group)]
    if group not in _COMPLETE_GROUPS:
        slips = (kind for kind in kinds if name.lower() in (kind.lower(), f"{kind.lower()}s"))
        return next((_corrected(fault, kind) for kind in slips), None)
    if (home := _ours(name)) and home.group != group:
        advice = f"{name} belongs to {home.group}/{home.storage}"
        return fault._replace(path=_AT_VERSION, help=advice)
    short = (kind.kind for kind in catalog.kinds(group) if name.lower() in kind.short_names)
    if meant := next(short, None) or nearest(name, kinds):
        return respelt(fault, name, meant, kinds)
    return fault


def _misspelt_group(api_version: str, name: str, catalog: Catalog) -> Fault | None:
    group, _, version = api_version.rpartition("/")
    kind = _ours(name)
    if kind and not group:
        if "." in version:  # the version was left out, or joined on with a dot
            group, version = version, ""
        elif "VirtualMachine" in name:
            message = f'apiVersion "{api_version}" lacks the group of {name}'
            advice = f"write it as {kind.group}/VERSION"
            return _fault("misspelt-group", _AT_VERSION, message, advice)
    if kind is None and not ("vm" in group.lower() and "oper" in group.lower()):
        return None
    from difflib import SequenceMatcher

    meant = kind.group if kind else VM_OPERATOR
    likeness = SequenceMatcher(None, group.lower()[:100], meant).ratio()
    if likeness < (0.8 if kind else 0.92) and not (kind and group == meant.partition(".")[0]):
        return None
    message = f'apiVersion "{api_version}" is not a version of {meant}'
    fault = _fault("misspelt-group", _AT_VERSION, message, f"write it as {meant}/VERSION")
    served = catalog.kind(meant, name)
    if served and version in served.versions:
        return _corrected(fault, f"{meant}/{version}", is_slip(group, meant, _NEIGHBOURS))
    return fault


def _ours(name: object) -> Kind | None:
    latest = bundled(LATEST)
    found = (latest.kind(group, name) for group in latest.groups if isinstance(name, str))
    return next(filter(None, found), None)


def _first_release(group: str, name: str, version: str | None, catalog: Catalog) -> str | None:
    for release in after(catalog.target):
        kind = bundled(release).kind(group, name)
        if kind and (version is None or version in kind.versions):
            return release
    return None


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _fault(rule: str, path: tuple[str], message: str, advice: str = "") -> Fault:
    return Fault(rule, path, message, advice, denial=Denial("", "NotFound"))


def _corrected(fault: Fault, value: str, safe: bool = True) -> Fault:
    fix = Fix((Edit("set", fault.path, value),), safe)
    return fault._replace(help=f'did you mean "{value}"?', fix=fix)
