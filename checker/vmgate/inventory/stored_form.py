"""An object as the context of others: the form in which it is looked up, and its marks."""

from vmgate import fields
from vmgate.apiserver import schema
from vmgate.apiserver.crds import catalog
from vmgate.conversion import to_hub
from vmgate.conversion.encoding import reencode
from vmgate.errors import Unknown
from vmgate.findings import Identity
from vmgate.golang.net import parse_ip
from vmgate.kinds import OPERATOR_GROUPS, version_of
from vmgate.releases import LATEST
from vmgate.values import Object, dig

_MAC_SEPARATORS = str.maketrans("", "", ":-.")


def stored_form(obj: Object, identity: Identity, release: str = LATEST) -> Object:
    """Converted and defaulted. A Secret keeps its keys only, so that no rule can print a value.

    The schema is that of the release, or the newest if the release lacks the object's version.
    """
    metadata = {**fields.mapping(obj, "metadata"), "name": identity.name}
    obj = {**obj, "metadata": metadata | {"namespace": identity.namespace}}
    if identity[:2] == ("", "Secret"):
        names = [name for part in ("data", "stringData") for name in fields.mapping(obj, part)]
        kept: Object = {key: obj[key] for key in ("apiVersion", "kind", "type") if key in obj}
        public = {key: value for key, value in obj["metadata"].items() if key != "annotations"}
        return {**kept, "metadata": public, "data": dict.fromkeys(names, "")}
    version = _version(obj, identity, release) or _version(obj, identity, LATEST)
    if version is None:
        return obj
    obj, _, mistyped = schema.decode(obj, version)
    if mistyped:
        why = f'"{identity.name}" has a placeholder or a value of the wrong type'
        raise Unknown(f"{identity.kind} objects", why)
    return to_hub(reencode(obj, version)) if identity.group in OPERATOR_GROUPS else obj


def _version(obj: Object, identity: Identity, release: str) -> catalog.Version | None:
    kind = catalog.bundled(release).kind(identity.group, identity.kind)
    return kind.versions.get(version_of(obj)) if kind else None


def unique_keys(obj: Object) -> tuple[str, ...]:
    """What a VM uses that no other should. These fields are the same in every version."""
    spec = obj.get("spec")
    if obj.get("kind") != "VirtualMachine" or type(spec) is not dict:
        return ()
    found = [
        f"claim/{claim}"
        for volume in fields.items(spec, "volumes")
        if (claim := dig(volume, "persistentVolumeClaim", "claimName"))
    ]
    for interface in fields.items(spec, "network", "interfaces"):
        if type(interface) is dict:
            if "macAddr" in interface:
                found.append(mac_key(str(interface["macAddr"])))
            found += [address_key(str(address)) for address in fields.items(interface, "addresses")]
    return tuple(found)


def mac_key(mac: str) -> str:
    """Gives the unique key of a MAC address, which is the same for every spelling of it."""
    return "mac/" + mac.lower().translate(_MAC_SEPARATORS)


def address_key(address: str) -> str:
    """Gives the unique key of an IP address, which is the same for every spelling of it."""
    bare = address.partition("/")[0]
    return f"address/{(':' in bare and parse_ip(bare)) or bare}"
