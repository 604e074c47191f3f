import pytest

from tests.support.repos import commit, write
from vmgate.snapshot.advice import config_advice

FILE = "cluster.vmgate-snapshot"


@pytest.fixture
def advice(tmp_path, monkeypatch):
    """For a snapshot that was saved in a folder below the root of the repo."""
    monkeypatch.chdir(commit(tmp_path, {f"prod/{FILE}": ""}) / "prod")

    def given(config):
        write(tmp_path, {".vmgate.yaml": config} if config else {})
        return config_advice(FILE)

    return given


@pytest.mark.parametrize("config", ["", "target: latest\n"])
def test_the_line_is_all_that_the_config_needs(advice, config):
    [said] = advice(config)
    line = said.partition("add this line to ../.vmgate.yaml: ")[2]
    assert line == f'cluster: {{files: ["prod/{FILE}"]}}'
    assert advice(config + line) == []


@pytest.mark.parametrize(
    ("config", "kept"), [("cluster: {files: [a.yaml]}", '"a.yaml", '), ("cluster: {name: a}", "")]
)
def test_a_cluster_section_keeps_what_it_has(advice, config, kept):
    [said] = advice(config)
    assert said.endswith(f'under `cluster` in ../.vmgate.yaml: files: [{kept}"prod/{FILE}"]')


@pytest.mark.parametrize(
    "config",
    ["cluster: {files: [prod]}", f"paths: [{{match: a, cluster: {{files: [./prod/{FILE}]}}}}]"],
)
def test_a_folder_or_an_entry_of_paths_counts(advice, config):
    assert advice(config) == []


def test_a_broken_config_is_named(advice):
    [said] = advice("tagret: latest")
    assert ".vmgate.yaml:1:1" in said
