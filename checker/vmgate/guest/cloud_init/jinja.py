"""Parses a Jinja template as cloud-init does. Nothing is compiled or rendered."""

import re
from collections.abc import Iterator

from vmgate.guest.cloud_init.observations import Observation, line_at

_OPENING = re.compile(r"\{[{%#]")
_V1 = {
    *("availability_zone", "cloud_id", "cloud_name", "distro", "distro_release", "distro_version"),
    *("instance_id", "kernel_release", "local_hostname", "machine", "platform", "public_ssh_keys"),
    *("python_version", "region", "subplatform", "system_platform", "variant", "_beta_keys"),
}
_VARIABLES = {
    *_V1,
    *("base64_encoded_keys", "ds", "merged_cfg", "merged_system_cfg", "sensitive_keys"),
    *("sys_info", "v1"),
}
OPERATOR_TEMPLATE = re.compile(r"\{\{[^{}\n]{0,200}?\bV1alpha\d+[_.]")
_OPERATOR_CAUSE = "it calls on the operator's templates, which do not apply to cloud-init"
_CAUSES = {
    r"\$\{#": "${# starts a Jinja comment",
    r"\{\{-?\s*(?:[\w ]+ )?[.$]": "the braces hold a Go template",
    OPERATOR_TEMPLATE.pattern: _OPERATOR_CAUSE,
}
_CLOUD_INIT_TEMPLATE = re.compile(r"(?im)^## ?template: ?jinja|\{\{-?\s*(?:v1|ds)\.\w")


def observe_template(text: str) -> Iterator[Observation]:
    if not _OPENING.search(text):
        return
    from jinja2 import Environment, TemplateSyntaxError, nodes

    environment = Environment(trim_blocks=True, extensions=["jinja2.ext.do"])
    try:
        # Jinja would count a lone carriage return as a line.
        template = environment.parse(text.replace("\r", " "))
    except TemplateSyntaxError as error:
        yield _syntax_error(text, error.lineno - 1)
        return
    except (RecursionError, ValueError):
        yield Observation("not-checked", detail="its template is over a limit")
        return

    known = {*_VARIABLES, *environment.globals}
    known |= {name.name for name in template.find_all(nodes.Name) if name.ctx != "load"}
    # What stands in a condition or a loop may never be reached.
    outputs = [part for out in template.body if isinstance(out, nodes.Output) for part in out.nodes]
    for output in outputs:
        line, attribute = output.lineno - 1, None
        if isinstance(output, nodes.Filter) and output.name not in environment.filters:
            yield Observation("jinja-syntax", line, detail="Jinja has no such filter")
        value: nodes.Node = output
        while isinstance(value, nodes.Getattr | nodes.Getitem | nodes.Call):
            attribute, value = getattr(value, "attr", ""), value.node
        if not isinstance(value, nodes.Name):
            continue
        if value.name in known:
            if value.name == "v1" and attribute and attribute not in {*_V1, *dir(dict)}:
                yield Observation("jinja-variable", line)
        elif attribute is not None:
            yield Observation("jinja-syntax", line, detail="it looks into an unknown variable")
        else:
            cause = _OPERATOR_CAUSE if value.name.startswith("V1alpha") else ""
            yield Observation("jinja-variable", line, detail=cause)


def observe_unrendered(text: str) -> Iterator[Observation]:
    """Looks for templates in a text that is not one."""
    if found := OPERATOR_TEMPLATE.search(text):
        yield Observation("unrendered", line_at(text, found.start()), detail="operator")
    # That command renders its own argument.
    if "cloud-init query" not in text and (found := _CLOUD_INIT_TEMPLATE.search(text)):
        yield Observation("unrendered", line_at(text, found.start()), detail="jinja")


def _syntax_error(text: str, line: int) -> Observation:
    """Jinja's own message quotes the text, so the cause is told from the line."""
    written = "".join(text.split("\n")[line : line + 1])[:2000]
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, written))
    return Observation("jinja-syntax", line, detail=next(causes, "its syntax is wrong"))
