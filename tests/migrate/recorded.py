"""The recorded manifests as input for `vmgate migrate`. Run it to print the share that migrates."""

import gzip
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from tests.support import in_process, repos

FOLDER = Path(__file__).parents[1] / "conformance" / "cases"
BASE_CLUSTER = list(yaml.safe_load_all((FOLDER / "base-cluster.yaml").read_text()))
OLDER = re.compile(r"vmoperator\.vmware\.com/v1alpha[1-5]")


class _WithoutAliases(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


def older_cases():
    """Gives the cases that were recorded on `latest` with a manifest in an older version."""
    cases = (
        json.loads(line)
        for file in sorted(FOLDER.glob("*.jsonl.gz"))
        for line in gzip.decompress(file.read_bytes()).splitlines()
    )
    return [
        case
        for case in cases
        if case.get("target", "latest") == "latest"
        and OLDER.fullmatch(case["object"]["apiVersion"])
    ]


def is_admitted(case):
    stages = ("apply", "first-update", "next-apply")
    return not any(answer.get(stage) for answer in case["expect"].values() for stage in stages)


def as_yaml(obj, flow=False):
    return yaml.dump(obj, Dumper=_WithoutAliases, sort_keys=False, default_flow_style=flow)


def lay_out(case, root, text, target="latest"):
    """The apply mode stays unknown, so that both are proven."""

    def identity(obj):
        return obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]

    cluster = {identity(obj): obj for obj in BASE_CLUSTER + case.get("cluster", [])}
    config = {
        "target": target,
        "privileged": case.get("user") == "privileged",
        "network": case.get("network", "VPC"),
        "features": case.get("features", {}),
        "cluster": {"files": ["cluster.json"], "complete": True},
    }
    listed = {"apiVersion": "v1", "kind": "List", "items": list(cluster.values())}
    files = {".vmgate.yaml": json.dumps(config), "cluster.json": json.dumps(listed)}
    files |= {"old/manifest.yaml": text, "new/manifest.yaml": text}
    repos.write(root, {name: content.encode() for name, content in files.items()})


def main(target="latest"):
    outcomes = Counter()
    for case in filter(is_admitted, older_cases()):
        with tempfile.TemporaryDirectory() as root:
            lay_out(case, Path(root), as_yaml(case["object"]), target)
            done = in_process.run(root, "migrate", "new")
        why = re.search("left: .*|nothing to migrate", done.out)
        outcomes[why[0] if why else done.err or "migrated"] += 1
    for outcome, number in outcomes.most_common():
        print(f"{number:5} of {outcomes.total()}  {outcome}")


if __name__ == "__main__":
    main(*sys.argv[1:])
