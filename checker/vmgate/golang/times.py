"""Go's durations and RFC 3339 times, as whole nanoseconds."""

import re

SECOND = 10**9

_UNITS = {
    "ns": 1,
    "us": 10**3,
    "\N{MICRO SIGN}s": 10**3,
    "\N{GREEK SMALL LETTER MU}s": 10**3,
    "ms": 10**6,
    "s": SECOND,
    "m": 60 * SECOND,
    "h": 3600 * SECOND,
}
_TIME = (
    r"(?a)(\d{4})-(\d\d)-(\d\d)T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?"
    r"(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))"
)


def parse_duration(text: str) -> int:
    """As `time.ParseDuration`. Raises ValueError."""
    negative = text.startswith("-")
    body = text[1:] if text.startswith(("+", "-")) else text
    if body == "0":
        return 0
    read_term = re.compile(r"([0-9]*+)(?:\.([0-9]*+))?([^0-9.]+)").match
    total = position = 0
    while position < len(body) or not body:
        term = read_term(body, position)
        if not term or not (term[1] or term[2]) or term[3] not in _UNITS:
            raise ValueError(f'"{text}" is not a duration, such as 30s, 10m or 1h30m')
        whole, fraction = term[1].lstrip("0")[:20], (term[2] or "")[:18]
        total += int(whole + fraction or "0") * _UNITS[term[3]] // 10 ** len(fraction)
        position = term.end()
    if total >= 2**63 + negative:
        raise ValueError(f'the duration "{text}" is too long: the limit is about 292 years')
    return -total if negative else total


def format_duration(nanos: int) -> str:
    """As `Duration.String`: `1h30m0s`, `1.5ms`."""
    if nanos <= 0:
        return "-" + format_duration(-nanos) if nanos else "0s"
    for unit, places in (("ns", 0), ("\N{MICRO SIGN}s", 3), ("ms", 6)):
        if nanos < 1000 * 10**places:
            return decimal_text(nanos, places) + unit
    minutes, rest = divmod(nanos, 60 * SECOND)
    hours = f"{minutes // 60}h" if minutes >= 60 else ""
    return hours + (f"{minutes % 60}m" if minutes else "") + decimal_text(rest, 9) + "s"


def decimal_text(number: int, places: int) -> str:
    """`number` with its last digits behind a point, and no trailing zeros."""
    whole, fraction = divmod(abs(number), 10**places)
    return "-" * (number < 0) + f"{whole}.{fraction:0{places}}".rstrip("0").rstrip(".")


def parse_rfc3339(text: str) -> int | None:
    """Nanoseconds since 1970, if `time.Parse(time.RFC3339, text)` succeeds."""
    parts = re.fullmatch(_TIME, text)
    if not parts:
        return None
    year, month, day, hour, minute, second = map(int, parts.groups()[:6])
    if not (1 <= month <= 12 and day >= 1):
        return None
    days = _days_before(year, month) + day - 1
    if days >= _days_before(year, month + 1):
        return None
    offset = int(f"{parts[8]}1") * (int(parts[9]) * 60 + int(parts[10])) if parts[8] else 0
    seconds = ((days * 24 + hour) * 60 + minute - offset) * 60 + second
    return seconds * SECOND + int((parts[7] or "")[:9].ljust(9, "0"))


def is_rfc3339(text: str) -> bool:
    """Says whether Go can parse the text as an RFC 3339 time."""
    return parse_rfc3339(text) is not None


def _days_before(year: int, month: int) -> int:
    """Days from 1970 to the first of the month. Years start in March, so a leap day comes last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 719468
