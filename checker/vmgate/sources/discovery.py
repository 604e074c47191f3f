"""Sorts the files of a tree into sources."""

from collections.abc import Mapping, Sequence

from vmgate.config import settings_for
from vmgate.config.model import Config
from vmgate.sources.model import Discovered, Source, Unit
from vmgate.sources.sniffing import CHART, DEPLOYER, KUSTOMIZATION, combined
from vmgate.sources.tree.files import Tree


def discover(tree: Tree, config: Config, sniffs: Mapping[str, int]) -> Discovered:
    """`sniffs` holds the result of `sniff` for each of `tree.files`."""
    if combined(sniffs) & (CHART | DEPLOYER | KUSTOMIZATION):
        from vmgate.sources.factory import SourceFactory
        from vmgate.sources.sorting import sort_tree

        return sort_tree(SourceFactory(tree, config, {path: sniffs[path] for path in tree.files}))
    loose = Unit()
    if not config.overrides:
        settings = settings_for(config, tree.root)
        return Discovered(tuple([Source(path, loose, settings) for path in tree.files]))
    return Discovered(
        tuple(Source(p, loose, settings_for(config, f"{tree.root}/{p}")) for p in tree.files)
    )


def with_former_builds(discovered: Discovered, base: Sequence[Source]) -> Discovered:
    """Adds the builds that had our kinds only in the base, since they may now just be broken."""
    ours = {(s.path, s.unit.name) for s in base if s.inputs and s.holds == "ours"}
    if ours:
        kept = (
            s._replace(holds="ours") if s.holds != "ours" and (s.path, s.unit.name) in ours else s
            for s in discovered.sources
        )
        discovered = discovered._replace(sources=tuple(kept))
    if not discovered.unneeded:
        return discovered
    from vmgate.sources.factory import top_file

    before = {(source.path, source.unit.name) for source in base if source.inputs}
    again = [source for source in discovered.unneeded if (source.path, source.unit.name) in before]
    tops = set(map(top_file, again))
    return discovered._replace(
        sources=(*discovered.sources, *again),
        skipped=tuple(skipped for skipped in discovered.skipped if skipped.file not in tops),
    )
