"""A base with an unknown field got in only if it was applied client-side."""

import pytest

from tests.support.objects import Repo, grades, vm


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("server", []),
        ("client", [("image-name-changed", "error")]),
        (None, [("image-name-changed", "warning")]),
    ],
)
def test_an_immutable_change_is_as_certain_as_the_base(tmp_path, mode, expected):
    findings = Repo(tmp_path).check({"vm": vm(tier=2)}, {"apply": mode}, vm=vm(imageName="debian"))
    assert grades(findings) == expected
