"""Says whether a team accepted a refusal of a manifest, and so that the object exists anyway."""

import contextlib
from functools import cached_property

from vmgate.config.model import Config
from vmgate.context import Context
from vmgate.engine.trust.base_gate import BaseGate, name_of
from vmgate.errors import UsageError
from vmgate.findings import Fault
from vmgate.sources import BaseTree
from vmgate.sources.tree.revisions import on_disk


class Accepted:
    """The baselines and the comments of both revisions count."""

    def __init__(self, config: Config, gate: BaseGate, base: BaseTree) -> None:
        self._config, self._gate, self._base = config, gate, base

    def __call__(self, context: Context, fault: Fault) -> bool:
        return self._is_listed(context, fault) or _is_commented(context, fault)

    @cached_property
    def listed(self) -> dict[tuple[str, str], list[str]]:
        """The files of the baselines' entries, by object and rule."""
        base, current, earlier = self._base, self._config.baseline, self._gate.config.baseline
        if not (current or earlier):
            return {}
        from vmgate.engine.trust import baseline_format as baseline

        entries: list[baseline.BaselineEntry] = []
        with contextlib.suppress(UsageError):  # the suppress stage reports it
            entries += baseline.read(current, base.root) if current else ()
        with contextlib.suppress(UsageError):  # the change may be mending it
            if earlier in self._gate.edited_paths:
                entries += baseline.parse(base.read(name_of(base, earlier)), earlier, base.root)
            elif earlier and earlier != current:
                entries += baseline.read(earlier, base.root)
        listed: dict[tuple[str, str], list[str]] = {}
        for (file, name, rule), _, _ in entries:
            listed.setdefault((name, rule), []).append(file)
        return listed

    def _is_listed(self, context: Context, fault: Fault) -> bool:
        """An entry also holds for an object whose file has since been renamed."""
        name = f"{context.subject.kind} {context.subject.qualified_name}"
        own, base = on_disk(context.source.file), self._base
        return any(
            file == own or not (base.is_file(file) or base.is_folder(file))
            for file in self.listed.get((name, fault.rule), ())
        )


def _is_commented(context: Context, fault: Fault) -> bool:
    from vmgate.engine.trust.directives import directives_of
    from vmgate.sources.builds.origins import Built

    manifest = context.manifest
    patches = manifest.origin.patches() if isinstance(manifest.origin, Built) else ()
    starts = [(manifest.file, manifest.line), *(patch.locate((), False)[:2] for patch in patches)]
    field = manifest.origin.locate(fault.path, on_key=fault.on_key)[:2]
    return any(
        each.rule == fault.rule and line in each.lines and (each.whole or (file, line) == field)
        for file, line in (field, *starts)
        for each in directives_of(context.source.tree, file)
    )
