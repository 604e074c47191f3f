import pytest
import yaml

import vmgate
from tests.support.repos import write


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setenv("VMGATE_DEBUG", "1")

    def run(new, old=None, cluster=(), beside=(), **config):
        config = {"target": "latest", "apply": "server", "network": "VPC", **config}
        files = {".vmgate.yaml": [config], "new/web.yaml": [new, *beside], "old/web.yaml": [old]}
        if cluster:
            config["cluster"], files["cluster.yaml"] = {"files": ["cluster.yaml"]}, cluster
        write(tmp_path, {name: yaml.safe_dump_all(objects) for name, objects in files.items()})
        base = tmp_path / "old" if old else None
        report = vmgate.check(tmp_path / "new", config=tmp_path / ".vmgate.yaml", base=base)
        return report.to_dict()

    return run
