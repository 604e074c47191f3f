"""Seeded properties: of the text edits on any document, and of whole runs on faulty VMs."""

import codecs
import difflib
import json
import random
import re

import pytest
import yaml

from tests.fix.samples import CONFIG, errors, mend, options, vm
from tests.support.repos import commit, git, write
from vmgate import engine, fix
from vmgate.findings import Edit
from vmgate.fix.text.drafts import Draft, edited
from vmgate.values import dig, leaves

SCALARS = (1, 0, True, None, "text", "on", "1.10", "two words", "it's", "é😀", "a\nb\n", "", "a: b")


def any_value(rng, depth):
    shape = rng.random() if depth else 1
    if shape < 0.5:
        return {key: any_value(rng, depth - 1) for key in rng.sample("abcde", rng.randint(0, 4))}
    if shape < 0.7:
        return [any_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(SCALARS)


def any_text(rng, value):
    style = rng.choice(("block", "block", "mixed", "flow", "json"))
    if style == "json":
        return json.dumps(value, indent=rng.choice((None, 2)), ensure_ascii=False) + "\n"
    flow = {"block": False, "mixed": None, "flow": True}[style]
    indent = rng.choice((2, 4))
    text = yaml.safe_dump(
        value, default_flow_style=flow, indent=indent, allow_unicode=True, width=9999
    )
    commented = re.sub(r"(?m)(?<=[\w:\]}])$", lambda _: rng.choice(("", " # note")), text)
    return commented if yaml.safe_load(commented) == value else text


def any_bytes(rng, text):
    endings = rng.choice((["\n"], ["\r\n"], ["\n", "\r\n"]))
    text = text.removesuffix(rng.choice(("", "\n")))
    text = re.sub("\n", lambda _: rng.choice(endings), text)
    mark, encoding = rng.choice(
        [(b"", "utf-8")] * 3 + [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]
    )
    return mark + text.encode(encoding)


def any_edits(rng, value, turn):
    edits = []
    for number in range(rng.randint(1, 4)):
        path = rng.choice([path for path, _ in leaves(value)])
        path = path[: rng.randint(2, len(path))] if len(path) > 1 else path
        choices = [Edit("set", path, any_value(rng, 1)), Edit("remove", path)]
        if isinstance(path[-1], str):
            choices.append(Edit("rename", path, f"renamed{turn}{number}"))
            choices.append(Edit("set", (*path[:-1], f"new{turn}{number}"), any_value(rng, 2)))
        edit = rng.choice(choices)
        nested = (all(a == b for a, b in zip(e.path, edit.path, strict=False)) for e in edits)
        if not any(nested):
            edits.append(edit)
    return edits


def lines(content, draft):
    return content.decode(draft.encoding).splitlines(keepends=True)


@pytest.mark.parametrize("seed", range(2))
def test_any_edit_of_any_document_gives_its_value_and_a_patch_that_applies(tmp_path, seed):
    rng = random.Random(seed)
    drafts = []
    for number in range(150):
        value = {"first": any_value(rng, 3), "last": any_value(rng, 3)}
        content = any_bytes(rng, any_text(rng, value))
        draft = Draft.of(str(tmp_path / f"{number}.yaml"), content)
        for turn in range(2):
            if not value:
                break
            edits = any_edits(rng, value, turn)
            splices = draft.splices(0, edits)
            assert splices is not None, (draft.stream.text, edits)
            draft, value = draft.with_splices(splices), edited(value, edits)
            assert draft.stream.documents[0].value == value
        before, after = (text.decode(draft.encoding) for text in (content, draft.content))
        assert after.endswith("\n") == before.endswith("\n")
        assert after.startswith("\ufeff") == before.startswith("\ufeff")
        if "\r\n" in before and before.count("\n") == before.count("\r\n"):
            assert after.count("\n") == after.count("\r\n")
        if before.lstrip("\ufeff").startswith('{"'):
            assert json.loads(after.lstrip("\ufeff")) == value
        drafts += [draft] * (draft.content != content)
    write(tmp_path, {draft.path: draft.original for draft in drafts})
    patch = "".join(fix.patch(draft, str(tmp_path)) for draft in drafts)
    git(write(tmp_path, {"patch": patch.encode()}), "apply", "--whitespace=nowarn", "patch")
    assert [d.path for d in drafts if (tmp_path / d.path).read_bytes() != d.content] == []


def any_volume(rng, name):
    volume = {"name": name, "persistentVolumeClaim": {"claimName": name}}
    if rng.random() < 0.8:
        unit = rng.choice((1, 2, 3, 4, 7, 99))
        volume |= {"controllerType": "SCSI", "controllerBusNumber": 1, "unitNumber": unit}
    return volume


MISTAKES = (
    ("powerState", "powerstate"),
    ("PoweredOff", "poweredoff"),
    ("storageClass", "storageclas"),
    ("v1-10", "1.10"),
    ("SCSI", "scsi"),
    ("unitNumber", "unitnumber"),
)


def any_change(rng, name):
    """A VM in the base, and the text of its next revision."""
    old = yaml.safe_load(vm("powerState: PoweredOff", "labels: {version: v1-10}", name))
    old["spec"]["volumes"] = [any_volume(rng, f"{name}-old{n}") for n in range(rng.randint(0, 2))]
    more = [any_volume(rng, f"{name}-new{n}") for n in range(rng.randint(0, 3))]
    text = any_text(rng, old | {"spec": old["spec"] | {"volumes": old["spec"]["volumes"] + more}})
    for right, wrong in rng.sample(MISTAKES, rng.randint(0, 3)):
        text = text.replace(right, wrong, 1)
    return old, text


@pytest.mark.parametrize("seed", range(2))
def test_a_run_mends_only_its_lines_moves_no_old_volume_and_settles(tmp_path, seed):
    rng = random.Random(seed)
    changes = {f"vm{n}.yaml": any_change(rng, f"vm{n}") for n in range(30)}
    commit(tmp_path, CONFIG | {name: json.dumps(old) for name, (old, _) in changes.items()})
    write(tmp_path, {name: any_bytes(rng, text) for name, (_, text) in changes.items()})
    before = engine.run(options(tmp_path, base="HEAD")).report
    mended = mend(tmp_path, unsafe=True, base="HEAD")
    after = engine.run(options(tmp_path, base="HEAD")).report

    assert len(mended.drafts) > 10
    assert after == mended.report
    assert len(errors(after)) < len(errors(before))
    assert not mend(tmp_path, unsafe=True, base="HEAD").drafts

    def marks(findings):
        return {(f.subject, f.rule, f.path) for f in findings if f.severity == "error"}

    assert not marks(mended.fixed) & marks(after.findings)
    hidden = {f.subject for f in before.findings if f.severity == "error" and f.stage == "apply"}
    fixed_fields = {(f.subject, e.path) for f in mended.fixed for e in f.fix.edits}
    for subject, _, path in marks(after.findings) - marks(before.findings):
        assert subject in hidden
        assert (subject, path) not in fixed_fields

    for draft in mended.drafts:
        old, text = changes[draft.path.rpartition("/")[2].rpartition("\\")[2]]
        new = draft.stream.documents[0].value
        for index, volume in enumerate(old["spec"]["volumes"]):
            now = dig(new, "spec", "volumes", index)
            assert now.get("unitNumber", now.get("unitnumber")) == volume.get("unitNumber")
        assert draft.stream.text.count("# note") == text.count("# note")
        diff = difflib.ndiff(lines(draft.original, draft), lines(draft.content, draft))
        for line in (line for line in diff if line.startswith("- ")):
            assert re.search(r"(?i)power|storageclas|1\.10|scsi|unitnumber", line)
