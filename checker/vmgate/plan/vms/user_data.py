"""The edits of the Secrets and ConfigMaps that a VM's bootstrap reads. No content leaves here."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.context import Context, Request, Verdict
from vmgate.errors import Unknown
from vmgate.guest import bootstrap_data
from vmgate.guest.cloud_init.cloud_config import once_per_instance
from vmgate.guest.decoding import DamagedGzip
from vmgate.inventory.generated_secrets import generated_secrets
from vmgate.kinds import identify
from vmgate.plan.changes.differences import HIDDEN
from vmgate.plan.changes.impacts import Prediction, effect_of, of_bootstrap, with_power_state
from vmgate.plan.model import Change
from vmgate.plan.objects import Edited, InContext
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.rules.functions.reconcile.bootstrap import bootstrap_sources
from vmgate.values import Object, dig

_ENTRIES = (("data",), ("stringData",), ("spec", "encryptedData"))
_EACH_BOOT = Prediction(
    "restart", "only comments, layout or bootcmd differ, and bootcmd runs at each boot"
)


def user_data_changes(context: Context, verdict: Verdict, edits: Edited) -> list[Change]:
    if not (edits and verdict.replay and verdict.old):
        return []
    request = Request(context, verdict.replay.stored.object, verdict.old, context.user)
    found: dict[str, Change] = {}
    for source in bootstrap_sources(VMFacts(request)):
        for edit in _edits_behind(context, source, edits):
            if _alters(edit.context, source):
                prediction = _predicted(request, source, edit)
                via = f"{edit.planned.kind} {edit.planned.name}"
                impact, reason = with_power_state(request, prediction)
                change = Change(
                    "user data", HIDDEN, HIDDEN, effect_of(prediction), (), impact, reason, via
                )
                found.setdefault(via, change)
    return list(found.values())


def _edits_behind(context: Context, source: Object, edits: Edited) -> Iterator[InContext]:
    """Gives the edit of the object that a reference names, and of the one that generates it."""
    view, name = context.inventory, source["name"]
    identities: list[tuple[str, ...]] = [
        ("", kind, view.namespace, name) for kind in source["kinds"]
    ]
    if "Secret" in source["kinds"] and (generated := generated_secrets(view).get(name)):
        identities.append(identify(generated.maker))
    for definition in filter(None, map(view.source_of, identities)):
        if definition in edits:
            yield edits[definition]


def _alters(holder: Context, source: Object) -> bool:
    """Says whether the edit of a holder touches an entry that this reference reads."""
    return holder.old is not None and _read(holder.old, source) != _read(holder, source)


def _read(holder: Context, source: Object) -> object:
    written = holder.written
    if holder.identity.kind.endswith("ExternalSecret"):
        return fields.mapping(written, "spec") | {"refreshInterval": None}
    if source["use"] == "rawProperties":
        return [dig(written, *part) for part in _ENTRIES]
    keys = [source["key"]]
    if source["use"] == "rawCloudConfig":
        keys += [*bootstrap_data.USER_DATA_FALLBACKS, "ssh-public-keys"]
    parts = (*_ENTRIES, ("spec", "template", "data"))
    return [dig(written, *part, key) for part in parts for key in keys]


def _predicted(request: Request, source: Object, edit: InContext) -> Prediction:
    for change in (*edit.planned.changes, *edit.planned.further_changes):
        if change.impact in ("refused", "ignored") and not change.field.startswith("metadata"):
            return Prediction(change.impact, change.reason)
    prediction = of_bootstrap(request, source["path"])
    if source["use"] != "rawCloudConfig" or prediction.impact != "ignored":
        return prediction
    context = request.context
    earlier = request._replace(context=context._replace(inventory=context.inventory.before()))
    try:
        new, old = (
            bootstrap_data.raw_user_data(r, source).decoded().text for r in (request, earlier)
        )
    except (Unknown, DamagedGzip):
        return prediction
    return (
        _EACH_BOOT
        if new != old and once_per_instance(new) == once_per_instance(old)
        else prediction
    )
