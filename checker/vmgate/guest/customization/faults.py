"""Describes what is wrong with a VM's sysprep and vApp values, in words that quote no value."""

import re
from collections.abc import Iterator

from vmgate import spelling
from vmgate.context import Request
from vmgate.errors import Unknown
from vmgate.golang.template_syntax import TemplateError
from vmgate.guest import places
from vmgate.guest.customization import templates, texts, unattend, vapp
from vmgate.guest.customization.texts import Templated
from vmgate.inventory.cluster_files import vapp as saved
from vmgate.supervisor.webhooks.lookups import image_of
from vmgate.values import Object, dig

# `\{\{` and `\}\}` write braces that start no action, and of two backslashes one stays.
_BACKSLASH = re.compile(r"\\\{\\\{|\\\}\\\}|\\\\[{}]|(\\[{}])")
# An image's status lists these apart from the others, whether or not users may set them.
_SYSTEM_PREFIX = "vmware-system"


def template_failures(request: Request) -> Iterator[Object]:
    for each, text in _all_texts(request):
        failure = templates.failure(text, texts.machine(request)) if "{{" in text else None
        if failure and not (failure.is_certain and _is_refused_unrendered(request, each, text)):
            yield _described(each, failure.offset, **failure._asdict())


def lost_backslashes(request: Request) -> Iterator[Object]:
    for each, text in _all_texts(request):
        if lone := next((match for match in _BACKSLASH.finditer(text) if match[1]), None):
            yield _described(each, lone.start())


def xml_faults(request: Request) -> Iterator[Object]:
    found = texts.sysprep(request)
    if found is None or not found.text:
        return
    try:
        fault = unattend.malformed(templates.parsed(found.text))
    except TemplateError:
        return  # mending the template comes first
    if fault:
        yield _described(found, fault.offset, cause=fault.cause)


def unknown_keys(request: Request) -> Iterator[Object]:
    values = texts.vapp_values(request)
    declared = _declared(request) if values else None
    if declared is None or lacks_vapp_section(request):
        return
    for each in values:
        if each.key and each.key not in declared and not each.key.startswith(_SYSTEM_PREFIX):
            yield _described(each, nearest=_meant(each.key, list(declared)))


def misfits(request: Request) -> Iterator[Object]:
    for each, type_, value, failure in _typed_values(request):
        if problem := vapp.misfit(type_, value):
            if failure:
                cause = f"is a template that {failure.cause}, and unrendered it {problem}"
                yield _described(
                    each, failure.offset, type=type_, cause=cause, remedy=failure.remedy
                )
            else:
                yield _described(each, type=type_, cause=problem, remedy="")


def false_booleans(request: Request) -> Iterator[Object]:
    for each, type_, value, failure in _typed_values(request):
        is_clear = value in (*vapp.TRUE, *vapp.FALSE) or value.strip().lower() in vapp.MEANT_FALSE
        if type_ == "boolean" and not is_clear and not failure:
            yield _described(each)


def passwords_with_line_break(request: Request) -> Iterator[Object]:
    for each, type_, value, _ in _typed_values(request):
        if type_.startswith("password") and value.endswith("\n") and not vapp.misfit(type_, value):
            yield _described(each)


def lacks_vapp_section(request: Request) -> bool:
    image = _image(request)
    if image is None or saved.properties(image):
        return False
    status = image["status"]
    return not (
        any(dig(status, "productInfo", default={}).values()) or status.get("vmwareSystemProperties")
    )


def _image(request: Request) -> Object | None:
    """Gives the VM's image. A status that someone sketched may well leave the vApp data out."""
    image = image_of(request.context.inventory, request.object["spec"])
    telling = ("ovfProperties", "productInfo", "conditions")
    if image and all(dig(image, "status", key) is None for key in telling):
        why = "its status does not show them; list a snapshot in cluster.files"
        raise Unknown("the vApp properties of an image", why)
    return image


def _declared(request: Request) -> dict[str, Object] | None:
    image = _image(request)
    return {str(each.get("key")): each for each in saved.properties(image)} if image else None


def _typed_values(
    request: Request,
) -> Iterator[tuple[Templated, str, str, templates.Failure | None]]:
    """Gives each value that is known as the operator sets it, with its property's type."""
    values = texts.vapp_values(request)
    declared = (values and _declared(request)) or {}
    for each in values:
        entry = declared.get(str(each.key))
        # The operator passes over a value that the VM has already.
        if entry is None or not each.text or each.text == entry.get("default"):
            continue
        failure = None
        if "{{" in each.text:
            failure = templates.failure(each.text, texts.machine(request))
            if failure is None or not failure.is_certain:
                continue
        yield each, str(entry.get("type")), texts.unescaped(each.text), failure


def _is_refused_unrendered(request: Request, each: Templated, text: str) -> bool:
    if each.key is None or "VAppValuesChecked" not in request.context.target.behaviours:
        return False
    try:
        entry = (_declared(request) or {}).get(each.key, {})
    except Unknown:
        return False
    return bool(vapp.misfit(str(entry.get("type")), texts.unescaped(text)))


def _all_texts(request: Request) -> list[tuple[Templated, str]]:
    found = [texts.sysprep(request), *texts.vapp_values(request)]
    return [(each, each.text) for each in found if each and each.text]


def _meant(key: str, declared: list[str]) -> str:
    def bare(name: str) -> str:
        return name.lower().removeprefix("guestinfo.")

    same = [name for name in declared if bare(name) == bare(key)]
    return same[0] if same else spelling.nearest(key, declared) or ""


def _described(each: Templated, at: int | None = None, **facts: object) -> Object:
    text = each.text or ""
    line = None if at is None else text.count("\n", 0, at)
    subject = "the sysprep XML" if each.key is None else f'vApp property "{each.key}"'
    has_lines = line is not None and "\n" in text.rstrip()
    return {
        "subject": f"line {(line or 0) + 1} of {subject}" if has_lines else subject,
        "field": list(each.field),
        "place": each.origin and places.in_value(each.origin, line),
        **facts,
    }
