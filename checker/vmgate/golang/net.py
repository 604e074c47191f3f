"""IP addresses and prefixes as Go's `net.ParseIP` and `net.ParseCIDR` read them."""

from functools import lru_cache
from typing import NamedTuple


class IP(NamedTuple):
    """An IPv4-mapped IPv6 address is held as the IPv4 address, with `mapped` set."""

    family: int
    number: int
    mapped: bool = False

    @property
    def bits(self) -> int:
        return 32 if self.family == 4 else 128

    def __str__(self) -> str:
        if self.family == 4:
            return ".".join(map(str, self.number.to_bytes(4)))
        from ipaddress import IPv6Address

        return str(IPv6Address(self.number))


class CIDR(NamedTuple):
    """`ip` keeps its host bits. `prefix` is as written, so up to 128 for a mapped address."""

    ip: IP
    prefix: int

    def __str__(self) -> str:
        return f"{'::ffff:' * self.ip.mapped}{self.ip}/{self.prefix}"


@lru_cache(maxsize=4096)
def parse_ip(text: str) -> IP | None:
    if len(text) > 45 or not text.isascii():
        return None
    if ":" in text:
        return _parse_ipv6(text)
    octets = text.split(".")
    if len(octets) != 4:
        return None
    number = 0
    for octet in octets:
        if not octet.isdigit() or (octet[0] == "0" and octet != "0") or (value := int(octet)) > 255:
            return None
        number = number << 8 | value
    return IP(4, number)


def parse_cidr(text: str) -> CIDR | None:
    address, _, digits = text.partition("/")
    ip = parse_ip(address)
    if ip is None or not (digits.isascii() and digits.isdigit()):
        return None
    prefix = int(digits.lstrip("0")[:4] or "0")
    return CIDR(ip, prefix) if prefix <= (128 if ip.mapped else ip.bits) else None


def family(text: str) -> int:
    """Gives 4 or 6 for an IP address, and 0 if Go cannot parse the text as one."""
    ip = parse_ip(text)
    return ip.family if ip else 0


def cidr_family(text: str) -> int:
    """Gives 4 or 6 for an address with a prefix length, and 0 if Go cannot parse it."""
    cidr = parse_cidr(text)
    return cidr.ip.family if cidr else 0


def _parse_ipv6(text: str) -> IP | None:
    from ipaddress import IPv6Address

    if "%" in text:
        return None
    try:
        number = int(IPv6Address(text))
    except ValueError:
        return None
    return IP(4, number & 0xFFFFFFFF, mapped=True) if number >> 32 == 0xFFFF else IP(6, number)
