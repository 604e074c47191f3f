"""What a guest is told about its network, as far as the VM and its subnets decide that."""

import re

from vmgate.context import Request
from vmgate.golang import net
from vmgate.inventory.view import View
from vmgate.supervisor.webhooks.lookups import image_of
from vmgate.values import Object, dig

_NOT_LINUX = re.compile("win|freebsd|solaris|darwin|vmkernel")


def addressing(cluster: View, interface: Object) -> str:
    """Says how an interface's subnet gives out IPv4 addresses: `static`, `dhcp` or `none`.

    The answer is empty if the input has no such Subnet or SubnetSet, or if that does not tell.
    """
    network = interface.get("network") or {}
    kind, name = network.get("kind"), network.get("name")
    if not name or kind not in ("Subnet", "SubnetSet"):
        return ""
    spec = dig(cluster.find(f"{kind}.crd.nsx.vmware.com", name), "spec")
    # These two borrow subnets that are described elsewhere.
    if not isinstance(spec, dict) or "subnetNames" in spec or "vpcName" in spec:
        return ""
    mode = dig(spec, "subnetDHCPConfig", "mode") or "DHCPDeactivated"
    allots = dig(spec, "advancedConfig", "staticIPAllocation", "enabled")
    if mode == "DHCPDeactivated":
        return "none" if allots is False else "static" if allots in (None, True) else ""
    return "dhcp" if mode in ("DHCPServer", "DHCPRelay") and not allots else ""


def customizer(request: Request) -> str:
    """Gives the provider that configures the guest's network, `unknown`, or an empty string."""
    spec = request.object["spec"]
    if "bootstrap" in spec:
        providers = ("cloudInit", "linuxPrep", "sysprep")
        return next((name for name in providers if name in spec["bootstrap"]), "")
    if dig(spec, "hardware", "cdrom"):
        return ""
    image = image_of(request.context.inventory, spec)
    guest = str(spec.get("guestID") or dig(image, "status", "osInfo", "type"))
    if _NOT_LINUX.match(guest):
        return ""
    return (
        "linuxPrep" if re.search("(?i)linux|ubuntu|debian|rhel|centos|sles", guest) else "unknown"
    )


def earlier_gateway(request: Request, index: int) -> Object | None:
    """Gives an earlier interface with an IPv4 gateway, if this one is known to get one too."""
    interfaces = request.object["spec"]["network"]["interfaces"]
    if not _gets_gateway(request, interfaces[index], default_has_one=False):
        return None
    # A known subnet shows that this is a VPC, whose default network has a gateway.
    is_vpc = addressing(request.context.inventory, interfaces[index]) != ""
    return next((each for each in interfaces[:index] if _gets_gateway(request, each, is_vpc)), None)


def _gets_gateway(request: Request, interface: Object, default_has_one: bool) -> bool:
    if "gateway4" in interface or interface.get("dhcp4"):
        return str(interface.get("gateway4", "None")) != "None"
    if addresses := interface.get("addresses"):
        is_filled_in = "GatewayFromSubnet" in request.context.target.behaviours
        if not is_filled_in or 4 not in map(net.cidr_family, addresses):
            return False
    if not dig(interface, "network", "name"):
        return default_has_one
    return addressing(request.context.inventory, interface) == "static"


def is_off_link(gateway: str, addresses: list[str]) -> bool:
    """Says whether the gateway is outside each of the prefixes of its family."""
    ip = net.parse_ip(gateway)
    if ip is None or (ip.family == 6 and ip.number >> 118 == 0x3FA):  # fe80::/10 is on every link
        return False
    prefixes = filter(None, map(net.parse_cidr, addresses))
    is_inside = [
        (each.ip.number ^ ip.number) >> (ip.bits - each.prefix) == 0
        for each in prefixes
        if each.ip.family == ip.family and not each.ip.mapped
    ]
    return bool(is_inside) and not any(is_inside)
