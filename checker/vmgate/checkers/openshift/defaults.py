"""What the installer does before it validates: old keys become new ones, and defaults fill in."""

from typing import Any

from vmgate import fields
from vmgate.checkers.openshift.reading import UNKNOWN, Provenance
from vmgate.golang.net import parse_cidr
from vmgate.values import FieldPath, Object, dig, put

VSPHERE: FieldPath = ("platform", "vsphere")

_NETWORK_DEFAULTS = {
    "networkType": "OVNKubernetes",
    "machineNetwork": [{"cidr": "10.0.0.0/16"}],
    "serviceNetwork": ["172.30.0.0/16"],
    "clusterNetwork": [{"cidr": "10.128.0.0/14", "hostPrefix": 23}],
}
_POOL_DEFAULTS = {"replicas": 3, "architecture": "amd64", "hyperthreading": "Enabled"}
# Where each old key goes, below `networking`, a vCenter and a failure domain's topology.
_OLD_NETWORKING: dict[str, FieldPath] = {
    "type": ("networkType",),
    "machineCIDR": ("machineNetwork", 0, "cidr"),
    "serviceCIDR": ("serviceNetwork", 0),
    "clusterNetworks": ("clusterNetwork",),
}
_OLD_VIPS: dict[str, FieldPath] = {"apiVIP": ("apiVIPs", 0), "ingressVIP": ("ingressVIPs", 0)}
_OLD_VCENTER = {"vCenter": "server", "username": "user", "password": "password"}
_OLD_TOPOLOGY = {
    "datacenter": "datacenter",
    "cluster": "computeCluster",
    "defaultDatastore": "datastore",
    "folder": "folder",
    "resourcePool": "resourcePool",
}


def complete(config: Object, provenance: Provenance) -> Object:
    config = {"metadata": {}, "platform": {}, **config}
    for step in (_networking, _pools, _vsphere):
        config = step(config, provenance)
    return config


def _networking(config: Object, provenance: Provenance) -> Object:
    if config.get("networking") == UNKNOWN:
        return config
    config = _renamed(config, ("networking",), _OLD_NETWORKING, provenance)
    config = _defaulted(config, ("networking",), _NETWORK_DEFAULTS, provenance)
    if config["networking"]["networkType"].lower() == "ovnkubernetes":
        config = put(config, ("networking", "networkType"), "OVNKubernetes")
    for index, entry in enumerate(fields.items(config, "networking", "clusterNetwork")):
        length = dig(entry, "hostSubnetLength")
        if length and not entry.get("hostPrefix"):
            cidr = parse_cidr(entry.get("cidr", ""))
            prefix = cidr.ip.bits - length if cidr and length != UNKNOWN else UNKNOWN
            path = ("networking", "clusterNetwork", index)
            config = put(config, (*path, "hostPrefix"), prefix)
            provenance.moves[*path, "hostPrefix"] = (*path, "hostSubnetLength")
    return config


def _pools(config: Object, provenance: Provenance) -> Object:
    config = {"controlPlane": {}, "compute": [], **config}
    compute = config["compute"]
    if compute != UNKNOWN and not any(
        pool == UNKNOWN or pool.get("name") in ("worker", UNKNOWN) for pool in compute
    ):
        provenance.defaults.add(("compute", len(compute)) if compute else ("compute",))
        config = put(config, ("compute",), [*compute, {"name": "worker"}])
    for path in pool_paths(config):
        config = _defaulted(config, path, _POOL_DEFAULTS, provenance)
    if config["controlPlane"] == UNKNOWN:
        return config
    return put(config, ("controlPlane", "name"), "master")


def pool_paths(config: Object) -> list[FieldPath]:
    compute = [("compute", index) for index in range(len(fields.items(config, "compute")))]
    paths: list[FieldPath] = [("controlPlane",), ("arbiter",), *compute]
    return [path for path in paths if isinstance(dig(config, *path), dict)]


def _vsphere(config: Object, provenance: Provenance) -> Object:
    if not fields.mapping(config, *VSPHERE):
        return config
    config = _renamed(config, VSPHERE, _OLD_VIPS, provenance)
    vsphere = fields.mapping(config, *VSPHERE)
    if "vcenters" not in vsphere and not vsphere.keys().isdisjoint(_OLD_VCENTER):
        vsphere = _with_vcenter(vsphere, provenance)
    if "failureDomains" not in vsphere and not vsphere.keys().isdisjoint(_OLD_TOPOLOGY):
        vsphere = _with_failure_domain(vsphere, provenance)
    return put(config, VSPHERE, vsphere)


def _with_vcenter(vsphere: Object, provenance: Provenance) -> Object:
    """The one vCenter of the old keys, which also serves each failure domain that names none."""
    path = (*VSPHERE, "vcenters", 0)
    vcenter = _gathered(vsphere, _OLD_VCENTER, path, provenance)
    provenance.moves[*path, "datacenters"] = (*VSPHERE, "datacenter")
    datacenters = [vsphere.get("datacenter")]
    for index, domain in enumerate(fields.items(vsphere, "failureDomains")):
        datacenters.append(UNKNOWN if domain == UNKNOWN else dig(domain, "topology", "datacenter"))
        if domain == UNKNOWN or domain.get("topology") == UNKNOWN:
            continue
        for old, new in (("vCenter", ("server",)), ("datacenter", ("topology", "datacenter"))):
            if old in vsphere and not dig(domain, *new):
                vsphere = put(vsphere, ("failureDomains", index, *new), vsphere[old])
                provenance.moves[*VSPHERE, "failureDomains", index, *new] = (*VSPHERE, old)
    if any(datacenters):
        vcenter["datacenters"] = list(dict.fromkeys(filter(None, datacenters)))
    return {**vsphere, "vcenters": [vcenter]}


def _with_failure_domain(vsphere: Object, provenance: Provenance) -> Object:
    path = (*VSPHERE, "failureDomains", 0)
    topology = _gathered(vsphere, _OLD_TOPOLOGY, (*path, "topology"), provenance)
    domain = {
        "name": "generated-failure-domain",
        "region": "generated-region",
        "zone": "generated-zone",
        # A missing server is reported once, for the vCenter.
        "server": dig(vsphere, "vcenters", 0, "server", default=UNKNOWN),
        "topology": {**topology, "networks": [vsphere.get("network", "")]},
    }
    return {**vsphere, "failureDomains": [domain]}


def _gathered(
    vsphere: Object, names: dict[str, str], path: FieldPath, provenance: Provenance
) -> Object:
    provenance.moves |= {(*path, new): (*VSPHERE, old) for old, new in names.items()}
    return {new: vsphere[old] for old, new in names.items() if old in vsphere}


def _renamed(
    config: Object, path: FieldPath, keys: dict[str, FieldPath], provenance: Provenance
) -> Object:
    """An old key counts only where the new one is unset."""
    section = fields.mapping(config, *path)
    for old, (new, *rest) in keys.items():
        if old in section and new not in section:
            config = put(config, (*path, new), _nested(section[old], rest))
            provenance.moves[*path, new] = provenance.moves[*path, new, *rest] = (*path, old)
    return config


def _nested(value: Any, path: list[str | int]) -> Any:
    for step in reversed(path):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _defaulted(config: Object, path: FieldPath, defaults: Object, provenance: Provenance) -> Object:
    section = fields.mapping(config, *path)
    provenance.defaults |= {(*path, key) for key in defaults if key not in section}
    return put(config, path, defaults | section)
