"""Kubernetes' rules for names, label keys and label values."""

import re

_LABEL = "[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_as_subdomain = re.compile(rf"{_LABEL}(?:\.{_LABEL})*+").fullmatch
_as_word = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]*[A-Za-z0-9])?").fullmatch


def is_dns_label(text: str) -> bool:
    """Says whether the text is a DNS label by RFC 1123."""
    return is_dns_subdomain(text) and len(text) <= 63 and "." not in text


def is_dns1035_label(text: str) -> bool:
    """Says whether the text is a DNS label that starts with a letter."""
    return is_dns_label(text) and text[0].isalpha()


def is_dns_subdomain(text: str) -> bool:
    """Says whether the text is a DNS subdomain, as the names of most objects must be."""
    return len(text) <= 253 and _as_subdomain(text) is not None


def is_qualified_name(text: str) -> bool:
    """Says whether the text can be the key of a label or an annotation."""
    prefix, slash, name = text.rpartition("/")
    return name != "" and is_label_value(name) and (not slash or is_dns_subdomain(prefix))


def is_label_value(text: str) -> bool:
    """Says whether the text can be the value of a label."""
    return text == "" or (len(text) <= 63 and _as_word(text) is not None)
