"""The workflow for GitHub Actions."""

import re
import textwrap

from vmgate.scaffold.model import InstallSource, ProposedFile, quoted

_WORKFLOW = """\
name: vmgate
on:
  pull_request:
  merge_group:
permissions:
  contents: read
  pull-requests: write # for the comment
# The run for an earlier commit must not overwrite the comment of a later one.
concurrency:
  group: vmgate-${{{{ github.ref }}}}
  cancel-in-progress: true
jobs:
  vmgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
{steps}"""
_CLONING_STEPS = """\
# Inside .git, vmgate's own examples are not among the files that get checked.
- name: Fetch vmgate
  env:
    VMGATE_REPO: {url}
    VMGATE_REV: {rev}
  run: |
    git clone --quiet -- "${{VMGATE_REPO:?set it to the Git URL of vmgate}}" .git/vmgate
    git -C .git/vmgate checkout --quiet "$VMGATE_REV"
- uses: ./.git/vmgate/hooks/github
"""
_INPUTS = """\
  with:
    changed: true
    comment: true
"""


def workflow(source: InstallSource) -> ProposedFile:
    if hosted := re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", source.url):
        steps = f"- uses: {quoted(f'{hosted[1]}/hooks/github@{source.rev}')}\n"
    else:
        url = quoted(source.url) if source.shared_url else "${{ vars.VMGATE_REPO }}"
        steps = _CLONING_STEPS.format(url=url, rev=quoted(source.rev))
    text = _WORKFLOW.format(steps=textwrap.indent(steps + _INPUTS, " " * 6))
    return ProposedFile(".github/workflows/vmgate.yml", text)
