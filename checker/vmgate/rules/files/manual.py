"""What the rule files say about a rule, for people to read."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from vmgate import storage
from vmgate.kinds import resolve
from vmgate.releases import RELEASES, after
from vmgate.rules.evaluation.notation import item_paths, parse_path
from vmgate.rules.evaluation.variables import compiled, item_names
from vmgate.rules.files.examples import Example, as_yaml, examples_of
from vmgate.rules.files.loading import RuleFile, read_bytes
from vmgate.rules.files.verification import expressions
from vmgate.rules.model import Rule
from vmgate.spelling import series

Steps = tuple[str, ...]

_ROOTS: dict[str, Steps] = dict.fromkeys(("object", "old", "written", "previous"), ())
_ROOTS |= dict.fromkeys(("spec", "oldSpec"), ("spec",))
_ROOTS |= {"metadata": ("metadata",)}
_ROOTS |= dict.fromkeys(("labels", "oldLabels"), ("metadata", "labels"))
_ROOTS |= dict.fromkeys(("annotations", "oldAnnotations"), ("metadata", "annotations"))
_parsed = lru_cache(maxsize=32)(RuleFile)


def file_of(rule: Rule) -> RuleFile:
    # A bundled rule names its file from the root of the pack, a team's rule in full.
    path = os.path.join(os.path.dirname(storage.bundled("rules")), rule.file)
    return _parsed(path, read_bytes(path))


def first_examples(rule: Rule) -> list[Example]:
    """Gives one example that fails and one that passes, as far as the rule has them."""
    own = [example for example in examples_of(file_of(rule)) if example.rule == rule.id]
    return [e for fails in (True, False) for e in [e for e in own if e.fails == fails][:1]]


def example_files(example: Example) -> Iterator[tuple[str, str]]:
    """Gives each text that the example consists of, with its caption."""
    for name, text in (example.old_files or {}).items():
        is_same = example.files.get(name) == text
        if not is_same:
            yield (
                f"{name} in the base revision" + " (now removed)" * (name not in example.files),
                text,
            )
    for name, text in example.files.items():
        is_same = (example.old_files or {}).get(name) == text
        yield name + " (the same in the base revision)" * is_same, text
    if example.cluster:
        yield "objects in the cluster", as_yaml(*example.cluster)
    if example.config:
        yield ".vmgate.yaml", as_yaml(example.config)


def conditions(rule: Rule) -> list[str]:
    """Gives the conditions under which the rule runs, in a few words each."""
    words = []
    if rule.opt_in:
        words.append("opt-in")
    if rule.kinds and not rule.raised_by:
        words.append(series(["every kind" if kind == "*" else kind for kind in rule.kinds]))
    if len(rule.releases) < len(RELEASES):
        releases = rule.releases or rule.span
        first, last = releases[0], releases[-1]
        span = f"{first} to {last}" if after(last) else f"from {first}"
        words.append(f"target {first if first == last else span}")
    for feature in rule.features:
        names = feature.removeprefix("!").replace("|", " or ")
        words.append(f"{'without' if feature.startswith('!') else 'with'} {names}")
    if rule.exempt == "privileged":
        words.append("privileged users are exempt")
    return words


def one_line(prose: str) -> str:
    return re.sub(r"\s+", " ", prose)


def looking_at(rules: Iterable[Rule], group: str, kind: str, path: Steps) -> list[Rule]:
    """Gives the rules that name the field or one within it. `path` has no list indexes."""
    return [
        rule
        for rule in rules
        if any(name == "*" or resolve(name)[:2] == (group, kind) for name in rule.kinds)
        and any(named[: len(path)] == path for named in _named_fields(rule))
    ]


def _named_fields(rule: Rule) -> Iterator[Steps]:
    places = [_keys(parse_path(path)) for path in rule.at]
    yield from places
    starts = places if rule.field.startswith(".") else [()]
    yield from (start + _keys(parse_path(rule.field)) for start in starts)
    roots = {name: [steps] for name, steps in _ROOTS.items()} | {"self": places}
    for name in item_names(rule):
        roots[name] = list(map(_keys, item_paths(rule.at, name)))
    for _, source, variables in () if rule.raised_by else expressions(rule):
        for variable, *rest in compiled(source, variables).reads:
            yield from (root + _keys(rest) for root in roots.get(variable, ()))


def _keys(steps: Iterable[object]) -> Steps:
    return tuple(step for step in steps if isinstance(step, str) and step != "*")
