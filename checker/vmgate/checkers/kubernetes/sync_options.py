"""Points a fault that comes from the way Argo CD applies at the sync option to change."""

import re

from vmgate import fields
from vmgate.context import Context
from vmgate.findings import Edit, Fault, Fix, SyncOption
from vmgate.kinds import version_of
from vmgate.sources.deployers.options import SYNC_OPTIONS, chosen_options, own_sync_options
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath, dig

_RULES = ("boot-disk-dropped", "unclaimed-boot-disk-dropped")
_ANNOTATION: FieldPath = ("metadata", "annotations", SYNC_OPTIONS)
_SERVER_SIDE = "ServerSideApply=true"
_SERVER_SIDE_WORD = re.compile(r"\bServerSideApply(=[^,\s]*)?")


def at_sync_options(context: Context, faults: list[Fault]) -> list[Fault]:
    """Moves the faults about a dropped boot disk, and the others of the same cause."""
    causes = {fault.cause for fault in faults if fault.rule in _RULES}
    found = _remedy(context) if causes else None
    if found is None:
        return faults
    option, advice, fix = found
    if version_of(context.written) == "v1alpha1":  # its list of volumes is always sent whole
        advice, fix = f"move the manifest from v1alpha1 with `vmgate migrate`, and {advice}", None
    elif context.settings.apply == "client":
        advice, fix = f"{advice}, and drop `apply: client` from vmgate's settings", None

    def moved(fault: Fault) -> Fault:
        if fault.rule in _RULES:
            return fault._replace(option=option, help=advice, fix=fix)
        return fault._replace(option=option) if fault.cause in causes else fault

    return list(map(moved, faults))


def _remedy(context: Context) -> tuple[SyncOption, str, Fix | None] | None:
    """Returns None unless a sync option is the cause."""
    options = context.source.description.options
    if options is None or options.declaration is None:
        return None
    own = chosen_options(own_sync_options(context.written))
    chosen = chosen_options(options.sync_options) | own
    is_client_side = chosen.get("ServerSideApply") != "true" and context.unit.apply == "client"
    if not (context.unit.replace or is_client_side):
        return None
    change = f"set {_SERVER_SIDE}"
    if context.unit.replace:
        change = (
            f"replace Replace=true with {_SERVER_SIDE}" if is_client_side else "drop Replace=true"
        )

    fix: Fix | None = None
    if ("Replace" if context.unit.replace else "ServerSideApply") in own:
        if not context.unit.replace:
            text = _SERVER_SIDE_WORD.sub(_SERVER_SIDE, fields.text(context.written, *_ANNOTATION))
            fix = Fix((Edit("set", _ANNOTATION, text),), safe=False)
        advice = f"{change} in the VM's sync-options annotation"
        return SyncOption(context.manifest.origin, _ANNOTATION), advice, fix

    files = context.cluster.inventory.memo.setdefault(ParsedFiles, ParsedFiles(context.source.tree))
    context.files_read.add(options.declaration.file)
    origin = files.origin_of(options.declaration)
    if dig(origin.document.value, *origin.at[:-2]) is None:
        return None  # a chart renders the Application, and its template is not YAML
    # A patch or a generator may have given the Application other options than its text has.
    written = dig(origin.document.value, *origin.at)
    if not context.unit.replace and (written or []) == list(options.sync_options):
        fix = Fix((_with_server_side(origin.at, written or []),), safe=False, at_option=True)
    owner = "ApplicationSet's template" if "template" in origin.at else "Application"
    return SyncOption(origin, ()), f"{change} in the syncOptions of the {owner}", fix


def _with_server_side(path: FieldPath, options: list[str]) -> Edit:
    present = [at for at, option in enumerate(options) if _SERVER_SIDE_WORD.match(option.strip())]
    if present:
        return Edit("set", (*path, present[-1]), _SERVER_SIDE)  # the last one wins
    return Edit("set", path, [*options, _SERVER_SIDE])
