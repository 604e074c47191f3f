"""What a reviewer reads is short, and true."""

from tests.support.gitops import vm
from tests.support.in_process import report
from tests.support.repos import write


def test_an_empty_mapping_is_not_called_null(tmp_path):
    manifest = vm(more="bootstrap: {sysprep: {sysprep: {}}}").replace("v1alpha5", "v1alpha3")
    write(tmp_path, {"vm.yaml": manifest})
    [finding] = report(tmp_path, "--target", "9.0", "--apply", "server")["findings"]
    assert (finding["rule"], finding["stage"]) == ("wrong-type", "next-apply")
    assert "null" not in finding["message"]
    assert "spec.bootstrap.sysprep.sysprep" in finding["help"]
