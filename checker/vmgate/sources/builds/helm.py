"""Renders a chart with the real Helm, and traces its output back to the templates."""

import errno
import json
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from vmgate import documents, fields
from vmgate.findings import Location, Origin
from vmgate.kinds import VM_OPERATOR, alpha_versions
from vmgate.releases import RELEASES
from vmgate.sources.builds import programs
from vmgate.sources.builds.cache.outputs import output_of
from vmgate.sources.builds.cache.repeatable import is_repeatable
from vmgate.sources.builds.chart import Chart, chart_in, is_part_of_chart
from vmgate.sources.builds.complaints import without_secrets
from vmgate.sources.builds.culprits import failed_value
from vmgate.sources.builds.programs import BuildFailed, NotBuilt, ScratchFolder
from vmgate.sources.builds.schemas import refers_elsewhere
from vmgate.sources.model import Loaded, Manifest, Source
from vmgate.sources.reading.manifests import Written, manifests_of, tolerated
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.recipes import HelmRecipe
from vmgate.values import FieldPath

_SOURCE_COMMENT = re.compile(r"# Source: [^/\n]+/(.+)")
_KEY = re.compile(r"""([ -]*)["']?([\w./-]+)["']?:(?: |$)""")


class Rendered(NamedTuple):
    """The origin of an object that Helm rendered. It shows rendered text at the template's line."""

    output: Origin
    file: str
    template: str
    start: int  # the template's line where this object's document begins

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        place = self.output.locate(path, on_key=on_key)
        keys = [step for step in path if isinstance(step, str)]
        matches = [
            (len(nesting), line.strip() == place.excerpt.strip(), -number)
            for number, line, nesting in _keys(self.template, self.start)
            if nesting == keys[: len(nesting)]
        ]
        return place._replace(file=self.file, line=-max(matches)[2] if matches else self.start)

    def is_verbatim(self) -> bool:
        return False


def render(source: Source, recipe: HelmRecipe, parsed: ParsedFiles) -> tuple[Loaded, str]:
    """The rendered objects, and the text that they were read from."""
    chart = chart_in(parsed, source.path)
    if obstacle := recipe.obstacle or next(iter(chart.obstacles), ""):
        raise NotBuilt(obstacle)
    command = programs.find(programs.HELM)
    served = recipe.api_versions or _served(source.settings.release)
    command += [f"--api-versions={version}" for version in served]
    with programs.scratch_folder(parsed.tree) as scratch:
        try:
            command += _arguments(scratch, chart, recipe)
            is_cached = parsed.tree.caches_builds and is_repeatable(source, parsed.tree)
            output = output_of(command, scratch) if is_cached else scratch.run(command)
        except BuildFailed as failure:
            complaint = without_secrets(str(failure), _secrets(chart, recipe, parsed))
            placed = _placed(complaint, chart, parsed)
            placed.location = _value_at_fault(complaint, chart, recipe, parsed) or placed.location
            raise _unparsed(chart, recipe, parsed) or placed from None
    stream = documents.read(output, "")
    if stream.problems:
        raise BuildFailed(f"in its output, {stream.problems[0].fault.message}")
    manifests = []
    for manifest in manifests_of(stream, "", source.unit):
        if "test" in fields.text(manifest.value, "metadata", "annotations", "helm.sh/hook"):
            continue
        # A template in a packed dependency has no file of its own.
        file = chart.files.get(_template_of(manifest)) or fields.joined(source.path, "Chart.yaml")
        manifests.append(_traced(manifest._replace(file=file), parsed.stream(file).text))
    return Loaded(tuple(manifests)), stream.text


def _template_of(manifest: Manifest) -> str:
    assert isinstance(manifest.origin, Written)
    text, end = manifest.origin.stream.text, manifest.origin.document.end
    comment = _SOURCE_COMMENT.match(text, text.rfind("\n# Source: ", 0, end) + 1)
    return comment[1].strip() if comment else ""


def _served(target: str) -> list[str]:
    """Both deployers tell Helm what the cluster serves, and charts choose their version by it."""
    release = RELEASES[target]
    served = alpha_versions(release.serves["VirtualMachine"], release.preset.stored)
    versions = [f"{VM_OPERATOR}/{version}" for version in served]
    kinds = ("", "/VirtualMachine", "/VirtualMachineClass", "/VirtualMachineService")
    return [version + kind for version in versions for kind in kinds]


def _arguments(scratch: ScratchFolder, chart: Chart, recipe: HelmRecipe) -> list[str]:
    arguments = [f"--namespace={recipe.namespace or 'default'}"]
    for within, path in chart.files.items():
        if path in recipe.omitted:
            continue
        content = _chart_file(scratch, within, path)
        if within == "Chart.yaml" and not recipe.kube_version:
            # Helm would compare this with its own default version, not with the cluster's.
            content = re.sub(rb"(?m)^kubeVersion:.*(?:\n .*)*", b"", content)
        is_schema = within.endswith("values.schema.json")
        if is_schema and (recipe.skips_schema or refers_elsewhere(within, content)):
            continue
        if within.startswith("charts/") and refers_elsewhere(within, content):
            arguments.append("--skip-schema-validation")
        scratch.write(f"chart/{within}", content)
    if not recipe.skips_crds:
        arguments.append("--include-crds")
    if recipe.kube_version:
        arguments.append(f"--kube-version={recipe.kube_version}")
    for number, values in enumerate(recipe.values):
        if values.file:
            content = _content(scratch, values.file)
        else:
            inline = values.inline
            content = (inline if isinstance(inline, str) else json.dumps(inline)).encode()
        arguments += ["--values", scratch.write(f"values/{number}.yaml", content)]
    arguments += [f"--{flag}={setting}" for flag, setting in recipe.settings]
    for number, (name, path) in enumerate(recipe.file_settings):
        # After one of these signs, Helm would take the rest of the name for a file of this machine.
        if re.search("[=,]", name):
            raise NotBuilt(f'the name of its file parameter "{name}" has a comma or an equals sign')
        copy = scratch.write(f"files/{number}", _content(scratch, path))
        arguments.append(f"--set-file={name}={copy}")
    return [
        *arguments,
        "--",
        recipe.release or "release",
        os.path.join(scratch.root, "chart"),
    ]


def _content(scratch: ScratchFolder, path: str) -> bytes:
    try:
        return scratch.tree.content(path)
    except OSError as error:
        raise BuildFailed(f"cannot read {path}: {error.strerror}") from error


def _chart_file(scratch: ScratchFolder, within: str, path: str) -> bytes:
    """A template that is left empty would render nothing, and so pass."""
    try:
        return scratch.tree.content(path)
    except OSError as error:
        if error.errno == errno.EXDEV and is_part_of_chart(within):
            raise NotBuilt(f"{path} cannot be used: {error.strerror}") from error
        return b""


def _unparsed(chart: Chart, recipe: HelmRecipe, parsed: ParsedFiles) -> BuildFailed | None:
    """The first mistake in the YAML that Helm reads before it renders."""
    own = (p for at, p in chart.files.items() if at in ("Chart.yaml", "values.yaml"))
    given = (values.file for values in recipe.values if values.file)
    for path in (*own, *given):
        stream = parsed.stream(path)
        for fault, line, column in stream.problems:
            return BuildFailed(fault.message, documents.line_location(stream, path, line, column))
    return None


def _secrets(chart: Chart, recipe: HelmRecipe, parsed: ParsedFiles) -> set[str]:
    """The texts among the chart's values that an excerpt would mask."""
    from vmgate.documents.secrets import secret_texts

    values = [parsed.value(p) for at, p in chart.files.items() if at.endswith("values.yaml")]
    for given in recipe.values:
        if given.file:
            values.append(parsed.value(given.file))
        elif isinstance(given.inline, str):
            values += [document.value for document in parsed.inline(given.inline).documents]
        else:
            values.append(given.inline)
    for _, setting in recipe.settings:
        name, _, value = setting.partition("=")
        values += [{step: value} for step in re.split(r"[.\[]", name)]
    return secret_texts(values) | {parsed.stream(path).text for _, path in recipe.file_settings}


def _value_at_fault(
    complaint: str, chart: Chart, recipe: HelmRecipe, parsed: ParsedFiles
) -> Location | None:
    """A subchart has other names for its values, and a deployer's own values override the files."""
    has_subcharts = any(within.startswith("charts/") for within in chart.files)
    if has_subcharts and ("/charts/" in complaint or "schema" in complaint):
        return None
    files = [chart.files.get("values.yaml", ""), *(values.file for values in recipe.values)]
    own = [str(values.inline) for values in recipe.values] + [s for _, s in recipe.settings]
    return failed_value(complaint, list(filter(None, files)), " ".join(own), parsed)


def _placed(complaint: str, chart: Chart, parsed: ParsedFiles) -> BuildFailed:
    message = complaint[:400]
    named = re.search(r"[\w.-]+/((?:charts/[^\s:]+/)?templates/[^\s:)\"]+)(?::(\d+))?", message)
    file = named and chart.files.get(named[1])
    if not named or not file:
        return BuildFailed(message)
    stream = parsed.stream(file)
    rendered = re.search(r"yaml: line (\d+)", message)  # close to the template's line, at best
    line = min(int(named[2] or (rendered[1] if rendered else 1)), stream.text.count("\n") + 1)
    return BuildFailed(message, documents.line_location(stream, file, max(line, 1), 1))


def _traced(manifest: Manifest, template: str) -> Manifest:
    kind = re.escape(fields.text(manifest.value, "kind"))
    found = re.search(rf"""(?m)^kind: *["']?{kind}["']? *$""", template)
    marker = template.rfind("\n---", 0, found.start()) if found else -1
    start = template.count("\n", 0, marker + 1) + 2 if marker >= 0 else 1
    line = next((number for number, _, _ in _keys(template, start)), start)
    origin = Rendered(manifest.origin, manifest.file, template, line)
    return manifest._replace(
        line=line, origin=origin, faults=tuple(map(tolerated, manifest.faults))
    )


def _keys(template: str, start: int) -> Iterator[tuple[int, str, list[str]]]:
    """The lines of one document that set a key, each with the keys that lead to it."""
    stack: list[tuple[int, str]] = []
    for number, line in enumerate(template.split("\n")[start - 1 :], start):
        if line.startswith("---") and stack:
            return
        if key := _KEY.match(line):
            indent = len(key[1])
            stack = [*(entry for entry in stack if entry[0] < indent), (indent, key[2])]
            yield number, line, [name for _, name in stack]
