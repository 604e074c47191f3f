import pytest

from vmgate.golang import glob, regexp

QUANTITY = (
    r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
    r"(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$"
)


@pytest.mark.parametrize(
    ("pattern", "name", "expected"),
    [
        ("app.*", "app.a.b", True),
        ("app", "app.a", False),
        ("**", "a/b", False),
        ("?", "é", True),
        ("?", "/", False),
        ("[^0]", "/", True),
        ("[!0]", "1", False),
        (r"[\]]\*", "]*", True),
        ("[z-a]", "m", False),
        ("[^z-a]", "m", True),
        ("{a,b}", "a", False),
        ("*[/a]*c", "a/c", False),
        ("*a" * 50 + "b", "a" * 200, False),
    ],
)
def test_glob(pattern, name, expected):
    assert glob.is_valid(pattern)
    assert glob.match(pattern, name) is expected


@pytest.mark.parametrize("pattern", ["[", "[]", "[^]", "[]x]", "a\\", "[-x]", "[a-z_-]"])
def test_a_malformed_glob_matches_nothing(pattern):
    assert not glob.is_valid(pattern)
    assert not any(glob.match(pattern, name) for name in (pattern, "x", "-"))


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("debug", "app.debug.level", True),
        ("^a$", "a\n", False),
        (r"^\w$", "é", False),
        (r"^\pL$", "é", True),
        ("[[:digit:]]", "7", True),
        ("^a{,2}$", "a{,2}", True),
        (r"\Q\C\E", r"\C", True),
        (r"^\pL.$", "a\ud800", True),
        ("^(a+)+$", "a" * 99 + "b", False),
        ("^a*b$", "a" * 5000 + "b", True),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_regexp(pattern, text, expected):
    assert regexp.matcher(pattern)(text) is expected


@pytest.mark.parametrize(
    "pattern",
    ["(?=a)", r"(a)\1", "a++", "a**", "*.a", "a(", r"\Z", r"\C", "a{1001}", "(a{99}){99}", "[z-a]"],
)
def test_go_refuses(pattern, capfd):
    assert not regexp.is_valid(pattern)
    with pytest.raises(ValueError, match="invalid regular expression"):
        regexp.matcher(pattern)
    assert capfd.readouterr().err == ""


def test_find_all_skips_an_empty_match_next_to_another():
    assert regexp.find_all("a*", "baaé") == ["", "aa", ""]
