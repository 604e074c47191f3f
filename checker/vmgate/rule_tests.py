"""Runs the examples of rules, each as a scratch repo."""

import os
import tempfile
from collections.abc import Mapping, Sequence

from vmgate import config
from vmgate.engine import Options, run
from vmgate.errors import UsageError
from vmgate.findings import BROKEN_RULE, Finding, Report
from vmgate.releases import LATEST
from vmgate.rules.files.examples import Example, as_yaml
from vmgate.values import merge_patch


def try_example(example: Example, rule_files: Sequence[str] = ()) -> str:
    """What is wrong with the example; nothing if it does what it says."""
    findings = report_of(example, rule_files).findings
    own = [finding for finding in findings if finding.rule == example.rule]
    broken = [finding for finding in findings if finding.rule == BROKEN_RULE != example.rule]
    if broken:
        return _listed("a rule failed", broken)
    if example.fails:
        return "" if own else _listed("the failing example gives no finding of the rule", findings)
    unwanted = own or [finding for finding in findings if finding.severity == "error"]
    return _listed("the passing example fails", unwanted) if unwanted else ""


def report_of(example: Example, rule_files: Sequence[str] = ()) -> Report:
    settings = {"target": LATEST, "apply": "server", "rules": {"enable": [example.rule]}}
    files = {f"new/{name}": text for name, text in example.files.items()}
    files |= {f"old/{name}": text for name, text in (example.old_files or {}).items()}
    if example.cluster:
        settings["cluster"] = {"files": ["../cluster.yaml"]}
        files["cluster.yaml"] = as_yaml(*example.cluster)
    files.setdefault("new/.vmgate.yaml", as_yaml(merge_patch(settings, example.config)))
    with tempfile.TemporaryDirectory() as root:
        new, old = os.path.join(root, "new"), os.path.join(root, "old")
        os.mkdir(old)
        _write(root, files)
        loaded = config.load(os.path.join(new, ".vmgate.yaml"))
        loaded = loaded._replace(rule_files=(*loaded.rule_files, *rule_files))
        base = None if example.old_files is None else old
        has_git = os.path.exists(os.path.join(new, ".git"))
        return run(Options((new,), loaded, base, has_git, cache=False, jobs=1)).report


def _write(root: str, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        path = os.path.normpath(os.path.join(root, name))
        if not path.startswith(os.path.join(root, "")):
            raise UsageError(f'the example file "{name}" lies outside its scratch repo')
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(text)


def _listed(complaint: str, findings: Sequence[Finding]) -> str:
    return "".join([complaint, *(f"\n  {f.severity}[{f.rule}]: {f.message}" for f in findings)])
