import io
import os
import pickle
import sys

import pytest

from tests.support.repos import commit, git, write
from vmgate.config.model import Config, Settings
from vmgate.errors import UsageError
from vmgate.sources import find_base, open_base, open_tree

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs links, FIFOs and any name")


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    return tmp_path / "repo"


def opened(*paths, config=None, **options):
    return open_tree(paths, config or Config(root=os.getcwd()), **options)[0]


def based(base, *paths):
    return open_base(base, opened(*paths, base=base), paths)


@pytest.mark.parametrize("listing", ["git", "walk", "no program"])
def test_ignore_files_are_honoured_with_and_without_git(root, monkeypatch, listing):
    kept = ["a.YAML", "b.json", "k/Kustomization", "sub/deep/top.yaml", "sub/keep.gen.yaml"]
    dropped = ["out/x.yaml", "sub/top.yaml", "x.gen.yaml", "notes.txt", ".vmgate.yaml"]
    write(root, dict.fromkeys(kept + dropped, "a: 1"))
    write(root, {".gitignore": "out/\n*.gen.yaml\n", "sub/.gitignore": "/top.yaml\n!keep.*\n"})
    if listing != "walk":
        commit(root)
    if listing == "no program":
        monkeypatch.setenv("PATH", "")
    assert opened(".").files == kept


def test_a_path_selects_and_the_work_tree_is_the_context(root):
    commit(root, {"vms/a.yaml": "", "vms-old/a.yaml": "", "gone.yaml": ""})
    write(root, {"new.yaml": ""})
    (root / "gone.yaml").unlink()
    tree, selected = open_tree(["vms"], Config())
    assert tree.files == ["new.yaml", "vms-old/a.yaml", "vms/a.yaml"]
    assert list(filter(selected, tree.files)) == ["vms/a.yaml"]
    assert opened(".", staged=True).files == ["gone.yaml", "vms-old/a.yaml", "vms/a.yaml"]
    assert pickle.loads(pickle.dumps(tree)).files == tree.files


def test_what_is_named_is_read_though_ignored_or_excluded(root):
    commit(root, {".gitignore": "out/", "out/a.yaml": "", "vm.txt": "", "skip/a.yaml": ""})
    config = Config(root=str(root), exclude=("skip/",))
    assert opened(".", config=config).files == []
    named = opened("out", "vm.txt", "skip", config=config)
    assert named.files == ["out/a.yaml", "skip/a.yaml", "vm.txt"]


def test_own_files_are_no_manifests(root):
    write(root, dict.fromkeys(["c.yaml", "crds/x.yaml", "rules.yaml", "vm.yaml"], ""))
    settings = Settings(cluster_files=(str(root / "c.yaml"),), crds=(str(root / "crds"),))
    config = Config(root=str(root), settings=settings, rule_files=(str(root / "rules.yaml"),))
    assert opened(".", "c.yaml", config=config).files == ["vm.yaml"]


def test_outside_git_a_sibling_folder_is_not_context(root):
    write(root, {"new/a.yaml": "", "old/a.yaml": "", "classes/c.yaml": ""})
    config = Config(file=str(root / ".vmgate.yaml"), root=str(root))
    assert opened("new", config=config).files == ["a.yaml"]
    assert opened("new/a.yaml", config=config, base="old").files == ["classes/c.yaml", "new/a.yaml"]


def test_missing_path_and_empty_input_are_usage_errors(root, monkeypatch):
    with pytest.raises(UsageError, match="nowhere"):
        opened("nowhere")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n")))
    with pytest.raises(UsageError, match="empty"):
        opened("-")


def test_standard_input_alone_has_no_context(root, monkeypatch):
    commit(root, {"a.yaml": ""})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a: 1")))
    tree = opened("-")
    assert [(path, tree.read(path)) for path in tree.files] == [("<stdin>", b"a: 1")]


@posix_only
@pytest.mark.parametrize("in_git", [False, True])
def test_odd_entries_are_survived(root, in_git):
    odd = os.fsdecode(b"caf\xe9.yaml")
    write(root, {"a.yaml": "in", "../outside.yaml": "out", odd: "odd"})
    links = {
        "in.yaml": "a.yaml",
        "out.yaml": "../outside.yaml",
        "loop.yaml": "loop.yaml",
        "up": "..",
    }
    for name, target in links.items():
        (root / name).symlink_to(target)
    if in_git:
        commit(root)
    os.mkfifo(root / "pipe.yaml")
    tree = opened(".")
    readable = {path: data for path in tree.files if (data := tree.read(path))}
    assert readable == {"a.yaml": b"in", "in.yaml": b"in", odd: b"odd"}
    assert tree.read("up/outside.yaml") == tree.read("../outside.yaml") == b""


def test_a_git_base_holds_the_old_files(root):
    commit(root, {"same.yaml": "1", "edited.yaml": "1", "gone.yaml": "1", "x.tpl": "1"})
    write(root, {"edited.yaml": "2", "added.yaml": "2", "x.tpl": "2"})
    os.utime(root / "same.yaml", (1, 1))
    (root / "gone.yaml").unlink()
    index = (root / ".git/index").read_bytes()
    base = based("HEAD", ".")
    assert base.changed == {"edited.yaml", "added.yaml", "gone.yaml", "x.tpl"}
    assert base.files == ["edited.yaml", "gone.yaml", "same.yaml"]
    assert {base.read(path) for path in base.paths} == {b"1"}
    assert (root / ".git/index").read_bytes() == index


def test_a_branch_means_the_merge_base(root):
    commit(root, {"a.yaml": "fork"})
    git(root, "branch", "topic")
    commit(root, {"a.yaml": "main"})
    git(root, "tag", "tip")
    git(root, "switch", "topic")
    commit(root, {"main/b.yaml": "", "a.yaml": "topic"})
    assert based("main", ".").read("a.yaml") == b"fork"
    assert based("tip", ".").read("a.yaml") == b"main"
    assert based(find_base(opened(".")).commit, ".").read("a.yaml") == b"fork"
    git(root, "merge", "--no-commit", "--strategy=ours", "main")
    assert based(find_base(opened(".")).commit, ".").read("a.yaml") == b"main"


def test_default_base(root, monkeypatch):
    assert find_base(opened(".")).commit == ""
    git(root, "init", "--initial-branch=work")
    assert find_base(opened(".")).commit == ""
    commit(commit(root))
    assert find_base(opened(".")).commit == git(root, "rev-parse", "HEAD").strip()
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert find_base(opened(".")).commit == git(root, "rev-parse", "HEAD~1").strip()


@pytest.mark.parametrize("ref", ["origin/nope", "--output=x", "a" * 40, "HEAD~5"])
def test_unknown_refs(root, ref):
    commit(root)
    with pytest.raises(UsageError, match="neither a folder nor"):
        based(ref, ".")
    assert os.listdir(root) == [".git"]


def test_a_shallow_clone_is_told_how_to_mend_it(root, monkeypatch):
    commit(commit(root, {"a.yaml": "1"}), {"a.yaml": "2"})
    git(root.parent, "clone", "--depth=1", root.as_uri(), "clone")
    monkeypatch.chdir(root.parent / "clone")
    with pytest.raises(UsageError, match="git fetch --unshallow origin"):
        based("HEAD~1", ".")


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_is_an_earlier_copy_of_the_checked_folder(root, in_git):
    write(root, {"new/a.yaml": "2", "new/same.yaml": "1"})
    write(root, {"old/a.yaml": "1", "old/same.yaml": "1", "old/gone.yaml": "1"})
    if in_git:
        commit(root)
    base, prefix = based("old", "new"), "new/" * in_git
    assert base.files == [prefix + name for name in ("a.yaml", "gone.yaml", "same.yaml")]
    assert base.changed == {f"{prefix}a.yaml", f"{prefix}gone.yaml"}
    assert base.read(f"{prefix}a.yaml") == b"1"


def test_a_hook_sees_the_index_that_git_points_it_at(root, monkeypatch):
    commit(root, {"a.yaml": "1"})
    write(root, {"b.yaml": "1"})
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    git(root, "add", "b.yaml")
    tree = opened(".", staged=True)
    assert tree.files == ["b.yaml"]
    assert open_base("HEAD", tree, ["."]).files == ["a.yaml"]


def test_a_submodule_is_not_entered(root):
    commit(write(root / "inner.yaml", {"a.yaml": "1"}))
    tree = open_tree([str(commit(root, {"a.yaml": "1"}))], Config())[0]
    assert [path for path in tree.files if tree.read(path)] == ["a.yaml"]
    assert open_base("HEAD", tree, ["."]).changed == set()
