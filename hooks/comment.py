"""Posts Markdown reports as one comment on a pull or merge request, and updates it in place.

Usage: comment.py github|gitlab KEY FINDINGS [PLAN]

The token comes from VMGATE_TOKEN, and every address from the variables of the job. This is no part
of the package, which never uses the network, and it runs even if the package failed to install.
"""

import itertools
import json
import os
import re
import sys
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import HTTPRedirectHandler, Request, build_opener

_TIMEOUT = 30  # seconds
_CUT = "\n\nThe rest is not shown, for length. The job has it all."


class Thread(NamedTuple):
    """The comments of one pull or merge request."""

    url: str
    url_of_one: str  # an id follows
    update_method: str
    author: tuple[str, str]  # where a comment names its author
    account: str | int  # what stands there if this job wrote it
    most_characters: int
    job_url: str
    run: int  # a later workflow run or pipeline has a higher number, and a retry keeps it


def github() -> Thread:
    repo = setting("GITHUB_REPOSITORY")
    issues = f"{setting('GITHUB_API_URL')}/repos/{repo}/issues"
    # The REST call for the current user refuses the token of a workflow or an app.
    answer, _ = call("POST", setting("GITHUB_GRAPHQL_URL"), query="query { viewer { login } }")
    return Thread(
        url=f"{issues}/{setting('PULL_REQUEST')}/comments",
        url_of_one=f"{issues}/comments",
        update_method="PATCH",
        author=("user", "login"),
        account=answer["data"]["viewer"]["login"],
        most_characters=65_536,
        job_url=f"{setting('GITHUB_SERVER_URL')}/{repo}/actions/runs/{setting('GITHUB_RUN_ID')}",
        run=int(setting("GITHUB_RUN_ID")),
    )


def gitlab() -> Thread:
    api = setting("CI_API_V4_URL")
    # For a fork, this is the project that has the merge request, and CI_PROJECT_ID is not.
    project = f"{api}/projects/{setting('CI_MERGE_REQUEST_PROJECT_ID')}"
    notes = f"{project}/merge_requests/{setting('CI_MERGE_REQUEST_IID')}/notes"
    user, _ = call("GET", f"{api}/user")
    return Thread(
        url=notes,
        url_of_one=notes,
        update_method="PUT",
        author=("author", "id"),
        account=user["id"],
        most_characters=1_000_000,
        job_url=setting("CI_JOB_URL"),
        run=int(setting("CI_PIPELINE_ID")),
    )


def post(thread: Thread, key: str, reports: list[str]) -> None:
    marker = f"<!-- vmgate {quote(key)} -->"
    header = f"{marker}\n<!-- run {thread.run} -->"
    footer = f"[Job]({thread.job_url}) for commit {setting('COMMIT')}"
    room = thread.most_characters - len(header) - len(footer) - 2 * (len(reports) + 1)
    body = "\n\n".join([header, *fitted(reports, room), footer])
    # Two first runs at once leave two comments, and neither may keep an old report.
    ours = [each for each in comments(thread) if is_ours(each, thread, marker)]
    if not ours:
        call("POST", thread.url, body=body)
    elif any(run_of(comment) > thread.run for comment in ours):
        print("The comment has the report of a later run, so it stays as it is.")
    else:
        for comment in ours:
            call(thread.update_method, f"{thread.url_of_one}/{comment['id']}", body=body)


def is_ours(comment: Any, thread: Thread, marker: str) -> bool:
    person, field = thread.author
    author = comment[person] or {}  # null for a deleted account
    return author.get(field) == thread.account and comment["body"].startswith(marker)


def run_of(comment: Any) -> int:
    found = re.match(r".*\n<!-- run (\d+) -->", comment["body"])
    return int(found[1]) if found else 0


def comments(thread: Thread) -> Iterator[Any]:
    for page in itertools.count(1):
        found, has_more = call("GET", f"{thread.url}?per_page=100&page={page}")
        yield from found
        if not has_more:
            return


def fitted(reports: list[str], room: int) -> list[str]:
    """Gives each report an equal share of the room, and what the others leave of theirs."""
    share = room // len(reports)
    needed = sum(min(len(report), share) for report in reports)
    return [shortened(report, room - needed + min(len(report), share)) for report in reports]


def shortened(report: str, room: int) -> str:
    """Cuts after a line, and closes the code block and the details that are open there."""
    if len(report) <= room:
        return report
    fence, details, end = "", 0, 0
    kept, closing = 0, _CUT
    for line in report.split("\n"):
        end += len(line)
        if fence:
            fence = "" if line == fence else fence
        elif opening := re.fullmatch("(`{3,})[^`]*", line):
            fence = opening[1]
        elif line.startswith("<"):
            details += line.count("<details") - line.count("</details>")
        ending = (fence and f"\n{fence}") + "\n\n</details>" * details + _CUT
        if end + len(ending) > room:
            break
        kept, closing = end, ending
        end += 1
    return report[:kept] + closing


def read_report(file: str, command: str) -> str:
    """A command that wrote nothing must not leave the report of an earlier commit standing."""
    text = Path(file).read_text(encoding="utf-8").strip() if os.path.isfile(file) else ""
    return text or f"### vmgate {command} could not run\n\nThe job's log says why."


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the token elsewhere, and turn a POST into a GET that succeeds."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


def call(method: str, url: str, **fields: str) -> tuple[Any, bool]:
    """Returns the answer, and whether it has a next page."""
    headers = {
        "Authorization": f"Bearer {setting('VMGATE_TOKEN')}",
        "Content-Type": "application/json",
    }
    data = json.dumps(fields).encode() if fields else None
    request = Request(url, data, headers, method=method)
    try:
        with build_opener(_NoRedirects).open(request, timeout=_TIMEOUT) as answer:
            return json.load(answer), 'rel="next"' in answer.headers.get("Link", "")
    except HTTPError as error:
        hint = "; the token may lack write permission" if error.code in (401, 403, 404) else ""
        sys.exit(f"{method} {url} gave HTTP {error.code}{hint}")
    except (OSError, HTTPException, ValueError) as error:
        sys.exit(f"{method} {url} failed: {error}")


def setting(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        sys.exit(f"{name} is not set")
    if not value.isprintable():  # the HTTP client would quote it in its complaint
        sys.exit(f"{name} is not one line of text")
    return value


def main(host: str, key: str, *files: str) -> None:
    reports = list(map(read_report, files, ("check", "plan")))
    try:
        post({"github": github, "gitlab": gitlab}[host](), key, reports)
    except (KeyError, TypeError):
        sys.exit("the API gave an answer of an unexpected form")


if __name__ == "__main__":
    main(*sys.argv[1:])
