"""The types of vApp properties, as VM Operator's source reads them."""

import pytest

from vmgate.guest.customization.vapp import misfit


@pytest.mark.parametrize(
    ("type_", "value", "problem"),
    [
        ("int", "-2147483648", ""),
        ("int", "+007", ""),
        ("int", "2147483648", "is out of range"),
        ("int", "9" * 5000, "is out of range"),
        ("int", "1_000", "is not a whole number"),
        ("int", " 4", "is not a whole number"),
        ("int", "4\r\n", "ends in a line break"),
        ("int(1..65535)", "65535", ""),
        ("int(1..65535)", "0", "is out of range"),
        ("int(1..65535)", "+1", "is not a whole number"),
        ("int(-5..5)", "+1", ""),
        ("real", ".5e-3", ""),
        ("real", "-Inf", ""),
        ("real", "1e999", "is out of range"),
        ("real", "0,5", "is not a number"),
        ("real(0..1.5)", "1.6", "is out of range"),
        ("ip", "10.0.0.5/24", ""),
        ("ip", "fd00::5", ""),
        ("ip", "10.0.0.05", "is not an IP address"),
        ("ip:VM Network", "10.0.0.5", "is of a type that the operator cannot set"),
        ("expression", "a", "is of a type that the operator cannot set"),
        ("string", "a" * 65536, "is too long"),
        ("string(..3)", "éé", "is too long"),
        ("string(..3)", "abc\n", "ends in a line break"),
        ("password(8..)", "1234567", "is too short"),
        ("password(8..)", "a" * 65536, ""),
        ("string(2..3)", "abc", ""),
        ('string["a", "b"]', "c", ""),
        ("boolean", "yes", ""),
    ],
    ids=lambda text: text[:20],
)
def test_a_value_is_held_against_its_type(type_, value, problem):
    assert misfit(type_, value) == problem
