"""Finds the mistakes in a rule file before it meets a manifest."""

from collections.abc import Iterator

from vmgate import cel
from vmgate.config.mistakes import mistakes
from vmgate.errors import UsageError
from vmgate.rules.evaluation.notation import Embedded, Pieces, item_paths, parse_path, parse_text
from vmgate.rules.evaluation.variables import (
    REBINDABLE,
    VARIABLES,
    compiled,
    inner_variables,
    item_names,
    outer_variables,
    screen,
)
from vmgate.rules.files.loading import RuleFile
from vmgate.rules.files.schema import FORMAT_VERSION, SCHEMA
from vmgate.rules.model import Rule
from vmgate.values import FieldPath


def verify(file: RuleFile) -> None:
    """Compiles every expression. A mistake raises a UsageError that names the file and line."""
    _verify_structure(file)
    for index, entry in enumerate(file.entries()):
        rule = Rule(**entry)
        if rule.raised_by:
            continue
        if not rule.kinds:
            raise file.mistake(("rules", index), f'the rule "{rule.id}" names no `kinds`')
        key: FieldPath = ("at",)
        try:
            _verify_names(rule)
            for key, source, variables in expressions(rule):  # noqa: B007 (names the place)
                _verify_bound(rule, compiled(source, variables))
        except (cel.CompileError, ValueError) as error:
            raise mistake_in(file, index, key, str(error)) from None


def mistake_in(file: RuleFile, index: int, key: FieldPath, message: str) -> UsageError:
    """Describes a mistake at a key of one rule."""
    rule_id = file.content["rules"][index]["id"]
    return file.mistake(place_of(file, index, key), f'in the rule "{rule_id}": {message}')


def place_of(file: RuleFile, index: int, key: FieldPath) -> FieldPath:
    """Gives the path in the file of a key of one rule. The key may come from `defaults`."""
    entry = file.content["rules"][index]
    is_own = key[0] in entry or key[0] not in file.content.get("defaults", {})
    return ("rules", index, *key) if is_own else ("defaults", *key)


def _verify_structure(file: RuleFile) -> None:
    version = file.content.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise file.mistake(("version",), f"format version {version} needs a newer vmgate")
    found = mistakes(file.content, SCHEMA, "the rule file", null_is_unset=False)
    # A misspelt key explains why another is missing.
    if mistake := min(found, key=lambda mistake: not mistake.on_key, default=None):
        raise file.mistake(mistake.path, mistake.message, on_key=mistake.on_key)


def _verify_names(rule: Rule) -> None:
    for name in (*item_names(rule), *rule.each, *rule.let):
        uses = inner_variables(rule).count(name) - (name in REBINDABLE)
        if not name.isidentifier() or uses > 1:
            raise ValueError(f"`{name}` cannot be the name of a new variable")


def _verify_bound(rule: Rule, program: cel.Program) -> None:
    """Paths of `at` may pass through different lists, as long as no expression reads those."""
    for name in item_names(rule):
        is_read = name in program.variables or f"{name}Index" in program.variables
        if is_read and len(item_paths(rule.at, name)) < len(rule.at):
            raise ValueError(f"`{name}` is used, so every path of `at` must bind it")


def expressions(rule: Rule) -> Iterator[tuple[FieldPath, str, tuple[str, ...]]]:
    """Gives the key, the text and the variables of every expression that the rule can run."""
    inner = inner_variables(rule)
    for key, source in _sources(rule):
        yield key, source, inner
    if rule.only:
        yield ("only",), rule.only, VARIABLES
    yield ("when",), screen(rule), outer_variables(rule)


def _sources(rule: Rule) -> Iterator[tuple[FieldPath, str]]:
    plain: dict[FieldPath, str] = {
        ("only",): rule.only,
        **{("each", name): source for name, source in rule.each.items()},
        **{("let", name): source for name, source in rule.let.items()},
        ("when",): rule.when,
        ("inside",): rule.inside,
        ("warnWhen",): rule.warn_when,
    }
    texts: dict[FieldPath, str] = {
        ("message",): rule.message,
        ("help",): rule.help,
        ("assumes",): rule.assumes,
        ("cause",): rule.cause,
        **{("denial", key): (rule.denial or {}).get(key, "") for key in ("path", "text")},
        **{("condition", key): text for key, text in (rule.condition or {}).items()},
    }
    paths: dict[FieldPath, str] = {("field",): rule.field}
    for path in rule.changed:
        yield ("changed",), "true"
        parse_path(path)
    for index, entry in enumerate(rule.related):
        plain |= {("related", index, key): entry.get(key, "") for key in ("object", "when")}
        texts["related", index, "label"] = entry["label"]
        paths["related", index, "field"] = entry["field"]
    if rule.fix:
        plain["fix", "when"] = rule.fix.get("when", "")
        for index, edit in enumerate(rule.fix["edits"]):
            plain["fix", "edits", index, "set"] = edit.get("set", "")
            paths["fix", "edits", index, "field"] = edit.get("field", "")
    yield from ((key, source) for key, source in plain.items() if source)
    for notation, parse in ((texts, parse_text), (paths, parse_path)):
        for key, text in notation.items():
            yield key, "true"  # so that a mistake in the notation is reported at this key
            yield from ((key, source) for source in _embedded(parse(text)))


def _embedded(pieces: Pieces) -> list[str]:
    return [piece.source for piece in pieces if isinstance(piece, Embedded)]
