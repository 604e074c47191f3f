"""A team's own rule files, beside the bundled ones."""

import zlib
from collections.abc import Mapping, Sequence

from vmgate import storage
from vmgate.errors import UsageError
from vmgate.findings import Fault
from vmgate.folders import named_files
from vmgate.rules.files.loading import RuleFile, bundled, read_bytes
from vmgate.rules.model import PackSchemas, Rule
from vmgate.values import Object

_PREFIX = "vmgate-"  # of a bundled rule whose id a team's rule had first


def with_team_rules(paths: Sequence[str], pack_schemas: PackSchemas) -> Mapping[str, Rule]:
    """Gives the bundled rules and a team's own, by id. `paths` are files or folders."""
    if not paths:
        return bundled()
    rules = dict(bundled())
    for file in dict.fromkeys(file for path in paths for file in named_files(path)):
        for entry in _entries(file, pack_schemas):
            rule = Rule(**entry)
            if other := rules.get(rule.id):
                if other is not bundled().get(rule.id) or rule.id in _reserved_ids():
                    taken = f"{other.file}:{other.line}"
                    raise UsageError(f'{file}:{rule.line}: the id "{rule.id}" is taken by {taken}')
                rules[_PREFIX + rule.id] = other._replace(id=_PREFIX + rule.id)
            if rule.raised_by:
                raise UsageError(f"{file}:{rule.line}: `raisedBy` is for bundled rules only")
            rules[rule.id] = rule
    return rules


def with_current_id(fault: Fault, rules: Mapping[str, Rule]) -> Fault:
    """Python raises a fault under the bundled id, which a team's rule may have taken."""
    is_renamed = not fault.is_evaluated and _PREFIX + fault.rule in rules
    return fault._replace(rule=_PREFIX + fault.rule) if is_renamed else fault


def _reserved_ids() -> list[str]:
    """No team's rule can be older than these. The list never grows, so that no rule file breaks."""
    from importlib.resources import files

    return files("vmgate.rules.files").joinpath("reserved_ids.txt").read_text("ascii").split()


def _entries(path: str, pack_schemas: PackSchemas) -> list[Object]:
    data = read_bytes(path)
    name = f"team-rules/{zlib.crc32(path.encode(errors='replace')) % 256:02x}"
    entries: list[Object] | None = storage.cache_get(name, (path, data))
    if entries is None:
        entries = _verified(RuleFile(path, data), pack_schemas)
        storage.cache_put(name, (path, data), entries)
    return entries


def _verified(file: RuleFile, pack_schemas: PackSchemas) -> list[Object]:
    from vmgate.rules.files.typos import schemas_by_kind, typos
    from vmgate.rules.files.unknown_names import unknown_names
    from vmgate.rules.files.verification import mistake_in, place_of, verify

    verify(file)
    entries = file.entries()
    for index, entry in enumerate(entries):
        rule = Rule(**entry)
        for key, message in typos(rule, pack_schemas):
            raise mistake_in(file, index, key, message)
        by_kind = schemas_by_kind(rule, pack_schemas)
        schemas = [schema for own in by_kind for schema in own] if all(by_kind) else []
        entry["unknown_names"] = [
            (*file.position(place_of(file, index, key)), f'in the rule "{rule.id}": {message}')
            for key, message in unknown_names(rule, schemas)
        ]
    return entries
