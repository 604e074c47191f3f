"""Findings speak of what a v1alpha1 manifest has."""

from tests.support.objects import Repo, vm

QUIET = {"rules": {"ignore": ["deprecated-version"]}}


def test_a_field_left_over_from_it_is_shown_its_new_place(tmp_path):
    (finding,) = Repo(tmp_path).check(vm=vm(version=3, vmMetadata={"secretName": "init"}))
    assert finding["help"].endswith("use spec.bootstrap")


def test_a_bad_network_name_is_shown_where_it_stands(tmp_path):
    manifest = vm(version=1, networkInterfaces=[{"networkName": "VM Network"}])
    (finding,) = Repo(tmp_path).check(config=QUIET, vm=manifest)
    assert finding["path"] == "spec.networkInterfaces[0].networkName"


def test_another_transport_is_called_that(tmp_path):
    before, after = (
        vm(version=1, vmMetadata={"secretName": "init", "transport": transport})
        for transport in ("CloudInit", "OvfEnv")
    )
    findings = Repo(tmp_path).check({"vm": before}, QUIET, vm=after)
    assert {finding["message"].partition(",")[0] for finding in findings} == {
        "the transport cannot change"
    }
