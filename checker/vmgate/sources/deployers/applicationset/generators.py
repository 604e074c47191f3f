"""The parameters that each generator of an ApplicationSet gives, one mapping an Application.

A `Partial` mapping stands for any number of them, with keys that are not known offline.
"""

from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.documents import Stream
from vmgate.golang.names import is_qualified_name
from vmgate.golang.template_values import Partial, StringMap, Unresolved, from_json, printed
from vmgate.sources.deployers.applicationset import git
from vmgate.sources.deployers.applicationset.dialects import (
    Dialect,
    GenerationError,
    flattened,
    normalized,
)
from vmgate.sources.factory import SourceFactory
from vmgate.sources.tree.files import under
from vmgate.sources.tree.revisions import revision_of
from vmgate.values import FieldPath, Object, merge

_LOCAL_CLUSTER = {"name": "in-cluster", "server": "https://kubernetes.default.svc"}
_CLUSTER_LABEL = {"argocd.argoproj.io/secret-type": "cluster"}
_TAKES_VALUES = {"In": True, "NotIn": True, "Exists": False, "DoesNotExist": False}
_MOST_APPLICATIONS = 20_000


def kinds_of(generator: Any) -> list[str]:
    settings = fields.mapping(generator)
    return [key for key in settings if key != "selector" and settings[key] is not None]


class Generators:
    def __init__(self, factory: SourceFactory, roots: list[str], dialect: Dialect) -> None:
        self._factory = factory
        self._roots = roots
        self._dialect = dialect
        self.reasons: list[str] = []  # why some parameters are not known

    def parameters(self, generator: Object, kind: str, at: FieldPath) -> list[Object]:
        produce = {
            "clusters": self._clusters,
            "git": self._git,
            "list": self._list,
            "matrix": self._matrix,
            "merge": self._merge,
        }.get(kind)
        terms = _terms(fields.mapping(generator, "selector"), (*at, "selector"))
        settings, at = fields.mapping(generator, kind), (*at, kind)
        if produce is None:
            why = f"the parameters of its {kind} generator are not known offline"
            found = [self._with_values(self._unknown(why), settings, at)]
        else:
            found = produce(settings, at)
        return [
            each
            for each in found
            if not terms or _selects(terms, flattened(each), is_partial=isinstance(each, Partial))
        ]

    def _unknown(self, reason: str) -> Object:
        self.reasons.append(reason)
        return Partial()

    def _list(self, settings: Object, at: FieldPath) -> list[Object]:
        found = [
            self._element(element, (*at, "elements", number))
            for number, element in enumerate(fields.items(settings, "elements"))
        ]
        text = fields.text(settings, "elementsYaml")
        if _is_open(text):
            return [*found, self._unknown("its elementsYaml is not known")]
        more = _mappings(self._factory.inline(text), lone=False)
        if more is None:
            raise GenerationError(
                (*at, "elementsYaml"), "its elementsYaml is no YAML list of mappings"
            )
        return found + more

    def _element(self, element: Any, at: FieldPath) -> Object:
        if not isinstance(element, dict):
            raise GenerationError(at, "an element of its list is no mapping")
        if self._dialect.is_go:
            return dict(from_json(element))
        entries: dict[FieldPath, Any] = {(key,): item for key, item in element.items()}
        if ("values",) in entries:
            if not isinstance(values := entries.pop(("values",)), dict):
                raise GenerationError((*at, "values"), "the `values` of an element is no mapping")
            entries |= {("values", key): item for key, item in values.items()}
        for path, item in entries.items():
            if not isinstance(item, str):
                cause = f'"{path[-1]}" is no string, which a list element needs without goTemplate'
                raise GenerationError(
                    (*at, *path), cause, "quote the value, or set `goTemplate: true`"
                )
        return {".".join(map(str, path)): item for path, item in entries.items()}

    def _git(self, settings: Object, at: FieldPath) -> list[Object]:
        entries = fields.items(settings, "directories") or fields.items(settings, "files")
        if not entries:
            raise GenerationError(at, "its Git generator has neither `directories` nor `files`")
        patterns = [fields.text(entry, "path") for entry in entries]
        if not self._factory.is_this_repo(fields.text(settings, "repoURL")):
            self.reasons.append("its Git generator reads another repo")
            return []
        if any("{" in pattern or pattern.startswith(":") for pattern in patterns):
            return [self._unknown("vmgate cannot evaluate a path of its Git generator")]
        revision, clone = fields.text(settings, "revision"), self._factory.tree.revisions
        top = "" if clone.is_this_tree(revision) else clone.open(revision)
        if top is None:
            self.reasons.append(f"its Git generator reads {revision}; the checked tree stood in")
        for root in self._roots:
            if found := list(self._in_tree(fields.joined(top or "", root), settings, at)):
                return [self._with_values(each, settings, at) for each in found]
        self.reasons.append("its Git generator matches nothing in this repo")
        return []

    def _in_tree(self, root: str, settings: Object, at: FieldPath) -> Iterator[Object]:
        factory, is_go = self._factory, self._dialect.is_go
        listed = factory.tree.revisions.paths if revision_of(root) else factory.tree.paths
        paths = [path[len(root) + bool(root) :] for path in under(listed, root)]
        prefix = fields.text(settings, "pathParamPrefix")
        if entries := fields.items(settings, "directories"):
            for folder in git.folders(paths, entries):
                yield git.path_parameters(folder, "", prefix, is_go=is_go)
            return
        new_globbing = factory.config.argocd.get("newGitFileGlobbing") is True
        for path in git.files(paths, fields.items(settings, "files"), new_globbing=new_globbing):
            contents = _mappings(factory.stream(fields.joined(root, path)), lone=True)
            if contents is None:
                cause = f"its Git generator reads {path}, which is no mapping or list of mappings"
                raise GenerationError((*at, "files"), cause, "mend the file, or narrow the path")
            folder, _, name = path.rpartition("/")
            place = git.path_parameters(folder, name, prefix, is_go=is_go)
            yield from ((each if is_go else flattened(each)) | place for each in contents)

    def _clusters(self, settings: Object, at: FieldPath) -> list[Object]:
        terms = _terms(fields.mapping(settings, "selector"), (*at, "selector"))
        listed = self._factory.config.argocd.get("clusters")
        if listed is None:
            why = "its clusters are not known; list them under `argocd.clusters` in the config"
            return [self._with_values(self._unknown(why), settings, at)]
        found = [
            self._cluster(cluster, labels)
            for cluster in listed
            if _selects(terms, labels := fields.mapping(cluster, "labels") | _CLUSTER_LABEL)
        ]
        if not terms and all(cluster["server"] != _LOCAL_CLUSTER["server"] for cluster in listed):
            found.append({**_LOCAL_CLUSTER, "nameNormalized": "in-cluster", "project": ""})
        found = [self._with_values(each, settings, at) for each in found]
        return [{"clusters": found}] if settings.get("flatList") else found

    def _cluster(self, cluster: Object, labels: Object) -> Object:
        metadata = {"labels": labels, "annotations": fields.mapping(cluster, "annotations")}
        parameters = {
            **{key: fields.text(cluster, key) for key in ("name", "server", "project")},
            "nameNormalized": normalized(cluster["name"]),
            "metadata": {key: StringMap(each) for key, each in metadata.items() if each},
        }
        return parameters if self._dialect.is_go else flattened(parameters)

    def _with_values(self, parameters: Object, settings: Object, at: FieldPath) -> Object:
        written = fields.mapping(settings, "values")
        values = {
            key: self._dialect.rendered(text, parameters, (*at, "values", key))
            for key, text in written.items()
        }
        nested = {"values": StringMap(values)} if values else {}
        return _like(
            parameters | (nested if self._dialect.is_go else flattened(nested)), parameters
        )

    def _matrix(self, settings: Object, at: FieldPath) -> list[Object]:
        pair, at = fields.items(settings, "generators"), (*at, "generators")
        if len(pair) != 2:
            raise GenerationError(at, f"a matrix takes two generators, and this has {len(pair)}")
        found: list[Object] = []
        for first in self._child(pair[0], (*at, 0)):
            for second in self._child(self._interpolated(pair[1], first, (*at, 1)), (*at, 1)):
                found.append(self._combined(first, second, at))
            if len(found) > _MOST_APPLICATIONS:
                return [self._unknown(f"its matrix gives over {_MOST_APPLICATIONS} Applications")]
        return found

    def _interpolated(self, generator: Any, parameters: Object, at: FieldPath) -> Object:
        """The second generator of a matrix can read the parameters of the first."""
        dialect, result = self._dialect, dict(fields.mapping(generator))
        for kind in kinds_of(generator) if parameters or isinstance(parameters, Partial) else ():
            settings = dict(fields.mapping(generator, kind))
            values = fields.mapping(settings.pop("values", None))
            result[kind] = dialect.rendered(settings, parameters, (*at, kind))
            result[kind]["values"] = {
                key: dialect.rendered_if_complete(fields.as_text(text), dict(parameters))
                for key, text in values.items()
            }
            if isinstance(parameters, Partial) and any("{{" in str(v) for v in values.values()):
                result[kind]["values"] = {}  # they may read either side, so they stay unknown
        return result

    def _combined(self, first: Object, second: Object, at: FieldPath) -> Object:
        if self._dialect.is_go:
            return _like(merge(second, first), first, second)
        flat, other = ({k: _as_text(v) for k, v in each.items()} for each in (first, second))
        for key in (key for key in flat if other.get(key, flat[key]) != flat[key]):
            if not (isinstance(flat[key], Unresolved) or isinstance(other[key], Unresolved)):
                cause = f'both generators of its matrix set "{key}", to different values'
                raise GenerationError(
                    at, cause, "rename one, or give a Git generator a `pathParamPrefix`"
                )
        return _like(flat | other, first, second)

    def _merge(self, settings: Object, at: FieldPath) -> list[Object]:
        children, keys = fields.items(settings, "generators"), fields.texts(settings, "mergeKeys")
        if len(children) < 2 or not keys:
            raise GenerationError(at, "a merge takes two or more generators, and `mergeKeys`")
        places = [(*at, "generators", number) for number in range(len(children))]
        base, *overrides = map(self._child, children, places)
        if any(isinstance(each, Partial) for found in (base, *overrides) for each in found):
            # Any parameter but a merge key may be overridden.
            return [Partial({key: each[key] for key in keys if key in each}) for each in base]
        merged = _by_keys(base, keys, places[0])
        for found, place in zip(overrides, places[1:], strict=True):
            for key, override in _by_keys(found, keys, place).items():
                if key in merged:
                    merged[key] = merge(merged[key], override)
        return list(merged.values())

    def _child(self, generator: Any, at: FieldPath) -> list[Object]:
        if len(kinds := kinds_of(generator)) != 1:
            raise GenerationError(
                at, "an entry of a matrix or a merge must hold exactly one generator"
            )
        return self.parameters(generator, kinds[0], at)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else printed(value)


def _like(parameters: Object, *origins: Object) -> Object:
    return Partial(parameters) if any(isinstance(o, Partial) for o in origins) else parameters


def _by_keys(found: list[Object], keys: list[str], at: FieldPath) -> dict[str, Object]:
    by_keys = {repr([each.get(key) for key in keys]): each for each in found}
    if len(by_keys) < len(found):
        cause = f"two results of this generator agree in the merge keys ({', '.join(keys)})"
        raise GenerationError(
            at, cause, "choose keys that tell them apart; a key cannot be a nested one"
        )
    return by_keys


def _mappings(stream: Stream, *, lone: bool) -> list[Object] | None:
    """Reads a list of mappings or, with `lone`, also one mapping. None if it is neither."""
    value = from_json(stream.documents[0].value) if stream.documents else None
    if stream.problems and not stream.documents:
        return None
    if lone and isinstance(value, dict | None):
        return [value or {}]
    if isinstance(value, list | None) and all(isinstance(i, dict | None) for i in value or ()):
        return [item or {} for item in value or ()]
    return None


Term = tuple[str, str, list[str]]  # a label selector's key, operator and values


def _terms(selector: Object, at: FieldPath) -> list[Term]:
    labels = fields.mapping(selector, "matchLabels")
    terms = [(str(key), "In", [fields.as_text(value)]) for key, value in labels.items()]
    terms += [
        (fields.text(each, "key"), fields.text(each, "operator"), fields.texts(each, "values"))
        for each in fields.items(selector, "matchExpressions")
    ]
    terms = [term for term in terms if not any(map(_is_open, (term[0], *term[2])))]
    for key, operator, values in terms:
        if not is_qualified_name(key) or _TAKES_VALUES.get(operator) != bool(values):
            remedy = "use a label key; In and NotIn need values, Exists and DoesNotExist take none"
            raise GenerationError(at, f'the term of its selector on "{key}" is not valid', remedy)
    return terms


def _is_open(text: str) -> bool:
    return isinstance(text, Unresolved) or "${" in text


def _selects(terms: list[Term], labels: dict[str, str], *, is_partial: bool = False) -> bool:
    """A term on a label that is not known passes."""
    return all(
        (labels.get(key) in values if values else key in labels) == (operator in ("In", "Exists"))
        for key, operator, values in terms
        if not (_is_open(labels.get(key, "")) or (is_partial and key not in labels))
    )
