"""The files of a Helm chart, with those of the charts in this repo that it depends on."""

import re
from typing import NamedTuple

from vmgate import fields
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.tree.files import under

_MAX_DEPTH = 10


class Chart(NamedTuple):
    files: dict[str, str]  # from the path within the chart to the path in the tree
    obstacles: list[str]  # why it cannot be rendered offline


def chart_in(parsed: ParsedFiles, folder: str, depth: int = 0) -> Chart:
    tree, start = parsed.tree, len(folder) + bool(folder)
    paths = list(under(tree.paths, folder))
    # `helm dependency build` fills this folder, and Git usually ignores it.
    paths += tree.files_in(fields.joined(folder, "charts"))
    chart = Chart({path[start:]: path for path in paths}, [])
    metadata = parsed.value(fields.joined(folder, "Chart.yaml"))
    for dependency in fields.items(metadata, "dependencies"):
        name, where = fields.text(dependency, "name"), fields.text(dependency, "repository")
        local = fields.joined(folder, where.removeprefix("file://"))
        if any(path.startswith((f"charts/{name}/", f"charts/{name}-")) for path in chart.files):
            continue
        if where.startswith("file://") and _is_safe(name, local, parsed) and depth < _MAX_DEPTH:
            inner = chart_in(parsed, local, depth + 1) if local != folder else Chart({}, [])
            chart.files.update({f"charts/{name}/{at}": path for at, path in inner.files.items()})
            chart.obstacles.extend(inner.obstacles)
        elif where:
            chart.obstacles.append(
                f'its dependency "{name}" is not in the repo; run `helm dependency build` first'
            )
    return chart


def is_part_of_chart(within: str) -> bool:
    """A chart's folder may be the repo's root, and so hold manifests that are not the chart's."""
    return within.startswith(
        ("Chart.", "values", "templates/", "charts/", "crds/", "ci/", "tests/")
    )


def looks_up_objects(parsed: ParsedFiles, folder: str) -> bool:
    """Under Flux, Helm's `lookup` reads the cluster. Offline and under Argo CD it finds nothing."""
    templates = under(parsed.tree.paths, fields.joined(folder, "templates"))
    return any(re.search(rb"\{\{[^}]{0,500}\blookup\s", parsed.tree.read(p)) for p in templates)


def _is_safe(name: str, folder: str, parsed: ParsedFiles) -> bool:
    is_one_step = name.replace("-", "").replace("_", "").isalnum()
    return is_one_step and parsed.tree.is_folder(folder)
