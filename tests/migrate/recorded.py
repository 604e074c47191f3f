"""The recorded manifests as input for `vmgate migrate`. Run it to print the share that migrates."""

import gzip
import json
import re
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import yaml

from tests.support import in_process, repos
from vmgate.releases import RELEASES

FOLDER = Path(__file__).parents[1] / "conformance" / "cases"


class _WithoutAliases(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


def target_of(case):
    return case.get("target", "latest")


def newest_for(case):
    return f"vmoperator.vmware.com/{RELEASES[target_of(case)].preset.stored}"


@cache
def base_cluster(target):
    name = "base-cluster.yaml" if target == "latest" else f"releases/base-cluster-{target}.yaml"
    return list(yaml.safe_load_all((FOLDER / name).read_text()))


def older_cases():
    """Gives the cases whose manifest is in an older version than their release stores."""
    cases = (
        json.loads(line)
        for file in sorted(FOLDER.rglob("*.jsonl.gz"))
        for line in gzip.decompress(file.read_bytes()).splitlines()
    )
    return [
        case
        for case in cases
        if "vmoperator.vmware.com/v1alpha1" <= case["object"]["apiVersion"] < newest_for(case)
    ]


def is_admitted(case):
    stages = ("apply", "first-update", "next-apply")
    return not any(answer.get(stage) for answer in case["expect"].values() for stage in stages)


def as_yaml(obj, flow=False):
    return yaml.dump(obj, Dumper=_WithoutAliases, sort_keys=False, default_flow_style=flow)


def lay_out(case, root, text):
    """The apply mode stays unknown, so that both are proven."""

    def identity(obj):
        return obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]

    target = target_of(case)
    cluster = {identity(obj): obj for obj in base_cluster(target) + case.get("cluster", [])}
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


def main():
    outcomes = defaultdict(Counter)
    for case in filter(is_admitted, older_cases()):
        with tempfile.TemporaryDirectory() as root:
            lay_out(case, Path(root), as_yaml(case["object"]))
            done = in_process.run(root, "migrate", "new")
        why = re.search("left: .*|nothing to migrate", done.out)
        outcomes[target_of(case)][why[0] if why else done.err or "migrated"] += 1
    for target, counts in outcomes.items():
        for outcome, number in counts.most_common():
            print(f"{target:7}{number:5} of {counts.total()}  {outcome}")


if __name__ == "__main__":
    main()
