"""Fills in the variables that are known, and lists the fields that something else fills later."""

import re
from typing import Any, NamedTuple

from vmgate import documents, fields
from vmgate.findings import Fault
from vmgate.kinds import GROUPS
from vmgate.sources.model import Manifest, Source
from vmgate.sources.reading.envsubst import is_disabled, is_script, substitute
from vmgate.sources.reading.flux_files import encryption_faults
from vmgate.sources.reading.manifests import Written
from vmgate.sources.recipes import DeployerOptions, HelmRecipe, PostBuild, Variables
from vmgate.values import FieldPath, dig, drop, spell

# `{{ V1alpha1_FirstIP }}` and the like are VM Operator's own templates, meant as written.
_FOREIGN_MARK = re.compile(r"\{\{(?![^}]{0,200}V1alpha)|\{%|^ENC\[|<path:")
_BARE_VARIABLE = re.compile(r"\$[A-Z_][A-Z0-9_]*")
_TRIGGERS = ("$", "{{", "{%", "ENC[", "<path:")


class Scope(NamedTuple):
    """How variables and placeholders are treated in the manifests of one source."""

    variables: Variables
    has_marks: bool
    post_build: PostBuild | None  # None unless a Flux Kustomization applies it
    lacks_decryption: bool
    deployed: bool
    blank_is_unknown: bool  # ytt computes it, or a chart lacks the values for it


def scope_of(source: Source, text: str) -> Scope:
    options, recipe = source.options or DeployerOptions(), source.recipe
    from_flux = options.post_build and options.post_build.variables
    is_ytt = "#@" in text and bool(re.search(r"(?m)[:-] +#@ ", text))
    return Scope(
        {**dict(source.settings.variables), **_known_first(from_flux or {}, source)},
        has_marks=any(trigger in text for trigger in _TRIGGERS),
        post_build=options.post_build,
        lacks_decryption=options.lacks_decryption,
        deployed=bool(source.unit.deployer),
        blank_is_unknown=is_ytt or (isinstance(recipe, HelmRecipe) and recipe.partial),
    )


def filled(manifest: Manifest, scope: Scope) -> Manifest:
    if not scope.has_marks and not scope.blank_is_unknown:
        return manifest
    if dig(manifest.value, "sops", "mac"):
        faults = encryption_faults(manifest.value) if scope.lacks_decryption else ()
        manifest = manifest._replace(
            value=drop(manifest.value, ("sops",)), faults=(*manifest.faults, *faults)
        )
    if scope.post_build and scope.post_build.variables is not None:
        from vmgate.sources.reading.post_build import substituted

        manifest = substituted(manifest, scope.variables, scope.post_build)
    filler = _Filler(scope, manifest)
    return manifest._replace(
        value=filler.visit(manifest.value, ()),
        placeholders=tuple(dict.fromkeys([*manifest.placeholders, *filler.unknown])),
        faults=(*manifest.faults, *filler.faults),
    )


def _known_first(from_flux: Variables, source: Source) -> Variables:
    """Flux's values win, but the config may supply one that Flux keeps in a Secret."""
    configured = dict(source.settings.variables)
    return {name: configured.get(name) if v is None else v for name, v in from_flux.items()}


class _Filler:
    """Fills in the config's variables where Flux does not substitute, and finds other marks."""

    def __init__(self, scope: Scope, manifest: Manifest) -> None:
        value, flux = manifest.value, scope.post_build
        self.scope = scope
        self.origin = manifest.origin
        self.substitutes = not (flux and flux.variables is not None) and not is_disabled(value)
        self.is_ours = fields.text(value, "apiVersion").startswith(GROUPS)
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
        is_open = False
        if "${" in key and self.substitutes:
            key, is_open = self._filled(key, (*path, key))
        if is_open or _FOREIGN_MARK.search(key):
            self.unknown += [path, (*path, key)] if path else [(key,)]
        return key

    def _text(self, text: str, path: FieldPath) -> Any:
        for_guest = is_script(text, path)
        if text.startswith("ENC[") or (not for_guest and self._is_foreign(text)):
            self.unknown.append(path)
            return text
        if not self.substitutes or for_guest:
            return text  # the guest's shell will expand these
        result, is_open = self._filled(text, path)
        if is_open:
            self.unknown.append(path)
        if result == text:
            return text
        if isinstance(text, documents.Unquoted):
            return documents.Unquoted(result)
        return result if "${" in result or self._is_quoted(text, path) else _retyped(result)

    def _filled(self, text: str, path: FieldPath) -> tuple[str, bool]:
        """Also says whether something may still fill in a part of it."""
        variables, flux = self.scope.variables, self.scope.post_build
        result, left = substitute(text, variables, defaults=flux is None)
        if flux is None:
            return result, bool(left)
        is_sent = flux.is_exact and not any(name in variables for name in left)
        if left and is_sent and self.is_ours:
            message = f"Flux has no variables here, so it sends {spell(path)} as it is written"
            self.faults.append(
                Fault("flux-variable-not-substituted", path, message, stage="advice")
            )
        return result if variables else text, bool(left) and not is_sent

    def _is_quoted(self, text: str, path: FieldPath) -> bool:
        origin = self.origin
        if isinstance(origin, Written):
            return documents.scalar_text(origin.stream, origin.document, origin.at + path) is None
        # A build writes quotes only where YAML needs them.
        return path[0] == "metadata" or bool(re.search(r": | #|^[^\w$]", text))

    def _is_foreign(self, text: str) -> bool:
        is_bare = not self.scope.deployed and _BARE_VARIABLE.fullmatch(text)
        return bool(is_bare or _FOREIGN_MARK.search(text))


def _retyped(text: str) -> Any:
    """What the text means where it stands without quotes."""
    stream = documents.read_text(f"value: {text}", "")
    if stream.problems or len(stream.documents) != 1:
        return text
    return fields.mapping(stream.documents[0].value).get("value", text)
