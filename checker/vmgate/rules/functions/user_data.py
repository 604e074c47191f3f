"""Functions that tell facts about a VM's user data. None of them gives away a value."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.values import Object, dig, leaves

# Cloudbase-Init reads a cloud-config with keys and passwords of its own.
_CLOUD_INIT_ONLY = ("unknown-key", "wrong-type", "locked-password", "plain-password")


@lru_cache(maxsize=1)
def _by_topic(vm: VMFacts) -> dict[str, list[Object]]:
    from vmgate.guest.cloud_init.user_data import observe_user_data

    found: dict[str, list[Object]] = {}
    for (topic, _, key, detail), place in observe_user_data(vm.request):
        if topic not in _CLOUD_INIT_ONLY or not _runs_windows(vm):
            found.setdefault(topic, []).append({"key": key, "detail": detail, "place": place})
    return found


def _runs_windows(vm: VMFacts) -> bool:
    guest = vm.request.object["spec"].get("guestID") or dig(vm.image, "status", "osInfo", "type")
    return str(guest).lower().startswith("win")


def _has_user_data_facts(vm: VMFacts) -> bool:
    """Says whether `userDataFacts` has anything on any topic."""
    return bool(_by_topic(vm))


def _user_data_facts(vm: VMFacts, topic: str) -> list[Object]:
    """Gives what reading the VM's cloud-init user data found on a topic, such as `unknown-key`.

    Each fact has a `place`, and a `key` and a `detail`, which may be empty.
    """
    return _by_topic(vm).get(topic, [])


def _damaged_sysprep(vm: VMFacts, selector: Object) -> list[Object]:
    """Gives the `place` of the text that `rawSysprep` names, if it is a damaged gzip stream."""
    from vmgate.guest import bootstrap_data, decoding, places

    value = bootstrap_data.raw_sysprep(vm.request, selector)
    try:
        value.decoded()
    except decoding.DamagedGzip:
        return [{"place": places.in_value(value, None)}]
    return []


def _operator_templates_in(value: Object) -> list[list[str | int]]:
    """Gives the paths of the texts in a value that call on the operator's Go templates."""
    from vmgate.guest.cloud_init.jinja import OPERATOR_TEMPLATE

    return [list(path) for path, leaf in leaves(value) if OPERATOR_TEMPLATE.search(str(leaf))]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "damagedSysprep": _damaged_sysprep,
    "hasUserDataFacts": _has_user_data_facts,
    "operatorTemplatesIn": _operator_templates_in,
    "userDataFacts": _user_data_facts,
}
