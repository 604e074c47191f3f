"""Fills in the variables that are known, and lists the fields that something else fills later."""

import re
from typing import Any, NamedTuple

from vmgate import documents, fields
from vmgate.findings import Fault
from vmgate.sources.deployers.options import flux_says
from vmgate.sources.model import Manifest, Source
from vmgate.sources.reading.envsubst import substitute
from vmgate.sources.reading.manifests import Written
from vmgate.sources.recipes import HelmRecipe, PostBuild, Variables
from vmgate.values import FieldPath, dig, drop

# `{{ V1alpha1_FirstIP }}` and the like are VM Operator's own templates, meant as written.
_FOREIGN_MARK = re.compile(r"\{\{(?![^}]{0,200}V1alpha)|\{%|^ENC\[|<path:")
_BARE_VARIABLE = re.compile(r"\$[A-Z_][A-Z0-9_]*")
_TRIGGERS = ("$", "{{", "{%", "ENC[", "<path:")
_SCRIPT_FIELDS = {"runcmd", "write_files", "guiRunOnce", "scriptText"}
_SHELL_NAMES = {"HOME", "HOSTNAME", "PATH", "PWD", "SHELL", "UID", "USER"}


class Scope(NamedTuple):
    """How variables and placeholders are treated in the manifests of one source."""

    variables: Variables
    has_marks: bool
    by_flux: bool  # Flux substitutes in it
    more_variables: bool  # Flux has some that are not in the repo
    deployed: bool
    blank_is_unknown: bool  # ytt computes it, or a chart lacks the values for it


def scope_of(source: Source, text: str) -> Scope:
    options = (source.options and source.options.post_build) or PostBuild()
    recipe = source.recipe
    is_ytt = "#@" in text and bool(re.search(r"(?m)[:-] +#@ ", text))
    return Scope(
        {**dict(source.settings.variables), **_known_first(options.variables or {}, source)},
        has_marks=any(trigger in text for trigger in _TRIGGERS),
        by_flux=options.variables is not None,
        more_variables=options.has_more,
        deployed=bool(source.unit.deployer),
        blank_is_unknown=is_ytt or (isinstance(recipe, HelmRecipe) and recipe.partial),
    )


def filled(manifest: Manifest, scope: Scope) -> Manifest:
    if not scope.has_marks and not scope.blank_is_unknown:
        return manifest
    value = manifest.value
    if dig(value, "sops", "mac"):
        value = drop(value, ("sops",))
    filler = _Filler(scope, manifest)
    return manifest._replace(
        value=filler.visit(value, ()),
        placeholders=tuple(dict.fromkeys(filler.unknown)),
        faults=(*manifest.faults, *filler.faults),
    )


def _known_first(from_flux: Variables, source: Source) -> Variables:
    """Flux's values win, but the config may supply one that Flux keeps in a Secret."""
    configured = dict(source.settings.variables)
    return {name: configured.get(name) if v is None else v for name, v in from_flux.items()}


class _Filler:
    def __init__(self, scope: Scope, manifest: Manifest) -> None:
        value = manifest.value
        self.scope = scope
        self.origin = manifest.origin
        self.substitutes = flux_says(value, "substitute") != "disabled"
        self.holds_data = value.get("kind") in ("Secret", "ConfigMap")
        self.unknown: list[FieldPath] = []
        self.faults: list[Fault] = []

    def visit(self, value: Any, path: FieldPath) -> Any:
        if isinstance(value, dict):
            new = {}
            for key, item in value.items():
                name = self._key(key, path)
                new[name] = self.visit(item, (*path, name))
            same = all(key in new and new[key] is item for key, item in value.items())
            return value if same else new
        if isinstance(value, list):
            items = [self.visit(item, (*path, index)) for index, item in enumerate(value)]
            return value if all(a is b for a, b in zip(items, value, strict=True)) else items
        if value in (None, "") and self.scope.blank_is_unknown:
            self.unknown.append(path)
            return ""
        if isinstance(value, str) and ("$" in value or _FOREIGN_MARK.search(value)):
            return self._text(value, path)
        return value

    def _key(self, key: str, path: FieldPath) -> str:
        left: list[str] = []
        if "${" in key and self.substitutes:
            key, left = substitute(key, self.scope.variables)
        if left or _FOREIGN_MARK.search(key):
            self.unknown += [path, (*path, key)] if path else [(key,)]
        return key

    def _text(self, text: str, path: FieldPath) -> Any:
        scope = self.scope
        is_script = "\n" in text or not _SCRIPT_FIELDS.isdisjoint(path)
        if text.startswith("ENC[") or (not is_script and self._is_foreign(text)):
            self.unknown.append(path)
            return text
        if not self.substitutes or (is_script and not scope.by_flux):
            return text  # the guest's shell will expand these
        result, left = substitute(
            text, scope.variables, defaults=is_script or not scope.more_variables
        )
        if left and is_script:
            self._warn_of_blanks(text, path, [name for name in left if name not in scope.variables])
        elif left:
            self.unknown.append(path)
        if result == text:
            return text
        if isinstance(text, documents.Unquoted):
            return documents.Unquoted(result)
        return result if left or is_script or self._is_quoted(text, path) else _retyped(result)

    def _is_quoted(self, text: str, path: FieldPath) -> bool:
        origin = self.origin
        if isinstance(origin, Written) and not self.scope.by_flux:
            return documents.scalar_text(origin.stream, origin.document, origin.at + path) is None
        # A build writes quotes only where YAML needs them, and Flux substitutes after its build.
        return path[0] == "metadata" or bool(re.search(r": | #|^[^\w$]", text))

    def _is_foreign(self, text: str) -> bool:
        is_bare = not self.scope.deployed and _BARE_VARIABLE.fullmatch(text)
        return bool(is_bare or _FOREIGN_MARK.search(text))

    def _warn_of_blanks(self, script: str, path: FieldPath, names: list[str]) -> None:
        is_user_data = "user-data" in path or script.startswith(("#cloud-config", "## template"))
        if "bootstrap" not in path and not (self.holds_data and is_user_data):
            return
        if self.scope.more_variables:  # any other name may be one that Flux does know
            own = _SHELL_NAMES.union(*re.findall(r"\b(\w++)=|\bfor (\w++) in ", script))
            names = [name for name in names if name in own]
        if names:
            listed = ", ".join(f"${{{name}}}" for name in list(dict.fromkeys(names))[:5])
            message = (
                f"Flux has no value for {listed} in this script: "
                "it leaves a blank there, or from kustomize-controller 1.9 on it fails"
            )
            self.faults.append(Fault("script-variable-blanked", path, message, stage="advice"))


def _retyped(text: str) -> Any:
    """What the text means where it stands without quotes."""
    stream = documents.read_text(f"value: {text}", "")
    if stream.problems or len(stream.documents) != 1:
        return text
    return fields.mapping(stream.documents[0].value).get("value", text)
