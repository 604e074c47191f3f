"""The machine, service and cluster networks of an install-config, and where they overlap."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.cel.library.network import masked
from vmgate.checkers.openshift.reading import UNKNOWN, Provenance
from vmgate.golang.net import CIDR, parse_cidr
from vmgate.values import FieldPath, Object, dig

ROLES = ("machine", "service", "cluster")


def networks(config: Object, provenance: Provenance) -> dict[FieldPath, Object]:
    """Returns the networks that parse, by the path of their CIDR, in the installer's order."""
    parsed = [entry for role in ROLES for entry in _entries(config, role) if entry[2]]
    described = [_described(role, path, cidr, provenance) for role, path, cidr in parsed if cidr]
    for later, earlier in _overlaps([cidr for *_, cidr in parsed if cidr]).items():
        other = described[earlier]
        described[later]["overlaps"] = {"index": earlier, "label": other["label"]}
    return {path: network for (_, path, _), network in zip(parsed, described, strict=True)}


def families(config: Object) -> Object:
    """For each role, the IP family of each network; unknown unless they all parse."""
    found: Object = {}
    for role in ROLES:
        cidrs = [cidr for *_, cidr in _entries(config, role)]
        known = [cidr.ip.family for cidr in cidrs if cidr]
        found[role] = known if known and len(known) == len(cidrs) else UNKNOWN
    return found


def _entries(config: Object, role: str) -> Iterator[tuple[str, FieldPath, CIDR | None]]:
    for index in range(len(fields.items(config, "networking", f"{role}Network"))):
        path: FieldPath = ("networking", f"{role}Network", index)
        path += () if role == "service" else ("cidr",)
        cidr = parse_cidr(dig(config, *path, default=""))
        yield role, path, None if cidr and cidr.ip.mapped else cidr


def _described(role: str, path: FieldPath, cidr: CIDR, provenance: Provenance) -> Object:
    return {
        "role": role,
        "cidr": str(cidr),
        "label": f"the {'default ' * bool(provenance.default_in(path))}{role} network {cidr}",
    }


def _overlaps(cidrs: list[CIDR]) -> dict[int, int]:
    """Maps each network to an earlier one that it overlaps.

    Two CIDRs overlap only if one contains the other.
    """
    first: dict[CIDR, int] = {}
    for index, cidr in enumerate(cidrs):
        first.setdefault(masked(cidr), index)
    prefixes = sorted({cidr.prefix for cidr in cidrs})
    found: dict[int, int] = {}
    for index, cidr in enumerate(cidrs):
        for wider in (CIDR(cidr.ip, prefix) for prefix in prefixes if prefix <= cidr.prefix):
            earlier, later = sorted((first.get(masked(wider), index), index))
            if earlier != later:
                found[later] = min(earlier, found.get(later, earlier))
    return found
