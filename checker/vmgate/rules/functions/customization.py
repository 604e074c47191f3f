"""Functions that tell what a guest gets from its network settings, sysprep and vApp properties.

Those that read bootstrap data import their modules when called, since most VMs have none.
"""

import re
from collections.abc import Callable
from typing import Any

from vmgate.apiserver.label_selectors import requirements
from vmgate.guest.customization import networks
from vmgate.inventory.view import View
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.values import Object, dig

_Label = tuple[str, str]


def _network_customizer(vm: VMFacts) -> str:
    """Gives the provider that configures the guest's network, `unknown`, or an empty string."""
    return networks.customizer(vm.request)


def _earlier_gateway(vm: VMFacts, index: int) -> str:
    """Names an earlier interface with a gateway if this one gets one too, or else nothing."""
    return str(dig(networks.earlier_gateway(vm.request, index), "name", default=""))


def _vapp_may_carry(vm: VMFacts, addresses: list[str]) -> bool:
    """Says whether a vApp value may hold one of the addresses, as text or through a template."""
    from vmgate.guest.customization import texts

    signs = [re.escape(address.partition("/")[0]) for address in addresses]
    pattern = re.compile("|".join([r"_FirstIP|_IPsFromNIC|Addresses\b", *signs]))
    return any(
        each.text is None or pattern.search(each.text) for each in texts.vapp_values(vm.request)
    )


def _template_failures(vm: VMFacts) -> list[Object]:
    """Describes each Go template of raw sysprep or of a vApp value that cannot be rendered."""
    from vmgate.guest.customization import faults

    return list(faults.template_failures(vm.request))


def _lost_backslashes(vm: VMFacts) -> list[Object]:
    """Describes each templated text that has a backslash before a single brace."""
    from vmgate.guest.customization import faults

    return list(faults.lost_backslashes(vm.request))


def _xml_faults(vm: VMFacts) -> list[Object]:
    """Describes the place where raw sysprep stops being well-formed XML, if there is one."""
    from vmgate.guest.customization import faults

    return list(faults.xml_faults(vm.request))


def _unknown_vapp_keys(vm: VMFacts) -> list[Object]:
    """Describes each vApp key that the image does not let users set, with the `nearest` one."""
    from vmgate.guest.customization import faults

    return list(faults.unknown_keys(vm.request))


def _vapp_misfits(vm: VMFacts) -> list[Object]:
    """Describes each vApp value that does not fit the `type` of its property."""
    from vmgate.guest.customization import faults

    return list(faults.misfits(vm.request))


def _false_vapp_booleans(vm: VMFacts) -> list[Object]:
    """Describes each boolean vApp value that is read as false and does not say so."""
    from vmgate.guest.customization import faults

    return list(faults.false_booleans(vm.request))


def _vapp_passwords_with_line_break(vm: VMFacts) -> list[Object]:
    """Describes each vApp value of the type `password` that ends in a line break."""
    from vmgate.guest.customization import faults

    return list(faults.passwords_with_line_break(vm.request))


def _lacks_vapp_section(vm: VMFacts) -> bool:
    """Says whether the VM's image is known to have no vApp section."""
    from vmgate.guest.customization import faults

    return faults.lacks_vapp_section(vm.request)


def _ends_in_line_break(vm: VMFacts, selector: Object) -> bool:
    """Says whether the value that a selector names in a Secret ends in a line break."""
    from vmgate.guest.bootstrap_data import secret_value

    found = secret_value(vm.request, selector.get("name", ""), selector.get("key", ""))
    return found.data.endswith(b"\n")


def _selected_labels(selector: Object) -> list[_Label]:
    return [
        (key, value)
        for key, operator, values in requirements(selector)
        if operator == "In"
        for value in values
    ]


def _untagged(cluster: View) -> dict[_Label, Object]:
    """Gives, for each label, the first VM that has it and whose own terms do not name it."""
    found: dict[_Label, Object] = {}
    for vm in cluster.known("VirtualMachine"):
        named = {
            label
            for side in dig(vm, "spec", "affinity", default={}).values()
            for terms in side.values()
            for term in terms
            for label in _selected_labels(term.get("labelSelector", {}))
        }
        for label in dig(vm, "metadata", "labels", default={}).items():
            if label not in named:
                found.setdefault(label, vm)
    return found


def _untagged_vm(cluster: View, selector: Object) -> Object | None:
    """Gives a `vm` with a selected label, as `key` and `value`, that is no tag of it, or null."""
    untagged = cluster.memoize("untagged VMs", lambda: _untagged(cluster))
    missed = (label for label in _selected_labels(selector) if label in untagged)
    return next(
        ({"vm": untagged[key, value], "key": key, "value": value} for key, value in missed), None
    )


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "addressing": networks.addressing,
    "earlierGateway": _earlier_gateway,
    "endsInLineBreak": _ends_in_line_break,
    "falseVAppBooleans": _false_vapp_booleans,
    "isOffLink": networks.is_off_link,
    "lacksVAppSection": _lacks_vapp_section,
    "lostBackslashes": _lost_backslashes,
    "networkCustomizer": _network_customizer,
    "templateFailures": _template_failures,
    "unknownVAppKeys": _unknown_vapp_keys,
    "untaggedVM": _untagged_vm,
    "vAppMayCarry": _vapp_may_carry,
    "vAppMisfits": _vapp_misfits,
    "vAppPasswordsWithLineBreak": _vapp_passwords_with_line_break,
    "xmlFaults": _xml_faults,
}
