"""Functions that parse text as the Go libraries of Omni do."""

import re
from collections.abc import Callable
from typing import Any

from vmgate import cel

_NUMBER = r"0*([0-9]{1,18})"
_PRE = r"(?:0|[1-9][0-9]*+|[0-9]*+[A-Za-z-][0-9A-Za-z-]*+)"
_SUFFIX = rf"(?:-{_PRE}(?:\.{_PRE})*)?(?:\+[0-9A-Za-z-]++(?:\.[0-9A-Za-z-]++)*)?"
_VERSION = rf"v?{_NUMBER}(?:\.{_NUMBER}(?:\.{_NUMBER}({_SUFFIX}))?)?"
_DASHED = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_UUID = rf"(?ai)(?:urn:uuid:)?{_DASHED}|\{{{_DASHED}\}}|[0-9a-f]{{32}}"


def _lenient_version(text: str) -> str:
    """Gives the strict form of a version such as `v1.9`. It is empty if the text is no version."""
    match = re.fullmatch(_VERSION, text.strip())
    if not match:
        return ""
    *numbers, suffix = match.groups()
    return ".".join(number or "0" for number in numbers) + (suffix or "")


def _is_machine_id(text: str) -> bool:
    """Says whether Omni takes the text as the UUID of a machine."""
    return bool(re.fullmatch(_UUID, text))


def _syntax_mistake(source: str) -> str:
    """Says why the text is no CEL expression. It is empty if the text is one."""
    from vmgate.cel.compiler.syntax import parse

    try:
        parse(source)
    except cel.CompileError as error:
        return str(error)
    return ""


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "lenientVersion": _lenient_version,
    "isMachineID": _is_machine_id,
    "celSyntaxMistake": _syntax_mistake,
}
