"""One source of an Application: its settings, where they are written, and its build variables."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from vmgate import fields
from vmgate.findings import Fault, Location, NotChecked
from vmgate.sources.factory import Declared, SourceFactory
from vmgate.sources.model import FileFault, Source
from vmgate.sources.recipes import Declaration
from vmgate.values import FieldPath, Object, dig

INVALID = "application-invalid"

# What Go's os.Expand takes for a variable. It drops a `${` that is never closed.
_VARIABLE = re.compile(r"\$(?:\{([^}]*)\}|([{*#$@!?0-9-]|\w+))", re.ASCII)
_REVISIONS = ("ARGOCD_APP_REVISION", "ARGOCD_APP_REVISION_SHORT", "ARGOCD_APP_REVISION_SHORT_8")


class Application(NamedTuple):
    """An Application, which may be one that an ApplicationSet generates."""

    declared: Declared
    value: Object
    at: FieldPath  # leads to it within the declared object
    name: str

    @property
    def what(self) -> str:
        return f'the Application "{self.name}"'

    def locate(self, *path: str | int) -> Location:
        return self.declared.manifest.origin.locate((*self.at, "spec", *path))

    def fault(self, cause: str, place: Location, help: str = "", rule: str = INVALID) -> FileFault:
        message = f"Argo CD cannot render {self.what}: {cause}"
        return FileFault(Fault(rule, (), message, help, stage="read"), place)


class ApplicationSource(NamedTuple):
    factory: SourceFactory
    application: Application
    place: FieldPath  # within the Application's spec
    settings: Object  # with those of the override files merged in
    overrides: tuple[str, ...]  # the `.argocd-source` files, in the order of merging
    whole: Source  # its folder, with the Application's unit and options

    @property
    def folder(self) -> str:
        return self.whole.path

    def declaration(self, tool: str) -> Declaration:
        application = self.application
        return application.declared.declaration(*application.at, "spec", *self.place, tool)

    def locate(self, *path: str | int) -> Location:
        for file in reversed(self.overrides):
            if dig(self.factory.value(file), *path) is not None:
                return self.factory.origin(file).locate(path)
        return self.application.locate(*self.place, *path)

    def fault(self, cause: str, at: FieldPath, help: str = "", rule: str = INVALID) -> FileFault:
        return self.application.fault(cause, self.locate(*at), help, rule)

    def not_followed(self, setting: str, why: str) -> NotChecked:
        return NotChecked(f"{setting} of {self.application.what}", why)

    def expand(self, text: str) -> str:
        """Fills in the build variables, and blanks any other. The commit stays a placeholder."""
        if "$" not in text:
            return text
        known, is_template = self._variables(), self._is_template()

        def value(found: re.Match[str]) -> str:
            name = found[2] or found[1]
            return known.get(name, found[0] if is_template and found[1] else "")

        return _VARIABLE.sub(value, text)

    def _variables(self) -> Mapping[str, str]:
        spec = fields.mapping(self.application.value, "spec")
        return {
            "$": "$",
            "ARGOCD_APP_NAME": self.application.name,
            "ARGOCD_APP_NAMESPACE": fields.text(spec, "destination", "namespace"),
            "ARGOCD_APP_PROJECT_NAME": fields.text(spec, "project") or "default",
            "ARGOCD_APP_SOURCE_PATH": fields.text(spec, *self.place, "path"),
            "ARGOCD_APP_SOURCE_REPO_URL": fields.text(spec, *self.place, "repoURL"),
            "ARGOCD_APP_SOURCE_TARGET_REVISION": fields.text(spec, *self.place, "targetRevision"),
            **{name: f"${{{name}}}" for name in _REVISIONS},
        }

    def _is_template(self) -> bool:
        """Whether something else seems to fill in `${NAME}` before Argo CD gets the Application."""
        own = self._variables().items()
        has_placeholder = any("${" in text for name, text in own if name not in _REVISIONS)
        return has_placeholder or self.application.declared.manifest.unit.deployer == "flux"


class Rendering(NamedTuple):
    """What one source comes to. Its faults count only if the Application concerns a Supervisor."""

    sources: list[Source]
    faults: list[FileFault]
    not_checked: list[NotChecked]
    passed_over: dict[str, str]
    folder: str | None = None  # None unless it is in this repo
