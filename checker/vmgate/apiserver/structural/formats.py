"""The string formats that the API server enforces."""

import re
from collections.abc import Callable

from vmgate.golang import names

_HEX = "[0-9a-f]"
_BASE64 = "[a-z0-9+/]"
_PATTERNS = {
    "bsonobjectid": f"{_HEX}{{24}}",
    "byte": f"({_BASE64}{{4}})*{_BASE64}{{2}}(==|{_BASE64}=|{_BASE64}{{2}})",
    "email": r"[^@]+@[^@]+",
    "hexcolor": f"#?({_HEX}{{3}}){{1,2}}",
    "hostname": r"[^\s_/:@.-][^\s_/:@]{0,254}",
    "mac": (
        f"{_HEX}{{2}}([:-]){_HEX}{{2}}(\\1{_HEX}{{2}}){{4}}((\\1{_HEX}{{2}}){{2}}|(\\1{_HEX}{{2}}){{14}})?"
        f"|{_HEX}{{4}}(\\.{_HEX}{{4}}){{2}}(\\.{_HEX}{{4}}|(\\.{_HEX}{{4}}){{7}})?"
    ),
    "uri": r"([a-z][a-z0-9+.-]*:|/)[^\x00-\x1f]*|\*",
    **{
        f"uuid{version}": (
            f"{_HEX}{{8}}-?{_HEX}{{4}}-?{version or _HEX}{_HEX}{{3}}"
            f"-?{variant}{_HEX}{{3}}-?{_HEX}{{12}}"
        )
        for version, variant in (("", _HEX), ("3", _HEX), ("4", "[89ab]"), ("5", "[89ab]"))
    },
}


def conforms(name: str, text: str) -> bool:
    """True for a format that is not known here: the server ignores most, too."""
    name = name.replace("-", "")
    if name in _PATTERNS:
        return re.fullmatch(_PATTERNS[name], text, re.IGNORECASE | re.ASCII) is not None
    return name not in _TESTS or _TESTS[name](text)


def _is_address(text: str) -> bool:
    from vmgate.golang.net import parse_ip

    return parse_ip(_without_leading_zeros(text)) is not None


def _is_network(text: str) -> bool:
    from vmgate.golang.net import parse_cidr

    return parse_cidr(_without_leading_zeros(text)) is not None


def _without_leading_zeros(text: str) -> str:
    """These formats keep the lenient parser that Go once had."""
    return re.sub(r"\b0+(?=[0-9])", "", text)


def _is_time(text: str) -> bool:
    from vmgate.golang.times import is_rfc3339

    return is_rfc3339(text.upper())


def _is_duration(text: str) -> bool:
    """Go's durations, and also days, weeks and units in full, as in `3 days`."""
    units = "ns|us|µs|ms|[smhdw]|hr|wk|(nano|micro|milli|sec|min|hour|day|week)[a-z]*"
    return text in ("0", "+0", "-0") or bool(
        re.search(rf"[0-9]\.?\s*({units})(?![a-z])", text, re.I)
    )


_TESTS: dict[str, Callable[[str], bool]] = {
    "cidr": _is_network,
    "date": lambda text: _is_time(f"{text}T00:00:00Z"),
    "datetime": _is_time,
    "duration": _is_duration,
    "ipv4": lambda text: "." in text and _is_address(text),
    "ipv6": lambda text: ":" in text and _is_address(text),
    "k8slongname": names.is_dns_subdomain,
    "k8sshortname": names.is_dns_label,
}
