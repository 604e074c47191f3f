"""Sorts the files of a tree into sources."""

from collections.abc import Iterable, Mapping

from vmgate.config import settings_for
from vmgate.config.model import Config
from vmgate.sources.model import Layout, Source, Unit
from vmgate.sources.sniffing import CHART, DEPLOYER, KUSTOMIZATION
from vmgate.sources.tree.files import Tree


def discover(tree: Tree, config: Config, surveys: Mapping[str, int]) -> Layout:
    """`surveys` holds the result of `survey` for each of `tree.files`."""
    if any(flags & (CHART | DEPLOYER | KUSTOMIZATION) for flags in set(surveys.values())):
        from vmgate.sources.factory import Catalog
        from vmgate.sources.sorting import sort_tree

        return sort_tree(Catalog(tree, config, {path: surveys[path] for path in tree.files}))
    loose = Unit()
    if not config.overrides:
        settings = settings_for(config, tree.root)
        return Layout(tuple([Source(path, loose, settings) for path in tree.files]))
    return Layout(
        tuple(Source(p, loose, settings_for(config, f"{tree.root}/{p}")) for p in tree.files)
    )


def with_former_builds(layout: Layout, base: Iterable[Source]) -> Layout:
    """A build that held our kinds in the base is run again: it may be broken, not emptied."""
    if not layout.needless:
        return layout
    from vmgate.sources.factory import top_file

    before = {(source.path, source.unit.name) for source in base if source.inputs}
    again = [source for source in layout.needless if (source.path, source.unit.name) in before]
    tops = set(map(top_file, again))
    return layout._replace(
        sources=(*layout.sources, *again),
        skipped=tuple(skipped for skipped in layout.skipped if skipped.file not in tops),
    )
