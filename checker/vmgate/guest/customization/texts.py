"""Gathers the texts that the operator renders as templates: raw sysprep and vApp values."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from vmgate.apiserver.crds import catalog
from vmgate.context import Request
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, NotChecked
from vmgate.guest import bootstrap_data
from vmgate.guest.bootstrap_data import BootstrapValue
from vmgate.guest.customization import networks
from vmgate.guest.customization.template_data import TemplateVM
from vmgate.guest.decoding import DamagedGzip
from vmgate.values import FieldPath, Object, dig

_SYSPREP = ("spec", "bootstrap", "sysprep", "rawSysprep")
_VAPP = ("spec", "bootstrap", "vAppConfig")


class Templated(NamedTuple):
    key: str | None  # that of the vApp property, or None for sysprep
    field: FieldPath  # where the VM has the text, or names it
    text: str | None  # None if the input does not show it
    origin: BootstrapValue | None = None

    def __repr__(self) -> str:
        return f"Templated({self.key})"


def sysprep(request: Request) -> Templated | None:
    selector = dig(request.object, *_SYSPREP)
    if selector is None or _is_disabled(request):
        return None
    try:
        return _read(
            request, None, _SYSPREP, lambda: bootstrap_data.raw_sysprep(request, selector).decoded()
        )
    except DamagedGzip:
        return None  # a fault with a rule of its own


def vapp_values(request: Request) -> list[Templated]:
    config = dig(request.object, *_VAPP)
    if not config or _is_disabled(request):
        return []
    if properties := config.get("properties"):
        last = {each.get("key", ""): index for index, each in enumerate(properties)}
        return [_property(request, properties[index], index) for index in last.values()]
    if not config.get("rawProperties"):
        return []
    field = (*_VAPP, "rawProperties")
    try:
        holder = bootstrap_data.raw_holder(request, config["rawProperties"])
    except Unknown as unknown:
        request.context.not_checked.add(NotChecked(*unknown.args))
        return [Templated("", field, None)]
    return [_read(request, key, field, partial(holder.value, key)) for key in holder.paths]


def unescaped(text: str) -> str:
    """The operator does this to each text, whether or not it could render it."""
    return text.replace("\\{", "{").replace("\\}", "}")


def machine(request: Request) -> TemplateVM:
    context = request.context
    kind = catalog.bundled(context.target.name).kind(context.identity.group, "VirtualMachine")
    specs = {
        name.capitalize(): version.raw["properties"]["spec"]
        for name, version in (kind.versions.items() if kind else ())
    }
    network = dig(request.object, "spec", "network", default={})
    if network.get("disabled"):
        return TemplateVM(specs, ())
    addressed = tuple(
        "addresses" in each or networks.addressing(context.inventory, each) not in ("dhcp", "none")
        for each in network.get("interfaces", ())
    )
    return TemplateVM(specs, addressed or None)  # the default interface may be yet to come


def _is_disabled(request: Request) -> bool:
    return bool(dig(request.object, "spec", "bootstrap", "disabled"))


def _property(request: Request, entry: Object, index: int) -> Templated:
    key, field = entry.get("key", ""), (*_VAPP, "properties", index, "value")
    selector, text = dig(entry, "value", "from"), dig(entry, "value", "value")
    if text is None and selector:
        name, inner = selector.get("name", ""), selector.get("key", "")
        return _read(
            request,
            key,
            (*field, "from"),
            partial(bootstrap_data.secret_value, request, name, inner),
        )
    if text in request.context.placeholders:
        request.context.not_checked.add(NotChecked(*PLACEHOLDERS))
        return Templated(key, (*field, "value"), None)
    return Templated(key, (*field, "value"), text or "")


def _read(
    request: Request, key: str | None, field: FieldPath, find: Callable[[], BootstrapValue]
) -> Templated:
    """One text that is hidden does not keep the others from being checked."""
    try:
        value = find()
    except Unknown as unknown:
        request.context.not_checked.add(NotChecked(*unknown.args))
        return Templated(key, field, None)
    return Templated(key, field, value.text, value)
