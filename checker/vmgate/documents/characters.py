"""Line ends, byte order marks, and the characters that look like others."""

_ODD = {
    "\t": "a tab",
    **dict.fromkeys("\xa0\u2007\u202f", "a non-breaking space"),
    **dict.fromkeys("\u2018\u2019\u201a\u201c\u201d\u201e", "a curly quote"),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "a typographic dash"),
    **dict.fromkeys("\u2002\u2003\u2009\u200a\u3000", "a typographic space"),
    **dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "an invisible character"),
    **dict.fromkeys("\x85\u2028\u2029", "a Unicode line break"),
    **dict.fromkeys(map(chr, range(0xFF01, 0xFF5F)), "a full-width character"),
}


def normalized(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\ufeff" in text:
        # Files that were joined into one stream each bring their own mark.
        text = text.lstrip("\ufeff").replace("\n\ufeff", "\n")
    return text


def odd_character(text: str) -> str | None:
    """Names the first character that only looks like plain text: `a curly quote (U+201C)`."""
    index = find_odd(text)
    if index is None:
        return None
    return f"{_ODD[text[index]]} (U+{ord(text[index]):04X})"


def find_odd(text: str) -> int | None:
    return min(map(text.index, _ODD.keys() & set(text)), default=None)
