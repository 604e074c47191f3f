"""What may be shown in and around a secret or user data. Whatever is not listed here is masked."""

import re
from functools import lru_cache

from vmgate.documents.field_names import FIELD_NAMES
from vmgate.spelling import nearest

# Field names start in lower case, and have no digit but that of an IP version.
FIELD_NAME = r"[a-z][A-Za-z_./-]{0,62}[46]?"

_ENTRY_NAME = r"[\w./-]{0,253}"
# The keys that a secret's own field may have: they say where its value is.
_SELECTORS = ("name", "key", "value", "from")
# Sysprep's `userData` is named like a secret, but has these fields, which the server's errors name.
_SYSPREP_USER_DATA = ("fullName", "orgName", "productID")
# The bootstrap settings whose values are names, switches and numbers.
_SETTINGS = (
    *("name", "key", "path", "owner", "permissions", "encoding", "timezone"),
    *("shell", "homedir", "groups", "primary_group", "uid", "inactive", "expiredate"),
    *("selinux_user", "instanceID", "rawProperties", "autoLogonCount", "autoMode", "autoUsers"),
    *("joinWorkgroup", "joinDomain", "domainAdmin", "domainOU", "fullName", "orgName"),
)
_SWITCH = r"(?i)true|false|yes|no|on|off|null|~"


def is_field_name(key: str) -> bool:
    return bool(re.fullmatch(FIELD_NAME, key)) or key == "<<"


@lru_cache(maxsize=1024)
def is_known_field(key: str) -> bool:
    """Whether the key is a field in or around the bootstrap data, if perhaps misspelt."""
    from difflib import get_close_matches

    word = key.lower()
    if word in FIELD_NAMES or key == "<<":
        return True
    return is_field_name(word) and bool(get_close_matches(word, FIELD_NAMES, 1, 0.8))


def is_entry_name(key: str) -> bool:
    """Whether the key can be meant as that of an entry of a Secret or a ConfigMap."""
    return bool(re.fullmatch(_ENTRY_NAME, key)) or key == "<<"


def is_selector(key: str) -> bool:
    return key in ("<<", *_SYSPREP_USER_DATA) or _is_among(key, _SELECTORS)


def is_setting(key: str, text: str) -> bool:
    """Whether a value of the bootstrap data is harmless. Two words may be lines that ran on."""
    is_word = len(text) <= 253 and len(text.split()) == 1
    return is_word and (_is_among(key, _SETTINGS) or bool(re.fullmatch(_SWITCH, text)))


def is_short_word(text: str) -> bool:
    """Whether a ConfigMap's value is too small to be user data, encoded or not."""
    return len(text) <= 24 and len(text.split()) <= 1


@lru_cache(maxsize=1024)
def _is_among(key: str, names: tuple[str, ...]) -> bool:
    word, words = key.lower(), {name.lower() for name in names}
    return word in words or (is_field_name(word) and bool(nearest(word, words)))
