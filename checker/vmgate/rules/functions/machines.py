"""Functions for the rules on a VM's network, bootstrap, size and metadata."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from vmgate import quantity
from vmgate.errors import Unknown
from vmgate.golang import net
from vmgate.inventory.networks import PROVIDERS
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.values import Object

_NETWORK_KINDS = {provider.group: list(provider.kinds) for provider in PROVIDERS.values()}
_MAX_INT64_DIGITS = 19


def _api_group(api_version: str) -> str:
    """Gives the group of an API version. It is empty unless the text has exactly one slash."""
    return api_version.partition("/")[0] if api_version.count("/") == 1 else ""


@lru_cache(maxsize=64)
def _network_kinds(api_version: str) -> list[str]:
    """Gives the kinds of network in an API group, which are none unless it is a provider's."""
    return _NETWORK_KINDS.get(_api_group(api_version), [])


def _rules_out_group(vm: VMFacts, group: str) -> bool:
    """Says whether the namespace is known to have no network provider with this API group."""
    try:
        return all(provider["group"] != group for provider in vm.providers)
    except Unknown:
        return False


def _is_name_label(label: str) -> bool:
    """Says whether the text is 1 to 63 Unicode letters, symbols, digits and inner dashes."""
    if not 0 < len(label) <= 63 or label[0] == "-" or label[-1] == "-":
        return False
    if label.isascii() and label.replace("-", "").isalnum():
        return True
    from unicodedata import category

    return all(char in "-0123456789" or category(char)[0] in "LS" for char in label)


def _is_host_name(name: str) -> bool:
    """Says whether the text is one label of a domain name, or an IP address."""
    return _is_name_label(name) or net.family(name) != 0


def _is_domain_name(name: str) -> bool:
    """Says whether the operator takes the text as a domain name.

    That is at most 253 bytes of labels, the last being two or more ASCII letters, digits or dashes.
    """
    labels = name.split(".")
    last = labels[-1]
    is_plain_ending = len(last) > 1 and last.isascii() and last.replace("-", "").isalnum()
    return len(name.encode()) <= 253 and is_plain_ending and all(map(_is_name_label, labels))


def _is_text(value: object) -> bool:
    return value is None or isinstance(value, str)


def _is_command(command: object) -> bool:
    """Says whether a value can be an item of cloud-init's `runcmd`.

    That is a string or a list of strings, and null counts as a string.
    """
    return all(map(_is_text, command)) if isinstance(command, list) else _is_text(command)


def _is_file_content(content: object) -> bool:
    """Says whether a value is text, or a mapping that Go can decode as a Secret's name and key."""
    if isinstance(content, dict):
        return all(_is_text(content[key]) for key in content if key.lower() in ("name", "key"))
    return _is_text(content)


def _unsigned(text: str) -> int:
    """Gives the number that ASCII digits spell, or -1 for other text or too many digits."""
    digits = text.lstrip("0")
    if not (text.isascii() and text.isdigit()) or len(digits) > _MAX_INT64_DIGITS:
        return -1
    return int(digits or "0")


def _port_number(port: int | str) -> int:
    """Gives the number of a port. A port that is a name counts as 0."""
    return port if isinstance(port, int) else max(_unsigned(port.removeprefix("+")), 0)


def _is_power_of_two(text: str) -> bool:
    """Says whether the text is a power of two from 1 to 2^62, in decimal."""
    number = _unsigned(text.removeprefix("+"))
    return 0 < number <= 2**62 and number.bit_count() == 1


def _is_uint32(text: str) -> bool:
    """Says whether the text is digits alone, from 0 to 4294967295."""
    return 0 <= _unsigned(text) < 2**32


def _is_device_key(key: str) -> bool:
    """Says whether a VMX key belongs to one network device, as `ethernet0.present` does."""
    device, dot, _ = key.partition(".")
    number = device.removeprefix("ethernet")
    return bool(dot) and number != device and number.isascii() and number.isdigit()


@lru_cache(maxsize=1024)
def _whole_units(amount: str) -> int:
    """Gives a quantity as a number, rounded away from zero."""
    return quantity.parse(amount).ceil()


def _is_fully_reserved(spec: Object) -> bool:
    """Says whether all of a VM's memory is reserved, by the lock or by a request of its size."""
    if spec.get("memoryAdvanced", {}).get("reservationLockedToMax"):
        return True
    resources = spec.get("resources", {})
    request, size = (resources.get(part, {}).get("memory") for part in ("requests", "size"))
    return bool(request and size) and quantity.parse(request).nanos == quantity.parse(size).nanos


def _changed_keys(new: Object, old: Object) -> list[str]:
    """Gives the keys that one of two mappings lacks, or whose values differ."""
    return [key for key in new | old if new.get(key) != old.get(key)]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "apiGroup": _api_group,
    "networkKinds": _network_kinds,
    "rulesOutGroup": _rules_out_group,
    "isHostName": _is_host_name,
    "isDomainName": _is_domain_name,
    "isCommand": _is_command,
    "isFileContent": _is_file_content,
    "portNumber": _port_number,
    "isPowerOfTwo": _is_power_of_two,
    "isUint32": _is_uint32,
    "isDeviceKey": _is_device_key,
    "wholeUnits": _whole_units,
    "isFullyReserved": _is_fully_reserved,
    "changedKeys": _changed_keys,
}
