"""Decoding, formats and YAML of raw user data."""

import base64
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.guest.texts import BODY, CONFIG, JINJA, TEXTS
from vmgate.errors import Unknown
from vmgate.guest.cloud_init.formats import observe
from vmgate.guest.decoding import DamagedGzip, decoded

PLAIN = (CONFIG + BODY).encode()
b64 = base64.b64encode


def topics(text):
    """A missing default user is left out unless the text has keys, since the VM decides then."""
    found = observe(text.encode())
    return [topic for topic, _, key, _ in found if key or topic != "no-default-user"]


@pytest.mark.parametrize(("text", "expected"), TEXTS)
def test_topics(text, expected):
    assert topics(text) == expected


@pytest.mark.parametrize(
    "data", [PLAIN, b64(b64(b64(PLAIN))), gzip.compress(PLAIN), base64.encodebytes(PLAIN)]
)
def test_base64_is_undone_repeatedly_and_then_gzip(data):
    assert decoded(data) == decoded(b64(data)) == PLAIN


def test_base64_inside_gzip_stays():
    assert decoded(gzip.compress(b64(PLAIN))) == b64(PLAIN)


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: data[:-8] + bytes(8)])
def test_damaged_gzip(damage):
    with pytest.raises(DamagedGzip):
        decoded(damage(gzip.compress(PLAIN)))


def test_gzip_is_bounded():
    with pytest.raises(Unknown, match="3 MiB"):
        decoded(gzip.compress(bytes(4 << 20)))


@pytest.mark.parametrize(
    "text",
    [
        CONFIG + "a: " + "[" * 200,
        JINJA + "a: {{ " + "(" * 2000,
        CONFIG + "users:\n${USERS}\nb: c\n",
        "${USER_DATA}\n",
        "#ps1_sysnative\n",
        '{"ignition": {"version": "3.4.0"}}',
        "version: v1alpha1\nmachine: {}\n",
        "#include\nhttps://example.com/a\n",
    ],
)
def test_what_cannot_be_read_is_not_checked(text):
    assert topics(text) == ["not-checked"]


@pytest.mark.parametrize(
    "body",
    [
        "write_files: [{path: /x, permissions: 0644}]",
        "runcmd: [[sleep, 5]]\nbootcmd:",
        "x-keys: &keys [a]\nssh_authorized_keys: *keys",
        "ssh_authorized_keys: [${KEY}]\npackage_update: ${UPDATE}",
        "users: [{name: a, passwd: '${HASH}', lock_passwd: false}]",
        "users: [{name: a, passwd: '*'}, default]",
        "user: ops\nusers: [a]\nssh_authorized_keys: [k]",
    ],
)
def test_what_works_in_a_guest_is_not_reported(body):
    assert topics(CONFIG + body) == []


def test_aliases_are_not_expanded():
    levels = "".join(f"k{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 60))
    assert topics(CONFIG + "k0: &a0 {}\n" + levels + "apt: *a59\n") == []


def test_jinja_is_not_evaluated():
    assert topics(JINJA + "hostname: {{ 9 ** (9 ** 99) }}\n") == []


PIECES = [*"\n\n\n\t'\"[]{},#|", ": ", "- ", "  ", "&a ", "*a", "<<", "!!int ", "{{", "}}", "{%"]
PIECES += ["users", "name", "passwd", "runcmd", "write_files", "? ", "s3cret", "s3cret"]


@given(st.sampled_from(["", CONFIG, JINJA]), st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_text_crashes_it_or_is_quoted(header, pieces):
    assert "s3cret" not in repr(observe((header + "".join(pieces)).encode()))
