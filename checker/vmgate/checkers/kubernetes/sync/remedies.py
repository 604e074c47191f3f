"""Points a fault that comes from the way a deployer applies at the option to change."""

import re

from vmgate import fields
from vmgate.checkers.kubernetes.sync.live_options import steps_to_remove, taken_off
from vmgate.context import Context
from vmgate.findings import Edit, Fault, Fix, SyncOption
from vmgate.kinds import version_of
from vmgate.sources.deployers.options import (
    FORCE,
    REPLACE,
    SERVER_SIDE,
    SYNC_OPTIONS_FIELD,
    own_sync_options,
)
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath, dig

_RULES = ("boot-disk-dropped", "unclaimed-boot-disk-dropped")
_SERVER_SIDE_WORD = re.compile(r"\bServerSideApply(=[^,\s]*)?")


def at_sync_options(context: Context, faults: list[Fault]) -> list[Fault]:
    """Moves the faults about a dropped boot disk, and the others of the same cause."""
    causes = {fault.cause for fault in faults if fault.rule in _RULES}
    found = _remedy(context) if causes else None
    if found is None:
        return faults
    option, advice, fix = found
    if _is_forced(context):
        fix = None
    if version_of(context.written) == "v1alpha1":  # its list of volumes is always sent whole
        advice, fix = f"move the manifest from v1alpha1 with `vmgate migrate`, and {advice}", None
    elif context.settings.apply == "client":
        advice, fix = f"{advice}, and drop `apply: client` from vmgate's settings", None

    def moved(fault: Fault) -> Fault:
        if fault.rule in _RULES:
            return fault._replace(option=option, help=advice, fix=fix)
        return fault._replace(option=option) if fault.cause in causes else fault

    return list(map(moved, faults))


def with_safe_order(context: Context, faults: list[Fault]) -> list[Fault]:
    """Adds to the advice to apply server-side what must happen to the object's options first."""
    if not any(SERVER_SIDE in fault.help for fault in faults):
        return faults
    if _is_forced(context):
        more = f", but not beside {FORCE}; {steps_to_remove(context, 'that')}"
    elif REPLACE in own_sync_options(context.written):
        more = f"; if the VM exists, {steps_to_remove(context, REPLACE)}"
    else:
        return faults
    return [f._replace(help=f.help + more) if SERVER_SIDE in f.help else f for f in faults]


def for_release(faults: list[Fault]) -> list[Fault]:
    """A HelmRelease has its own name for server-side apply, which also turns its force off."""
    setting = "upgrade.serverSideApply to enabled in the HelmRelease"
    option = f"{SERVER_SIDE}(?: in place of {REPLACE})?"
    return [fault._replace(help=re.sub(option, setting, fault.help)) for fault in faults]


def _is_forced(context: Context) -> bool:
    return FORCE in (*own_sync_options(context.written), *taken_off(context))


def _remedy(context: Context) -> tuple[SyncOption, str, Fix | None] | None:
    """Returns None unless a sync option is the cause."""
    options = context.source.description.options
    if options is None or options.declaration is None:
        return None
    own = own_sync_options(context.written)
    opts_out = "ServerSideApply=false" in own
    is_off = opts_out or SERVER_SIDE not in (*options.sync_options, *own)
    is_client_side = is_off and context.unit.apply == "client"
    if not (context.unit.replace or is_client_side):
        return None
    change = f"set {SERVER_SIDE}"
    if context.unit.replace:
        change = (
            f"replace Replace=true with {SERVER_SIDE}" if is_client_side else "drop Replace=true"
        )

    fix: Fix | None = None
    if REPLACE in own if context.unit.replace else opts_out:
        if not context.unit.replace:
            text = _SERVER_SIDE_WORD.sub(
                SERVER_SIDE, fields.text(context.written, *SYNC_OPTIONS_FIELD)
            )
            fix = Fix((Edit("set", SYNC_OPTIONS_FIELD, text),), safe=False)
        advice = f"{change} in the VM's sync-options annotation"
        if REPLACE in options.sync_options:
            advice += " and in the Application's syncOptions"
        return SyncOption(context.manifest.origin, SYNC_OPTIONS_FIELD), advice, fix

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
        return Edit("set", (*path, present[-1]), SERVER_SIDE)
    return Edit("set", path, [*options, SERVER_SIDE])
