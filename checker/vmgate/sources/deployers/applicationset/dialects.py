"""The two ways in which an ApplicationSet fills in its templates."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from vmgate import fields
from vmgate.golang.template_functions import FUNCTIONS, on_strings
from vmgate.golang.template_values import ExecutionError, Partial, Unevaluated, Unresolved, printed
from vmgate.golang.templates import Executor
from vmgate.values import FieldPath, Object

MARK = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_OPTIONS = [f"missingkey={word}" for word in ("default", "invalid", "zero", "error")]


class GenerationError(Exception):
    """Why the set generates nothing, and the field of the set that is the cause."""

    def __init__(self, at: FieldPath, cause: str, remedy: str = "") -> None:
        super().__init__(cause)
        self.at = at
        self.cause = cause
        self.remedy = remedy


class Dialect:
    """Without `goTemplate`, parameters are flat, and a mark that names none stays as written."""

    def __init__(self, spec: Object) -> None:
        self.is_go = spec.get("goTemplate") is True
        self.unevaluated: list[str] = []
        self._options = fields.texts(spec, "goTemplateOptions")

    def rendered(self, template: Any, parameters: Object, at: FieldPath) -> Any:
        if isinstance(template, dict):
            return {
                self.rendered(key, parameters, at): self.rendered(item, parameters, (*at, key))
                for key, item in template.items()
            }
        if isinstance(template, list):
            return [self.rendered(item, parameters, (*at, i)) for i, item in enumerate(template)]
        if not isinstance(template, str) or "{{" not in template:
            return template
        try:
            return self._text(template, parameters, self._missing_key())
        except ExecutionError as error:
            raise GenerationError(
                at, f"its template {error}", _remedy(template, parameters)
            ) from None

    def rendered_if_complete(self, text: str, parameters: Object) -> str:
        """Leaves the text for a later step if it reads a parameter that is not among these."""
        try:
            return self._text(text, parameters, "error")
        except ExecutionError:
            return text

    def _missing_key(self) -> str:
        for at, option in enumerate(self._options if self.is_go else ()):
            if option not in _OPTIONS:
                remedy = f"use one of {', '.join(_OPTIONS)}"
                raise GenerationError(
                    ("spec", "goTemplateOptions", at), "Go has no such option", remedy
                )
        return self._options[-1].partition("=")[2] if self._options else "default"

    def _text(self, text: str, parameters: Object, missing_key: str) -> str:
        if self.is_go:
            return Executor(_FUNCTIONS, missing_key, self.unevaluated).render(text, parameters)
        if MARK.search(text) and "{{" in MARK.sub("", text):
            raise ExecutionError("has a `{{` that is never closed")
        is_whole = True

        def fill(mark: re.Match[str]) -> str:
            nonlocal is_whole
            name = mark[1].strip()
            value = parameters.get(name)
            may_exist = isinstance(parameters, Partial) and not is_go_syntax(name)
            is_whole &= not (isinstance(value, Unresolved) or (value is None and may_exist))
            return value if isinstance(value, str) else mark[0]

        filled = MARK.sub(fill, text)
        return filled if is_whole else Unresolved(filled)


def is_go_syntax(inside_mark: str) -> bool:
    return re.search(r"(?:^|[\s(])\.|\|", inside_mark) is not None


def _remedy(template: str, parameters: Object) -> str:
    for name in (mark.strip() for mark in MARK.findall(template)):
        if re.fullmatch(r"[\w.]+", name) and name.partition(".")[0] in parameters:
            return f"with `goTemplate: true`, a parameter starts with a dot: `{{{{ .{name} }}}}`"
    return ""


def flattened(parameters: Object) -> dict[str, str]:
    """Gives every scalar as text, under the steps that lead to it, joined by dots."""

    def leaves(name: str, value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from leaves(f"{name}.{key}", item)
        else:
            yield name, value if isinstance(value, str) else printed(value)

    return dict(leaf for name, value in parameters.items() for leaf in leaves(name, value))


def normalized(name: str) -> str:
    return re.sub(r"[^a-z0-9.-]", "-", name.lower())[:253].strip("-.")


def _to_yaml(value: Any) -> str:
    """Gives a text of the same meaning as Go's, though it may quote or fold otherwise."""
    plain = yaml.safe_load(FUNCTIONS["toJson"](value))
    return yaml.safe_dump(plain, allow_unicode=True).removesuffix("...\n").removesuffix("\n")


def _unevaluated(name: str) -> Any:
    def function(*_: Any) -> None:
        raise Unevaluated(f"the function `{name}`")

    return function


_FUNCTIONS = {
    **FUNCTIONS,
    **{name: _unevaluated(name) for name in ("fromYaml", "fromYamlArray", "slugify")},
    "normalize": on_strings(normalized),
    "toYaml": _to_yaml,
}
