"""Builds an overlay with the real Kustomize."""

import re

from vmgate import documents, fields
from vmgate.findings import NotChecked
from vmgate.sources.builds import programs
from vmgate.sources.builds.cache.outputs import output_of
from vmgate.sources.builds.culprits import failed_patch
from vmgate.sources.builds.kustomization import Closure, Layer, is_inline, layer_in, top_layers
from vmgate.sources.builds.limits import require_inline_within_limits, require_within_limits
from vmgate.sources.builds.origins import with_origins
from vmgate.sources.builds.partial import without_gaps
from vmgate.sources.builds.programs import BuildFailed, NotBuilt
from vmgate.sources.builds.references import with_dangling_references
from vmgate.sources.builds.spellings import GENERATORS, PLUGIN_FIELDS, as_json
from vmgate.sources.model import FileFault, Loaded, Source
from vmgate.sources.reading import templates
from vmgate.sources.reading.manifests import manifests_of, tolerated
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.reading.readers import disagreements, late_merges
from vmgate.sources.recipes import KustomizeRecipe
from vmgate.sources.sniffing import sniff_content
from vmgate.values import Object, merge

_YAML = (".yaml", ".yml", ".json", "Kustomization")


def render(source: Source, recipe: KustomizeRecipe, parsed: ParsedFiles) -> tuple[Loaded, str]:
    """The built objects, and the text that they were read from."""
    top = top_layers(parsed, source.path, recipe)
    closure = Closure(parsed, top, by_hand=not source.unit.deployer)
    if obstacle := recipe.obstacle or next(iter(closure.obstacles), ""):
        raise NotBuilt(obstacle)
    if recipe.failure:
        raise BuildFailed(recipe.failure)
    unchecked = tuple(NotChecked(gap.what, gap.why) for gap in closure.gaps.values())
    if unchecked and not (closure.missing or _has_more_than_gaps(closure, parsed)):
        return Loaded(not_checked=unchecked), ""
    for path in closure.resources:
        if language := templates.language_of(parsed.stream(path)):
            raise NotBuilt(f"{path} is a {language} template")
    require_within_limits([*_parsed_files(closure), *closure.data], parsed)
    for origin, text in closure.inline:
        require_inline_within_limits(text, parsed, origin)
    try:
        output = _run(source.path, recipe, closure, parsed)
    except BuildFailed as failure:
        explained = _explained(failure, closure, parsed)
        if unchecked and isinstance(explained, BuildFailed) and not explained.location:
            raise NotBuilt(f"it does not build without {unchecked[0].what}") from failure
        raise explained from failure
    stream = documents.read(output, "")
    if stream.problems:
        raise BuildFailed(f"in its output, {stream.problems[0].fault.message}")
    faults = _duplicate_keys(closure, parsed)
    for path in closure.resources:
        faults += disagreements(parsed.tree.read(path), parsed.stream(path), path, "flux")
    traced = with_origins(manifests_of(stream, source.path, source.unit), top, parsed)
    loaded = Loaded(tuple(with_dangling_references(traced)), faults, unchecked)
    return loaded, stream.text


def _has_more_than_gaps(closure: Closure, parsed: ParsedFiles) -> bool:
    """Whether the rest is worth a build: most such overlays hold other people's software."""
    tops = (layer.origin.file for layer in closure.layers if layer.value.keys() & GENERATORS)
    return any(sniff_content(parsed.tree.read(path)) for path in (*closure.resources, *tops))


def _run(folder: str, recipe: KustomizeRecipe, closure: Closure, parsed: ParsedFiles) -> bytes:
    command = programs.find(programs.KUSTOMIZE)
    with programs.scratch_folder(parsed.tree) as scratch:
        scratch.copy(closure.files)
        own, edits = layer_in(parsed, folder), recipe.edits or {}
        if own and recipe.own is not None:
            own = own._replace(value=recipe.own)
        values = {own.origin.file: own} if own else {}
        for layer in closure.layers:
            if layer.origin.at:
                edits = without_gaps(layer._replace(value=edits), closure, parsed)
            else:
                values.setdefault(layer.origin.file, layer)
        for file, layer in values.items():
            _require_one_reading(file, parsed, is_first_only=True)
            values[file] = layer._replace(value=without_gaps(layer, closure, parsed))
            scratch.write(file, _kustomization(values[file].value, parsed))
        if edits or recipe.own is not None:
            file = own.origin.file if own else fields.joined(folder, "kustomization.yaml")
            scratch.write(file, _kustomization(_edited(values.get(file), edits), parsed))
        for file in closure.plugin_files:
            _require_one_reading(file, parsed)
            scratch.write(file, _configs(parsed.stream(file)).encode())
        # Flux lifts the restriction and Argo CD often does; the copy holds nothing to protect.
        unrestricted = "--load-restrictor=LoadRestrictionsNone"
        return output_of([*command, unrestricted, f"{scratch.root}/{folder}"], scratch)


def _require_one_reading(file: str, parsed: ParsedFiles, *, is_first_only: bool = False) -> None:
    stream = parsed.stream(file)
    if stream.problems:
        raise BuildFailed(stream.problems[0].fault.message)
    written = documents.read_text(stream.text, file, keep_empty=True).documents
    if is_first_only and len(written) > 1 and written[0].value is None:
        raise BuildFailed(f"the first document of {file} is empty, and no other is read")
    if any(late_merges(stream)):
        raise NotBuilt(f'in {file}, "<<" follows a key that it also sets; move it above the others')


def _kustomization(value: Object, parsed: ParsedFiles) -> bytes:
    plugins = {
        key: [
            _configs(parsed.inline(entry)) if isinstance(entry, str) and is_inline(entry) else entry
            for entry in entries
        ]
        for key in PLUGIN_FIELDS
        if (entries := fields.items(value, key))
    }
    return as_json([{**value, **plugins}]).encode()


def _configs(stream: documents.Stream) -> str:
    repeats = (problem for document in stream.documents for problem in document.problems)
    for fault, _, _ in (*stream.problems, *repeats):
        raise BuildFailed(f"in the config of a plugin, {fault.message}")
    # Without a first marker, Kustomize would read it all as one JSON value.
    return "---\n" + as_json(document.value for document in stream.documents)


def _edited(own: Layer | None, edits: Object) -> Object:
    """Both deployers write their settings into the kustomization file before they build."""
    value = dict(own.value if own else {})
    for key, edit in edits.items():
        is_list = isinstance(edit, list)
        value[key] = fields.items(value, key) + edit if is_list else merge(value.get(key), edit)
    return value


def _explained(failure: BuildFailed, closure: Closure, parsed: ParsedFiles) -> Exception:
    """Adds the cause and its location to a failure, since Kustomize names neither well."""
    for path in _parsed_files(closure):
        stream = parsed.stream(path)
        if language := templates.language_of(stream):
            return NotBuilt(f"{path} is a {language} template")
        repeats = [problem for document in stream.documents for problem in document.problems]
        for fault, line, column in (*stream.problems, *repeats * ("already" in str(failure))):
            return BuildFailed(fault.message, documents.line_location(stream, path, line, column))
    for entry, path in closure.missing:
        is_folder = parsed.tree.is_folder(path)
        problem = "has no kustomization file" if is_folder else "does not exist"
        return BuildFailed(f"{path} {problem}", entry.locate(()))
    top = closure.layers[0].origin.locate(()) if closure.gaps else None
    for path in closure.files:
        if not parsed.tree.is_file(path) and not (closure.gaps and path in closure.embedded):
            return BuildFailed(f"{path} does not exist", top)
    # Without its gaps, a build may lack the very object that a patch is for.
    patch = None if closure.gaps else failed_patch(str(failure), closure.layers, parsed)
    if "PatchTransformer with config" in str(failure):
        return BuildFailed("a patch is neither a strategic-merge patch nor a JSON patch", patch)
    cause = re.split(r"accumulation of path '[^']*': |accumulating \w+: ", str(failure))[-1]
    cause = re.sub(r"^accumulation err='[^']*'[^']*': ", "", cause).partition("': must build")[0]
    cause = re.sub(r"\[[\d ]+\] (?=has invalid utf8)", "", cause)  # an env file's line, as numbers
    # What follows these may be a whole object, patch or literal.
    quoted = r"(?:map\[|\{|\[(?:patch|apiVersion|- )|(?<=literal source)|(?<=bytes)|`).*"
    cause = re.sub(
        r'(?<="): no matches for Id .*', "", cause
    )  # this only repeats the object's name
    return BuildFailed(re.sub(quoted, "", cause).strip()[:400], patch)


def _parsed_files(closure: Closure) -> list[str]:
    """Returns the files that Kustomize parses. Those that a generator embeds may hold anything."""
    resources = set(closure.resources)
    return [
        path
        for path in closure.files
        if path in resources or (path.endswith(_YAML) and path not in closure.embedded)
    ]


def _duplicate_keys(closure: Closure, parsed: ParsedFiles) -> tuple[FileFault, ...]:
    faults = []
    for path in _parsed_files(closure):
        stream = parsed.stream(path)
        for document in stream.documents:
            for fault, line, column in document.problems:
                place = documents.line_location(stream, path, line, column)
                faults.append(FileFault(tolerated(fault), place))
    return tuple(faults)
