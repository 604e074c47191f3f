"""The schemas for yaml-language-server, and the settings that give them to it in VS Code."""

import json
import os
import textwrap
from collections.abc import Mapping

from vmgate.config.model import CONFIG_NAMES
from vmgate.scaffold.model import ProposedFile, read

# The files that each schema is for. A file that is given one loses the schema that the editor
# would have found for it, so those with a well-known schema of their own are left out.
SCHEMAS = {
    "config": list(CONFIG_NAMES),
    "manifests": [
        *("*.yaml", "*.yml"),
        *("!.*.yaml", "!.*.yml", "!.github/**", "!.gitlab/**"),
        *("!kustomization.yaml", "!kustomization.yml", "!Chart.yaml"),
    ],
}

_SETTINGS = ".vscode/settings.json"
_IGNORED = """\
# Each clone gets these from `vmgate init`. If the settings were committed, an Argo CD Application
# that recurses from the root of the repo would fail on them.
/settings.json
/vmgate-*.schema
"""
_KEY = '"yaml.schemas"'


def files(root: str, schemas: Mapping[str, str]) -> list[ProposedFile]:
    entries = {_path(name): f'"./{_path(name)}": {json.dumps(SCHEMAS[name])}' for name in schemas}
    inner = textwrap.indent(",\n".join(entries.values()), "  ")
    setting = f"{_KEY}: {{\n{inner}\n}}"
    if _KEY in read(os.path.join(root, _SETTINGS)):
        # A second key of that name would replace the first.
        additions = [(path, f"{entry}, // inside {_KEY}\n") for path, entry in entries.items()]
    else:
        additions = [(_KEY, f"{setting},\n")]
    content = f"{{\n{textwrap.indent(setting, '  ')}\n}}\n"
    proposals = [ProposedFile(_path(name), text) for name, text in schemas.items()]
    if not os.path.lexists(os.path.join(root, _SETTINGS)):
        proposals.append(ProposedFile(".vscode/.gitignore", _IGNORED, (("vmgate", _IGNORED),)))
    return [*proposals, ProposedFile(_SETTINGS, content, tuple(additions))]


def advice(root: str, schemas: Mapping[str, str]) -> list[str]:
    return [
        f"{_path(name)} is of another target or version: delete it and run `vmgate init` again"
        for name, text in schemas.items()
        if read(os.path.join(root, _path(name))) != text
    ]


def _path(name: str) -> str:
    """With this extension, neither a deployer nor vmgate takes the file for a manifest."""
    return f".vscode/vmgate-{name}.schema"
