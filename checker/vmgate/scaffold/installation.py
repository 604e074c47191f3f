"""Finds where pre-commit and CI can install this vmgate from."""

import json
import os
import re
import subprocess
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname

from vmgate.errors import UsageError
from vmgate.scaffold.model import InstallSource


def find_source(url: str | None, rev: str | None) -> InstallSource:
    installed = _installed_from()
    if url is None:
        url, rev = installed.url, rev or installed.rev
    elif os.path.isdir(url):
        url, rev = os.path.abspath(url), rev or git_output(url, "rev-parse", "HEAD")
    # What follows gets committed, so a token in the URL must not.
    url = re.sub(r"^(https?://)[^/]*@", r"\1", url.removeprefix("git+"))
    if not f"{url}{rev}".isprintable():
        raise UsageError("--source and --rev must each be one line of text")
    return InstallSource(url, rev or "HEAD")


def _installed_from() -> InstallSource:
    """What pip recorded, if it installed vmgate from a Git URL or from a clone."""
    try:
        record = json.loads(metadata.distribution("vmgate").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return InstallSource()
    if "vcs_info" in record:
        return InstallSource(record["url"], record["vcs_info"]["commit_id"])
    if "dir_info" in record:
        clone = url2pathname(urlsplit(record["url"]).path)
        if os.path.exists(f"{clone}/.git") and (commit := git_output(clone, "rev-parse", "HEAD")):
            return InstallSource(git_output(clone, "remote", "get-url", "origin") or clone, commit)
    return InstallSource()


def git_output(folder: str, *arguments: str) -> str:
    """What Git prints; empty if it fails or is not installed."""
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.decode(errors="replace").strip()
