"""What the parts of `vmgate init` share."""

import json
import os
from typing import NamedTuple


class InstallSource(NamedTuple):
    """Where pre-commit and CI get vmgate. `url` is empty if that is not known."""

    url: str = ""
    rev: str = "HEAD"

    @property
    def shared_url(self) -> str:
        """The URL, if another machine can use it."""
        return "" if self.url.startswith("file:") or os.path.isabs(self.url) else self.url


class ProposedFile(NamedTuple):
    path: str  # from the root
    content: str
    additions: tuple[tuple[str, str], ...] = ()  # if the file exists and lacks this, add that

    def missing_from(self, text: str) -> str:
        return "".join(lines for sign, lines in self.additions if sign not in text)


def read(path: str) -> str:
    """Returns the text of a regular file, and an empty text for anything else."""
    try:
        if os.path.isfile(path):
            with open(path, encoding="utf-8", errors="replace") as file:
                return file.read()
    except OSError:
        pass
    return ""


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
