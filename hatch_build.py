"""Puts the bundled folders into a wheel, with what is derived from them.

With the schemas and the compiled CEL prebuilt, even the first run after an install imports neither
a YAML parser nor the CEL parser. An editable install derives them into the user's cache instead.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = ("crds", "hooks", "policies", "rules")


class PrebuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        root = Path(self.root)
        sys.path.insert(0, str(root / "checker"))
        for name, data in derived_data().items():
            text = json.dumps(data, separators=(",", ":"))
            Path(self.scratch.name, f"{name}.json").write_text(text, encoding="ascii")
        included = build_data["force_include"]
        included[self.scratch.name] = "vmgate/prebuilt"
        for folder in BUNDLED:
            for file in (root / folder).rglob("*"):
                if file.is_file() and file.suffix not in (".py", ".pyc"):
                    included[str(file)] = f"vmgate/bundled/{file.relative_to(root).as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def derived_data() -> dict[str, Any]:
    from vmgate import cel, releases
    from vmgate.apiserver.crds import catalog
    from vmgate.rules import Rule
    from vmgate.rules.evaluation.variables import compiled
    from vmgate.rules.files.loading import bundled_entries
    from vmgate.rules.files.verification import expressions

    schemas = catalog.prebuild()
    rules = bundled_entries()
    for entry in rules:
        for _, source, variables in expressions(Rule(**entry)):
            compiled(source, variables)
    return {**schemas, "releases": releases.read_entries(), "rules": rules, "cel": cel.export()}
