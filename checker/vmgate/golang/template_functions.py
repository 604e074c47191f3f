"""The built-in functions of text/template, and the common ones of the Sprig library.

A function that is missing here, or that is given what it does not expect, is left unevaluated.
"""

import json
import re
from collections.abc import Callable
from typing import Any

from vmgate.golang.template_values import ExecutionError, StringMap, Unevaluated, printed

Function = Callable[..., Any]


def on_strings(function: Function) -> Function:
    """Go converts nothing to a string for a function that takes strings."""

    def checked(*arguments: Any) -> Any:
        if not all(isinstance(argument, str) for argument in arguments):
            raise ExecutionError("gives a function that takes text a missing value, or no text")
        return function(*arguments)

    return checked


def _index(value: Any, *keys: Any) -> Any:
    for key in keys:
        if isinstance(value, dict) and isinstance(key, str):
            value = value.get(key, "" if isinstance(value, StringMap) else None)
        elif isinstance(value, list) and type(key) is int and 0 <= key < len(value):
            value = value[key]
        elif isinstance(value, str):
            raise Unevaluated("`index` on text")
        else:
            raise ExecutionError("has an `index` into a missing value, or past the end of a list")
    return value


def _equal(first: Any, second: Any, *others: Any) -> bool:
    if isinstance(first, dict | list) or isinstance(second, dict | list):
        raise Unevaluated("a comparison of maps or lists")
    if None not in (first, second) and type(first) is not type(second):
        raise ExecutionError("compares values of different types")
    return first == second or (bool(others) and _equal(first, *others))


def _printf(layout: str, *arguments: Any) -> str:
    parts = re.split("%(.?)", layout)
    verbs = parts[1::2]
    fits = {"v": object, "s": str}
    for at, (verb, argument) in enumerate(zip(verbs, arguments, strict=True)):
        if not (isinstance(argument, fits.get(verb, ())) or (verb, type(argument)) == ("d", int)):
            raise Unevaluated(f"`%{verb}` in `printf`")
        parts[2 * at + 1] = printed(argument)
    return "".join(parts)


def _quoted(value: Any) -> str:
    text = printed(value)
    if not text.replace("\n", "").replace("\t", "").isprintable():
        raise Unevaluated("`quote` on control characters")
    return json.dumps(text, ensure_ascii=False)


def _to_json(value: Any) -> str:
    def whole(digits: str) -> float:
        return int(number) if (number := float(digits)).is_integer() else number

    plain = json.loads(json.dumps(value), parse_float=whole)
    text = json.dumps(plain, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    return re.sub("[<>&\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _dig(*arguments: Any) -> Any:
    *keys, default, value = arguments
    for key in keys:
        if key not in _plain_map(value):
            return default
        value = value[key]
    return value


def _plain_map(value: Any) -> dict[str, Any]:
    if type(value) is not dict:
        raise TypeError
    return value


def _list(value: Any) -> list[Any]:
    if type(value) is not list:
        raise TypeError
    return value


def _indent(width: int, text: str) -> str:
    if not 0 <= width <= 1000:
        raise ValueError
    return " " * width + text.replace("\n", "\n" + " " * width)


def _ternary(yes: Any, no: Any, condition: Any) -> Any:
    if not isinstance(condition, bool):
        raise ExecutionError("gives `ternary` a condition that is no boolean")
    return yes if condition else no


FUNCTIONS: dict[str, Any] = {
    "coalesce": lambda *values: next(filter(None, values), None),
    "contains": on_strings(lambda part, text: part in text),
    "default": lambda default, value=None: value or default,
    "dig": _dig,
    "empty": lambda value: not value,
    "eq": _equal,
    "first": lambda items: next(iter(_list(items)), None),
    "get": lambda mapping, key: _plain_map(mapping).get(key, ""),
    "hasKey": lambda mapping, key: key in _plain_map(mapping),
    "hasPrefix": on_strings(lambda part, text: text.startswith(part)),
    "hasSuffix": on_strings(lambda part, text: text.endswith(part)),
    "indent": _indent,
    "index": _index,
    "join": lambda glue, items: glue.join(printed(i) for i in _list(items) if i is not None),
    "last": lambda items: next(reversed(_list(items)), None),
    "len": lambda value: len(value.encode() if isinstance(value, str) else value),
    "list": lambda *items: list(items),
    "lower": on_strings(str.lower),
    "ne": lambda first, second: not _equal(first, second),
    "nindent": lambda width, text: "\n" + _indent(width, text),
    "not": lambda value: not value,
    "printf": _printf,
    "quote": lambda *values: " ".join(_quoted(value) for value in values if value is not None),
    "replace": on_strings(lambda old, new, text: text.replace(old, new)),
    "splitList": on_strings(lambda glue, text: text.split(glue)),
    "squote": lambda *values: " ".join(f"'{printed(v)}'" for v in values if v is not None),
    "ternary": _ternary,
    "toJson": _to_json,
    "toString": printed,
    "trim": on_strings(lambda text: text.strip()),
    "trimPrefix": on_strings(lambda part, text: text.removeprefix(part)),
    "trimSuffix": on_strings(lambda part, text: text.removesuffix(part)),
    "trunc": lambda n, text: (text.encode()[:n] if n >= 0 else text.encode()[n:]).decode(),
    "upper": on_strings(str.upper),
}

# The others that exist, as of Sprig 3.3. Any further name fails when the template is parsed.
OTHER_NAMES = frozenset(
    """
    and call ge gt html js le lt or print println slice urlquery
    abbrev abbrevboth add add1 add1f addf adler32sum ago all any append atoi b32dec b32enc b64dec
    b64enc base bcrypt biggest buildCustomCert camelcase cat ceil chunk clean compact concat date
    dateInZone dateModify date_in_zone date_modify decryptAES deepCopy deepEqual derivePassword
    dict dir div divf duration durationRound encryptAES ext fail float64 floor fromJson genCA
    genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert
    genSignedCertWithKey has hello htmlDate htmlDateInZone htpasswd initial initials int int64
    isAbs kebabcase keys kindIs kindOf max maxf merge mergeOverwrite min minf mod mul mulf
    mustAppend mustChunk mustCompact mustDateModify mustDeepCopy mustFirst mustFromJson mustHas
    mustInitial mustLast mustMerge mustMergeOverwrite mustPrepend mustPush mustRegexFind
    mustRegexFindAll mustRegexMatch mustRegexReplaceAll mustRegexReplaceAllLiteral mustRegexSplit
    mustRest mustReverse mustSlice mustToDate mustToJson mustToPrettyJson mustToRawJson mustUniq
    mustWithout must_date_modify nospace now omit osBase osClean osDir osExt osIsAbs pick pluck
    plural prepend push randAlpha randAlphaNum randAscii randBytes randInt randNumeric regexFind
    regexFindAll regexMatch regexQuoteMeta regexReplaceAll regexReplaceAllLiteral regexSplit
    repeat rest reverse round semver semverCompare seq set sha1sum sha256sum sha512sum shuffle
    snakecase sortAlpha split splitn sub subf substr swapcase title toDate toDecimal toPrettyJson
    toRawJson toStrings trimAll trimall tuple typeIs typeIsLike typeOf uniq unixEpoch unset until
    untilStep untitle urlJoin urlParse uuidv4 values without wrap wrapWith
    """.split()  # noqa: SIM905
)
