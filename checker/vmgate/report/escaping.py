"""Keeps text from a manifest from acting on a terminal, a CI runner or a parser.

A runner also obeys a line that starts with `::`, so no format starts a line with such text.
"""

import re

from vmgate.fields import with_masked_logins

# GitHub, Azure Pipelines and TeamCity take these for a command anywhere in a line.
_COMMAND = r"(?i)(##(?:vso|teamcity)?)\["
_JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'


def visible(text: str) -> str:
    """One printable line: controls, bidi marks and lone surrogates are spelt out as escapes."""
    text = with_masked_logins(text)
    if not text.isprintable():
        text = "".join(map(visible_character, text))
    return re.sub(_COMMAND, r"\1\\[", text) if "##" in text else text


def opens_command(line: str, index: int) -> bool:
    """Whether the character at `index` is the bracket of a CI runner's command."""
    before = line[max(index - len("##teamcity"), 0) : index + 1]
    return line[index] == "[" and bool(re.search(f"{_COMMAND}$", before))


def visible_character(character: str) -> str:
    return character if character.isprintable() else character.encode("unicode_escape").decode()


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def inert_json(text: str) -> str:
    """The same JSON value without logins, spelt so that a CI runner finds no command in it."""
    if with_masked_logins(text) != text:
        text = re.sub(_JSON_STRING, lambda string: with_masked_logins(string[0]), text)
    return re.sub(_COMMAND, r"\1\\u005b", text) if "##" in text else text
