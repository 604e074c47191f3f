"""The OpenAPI keywords that bound one value: lengths, patterns, formats and ranges."""

from typing import Any

from vmgate.apiserver.structural import formats, openapi
from vmgate.apiserver.structural.complaints import bad_quantity, refusal, shown
from vmgate.findings import Fault
from vmgate.spelling import count
from vmgate.values import FieldPath, Object

SCALAR_KEYWORDS = frozenset(
    ("format", "maxLength", "maximum", "minLength", "minimum", "multipleOf", "pattern")
)


def scalar_faults(schema: Object, value: Any, path: FieldPath) -> list[Fault]:
    if type(value) is bool:
        return []
    if type(value) is not str:
        return _number_faults(schema, value, path)
    faults = []
    if fault := _text_fault(schema, value, path):
        faults.append(fault)
    if "format" in schema and not formats.conforms(schema["format"], value):
        problem = f"is {shown(path, value)}, which is not a valid {schema['format']}"
        faults.append(refusal("invalid-format", path, problem))
    return faults


def size_faults(schema: Object, value: list[Any] | Object, path: FieldPath) -> list[Fault]:
    size = len(value)
    if type(value) is list:
        noun, least, most = "item", schema.get("minItems", 0), schema.get("maxItems", size)
    else:
        noun, least, most = "key", schema.get("minProperties", 0), schema.get("maxProperties", size)
    if size > most:
        problem = f"has {count(size, noun)}, and may have at most {most}"
        return [refusal("wrong-length", path, problem, "TooMany")]
    if size < least:
        return [refusal("wrong-length", path, f"has {count(size, noun)}, and needs {least}")]
    return []


def _text_fault(schema: Object, text: str, path: FieldPath) -> Fault | None:
    """The server names only the first of these."""
    size = len(text)
    if size > (most := schema.get("maxLength", size)):
        problem = f"has {count(size, 'character')}, and may have at most {most}"
        return refusal("wrong-length", path, problem, "TooLong")
    if size < (least := schema.get("minLength", size)):
        problem = f"has {count(size, 'character')}, and needs {least}" if text else "is empty"
        return refusal("wrong-length", path, problem)
    if "pattern" in schema:
        from vmgate.golang.regexp import matcher

        if not matcher(schema["pattern"])(text):
            if openapi.is_quantity(schema):
                return bad_quantity(path, text)
            problem = f"is {shown(path, text)}, which does not match {schema['pattern']}"
            return refusal("pattern-mismatch", path, problem)
    return None


def _number_faults(schema: Object, number: float, path: FieldPath) -> list[Fault]:
    demands = []
    least, most, step = schema.get("minimum"), schema.get("maximum"), schema.get("multipleOf")
    if least is not None and number <= least:
        if schema.get("exclusiveMinimum"):
            demands.append(f"above {least}")
        elif number < least:
            demands.append(f"at least {least}")
    if most is not None and number >= most:
        if schema.get("exclusiveMaximum"):
            demands.append(f"below {most}")
        elif number > most:
            demands.append(f"at most {most}")
    if step and not _is_multiple(number, step):
        demands.append(f"a multiple of {step}")
    if not demands:
        return []
    problem = f"is {shown(path, number)}, and must be {' and '.join(demands)}"
    return [refusal("number-out-of-range", path, problem)]


def _is_multiple(number: float, step: float) -> bool:
    if type(number) is int and type(step) is int:
        return number % step == 0
    times = number / step
    return abs(times) > 2**53 or abs(times - round(times)) <= 1e-9 * abs(times)
