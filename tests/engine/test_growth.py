"""Work grows no faster than the input. Lines of vmgate's code are counted, since time is noisy."""

import random
import shutil
import sys

import pytest

from benchmarks import shapes
from tests.support.in_process import found, run
from vmgate.config.patterns import PatternLists, compile_patterns
from vmgate.engine import locate

# What finds an object or a path's settings. The checks of one VM would drown the growth out.
COUNTED = ("settings.py", "patterns.py", "view.py", "index.py", "contexts.py", "duplicates.py")


def lines_run(repo, *arguments):
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    def enter(frame, event, argument):
        return count if frame.f_code.co_filename.endswith(COUNTED) else None

    outer = sys.gettrace()
    sys.settrace(enter)
    try:
        done = run(repo, "check", "--no-cache", "--jobs", "1", *arguments)
    finally:
        sys.settrace(outer)
    assert done.code in (0, 1), done.err
    return lines


@pytest.mark.parametrize(
    "write", [shapes.with_paths_entries, shapes.on_one_claim, shapes.with_one_name]
)
def test_five_times_the_input_is_five_times_the_work(tmp_path, write):
    counts = []
    for size in (25, 125):
        write(repo := tmp_path / str(size), size)
        base = shutil.copytree(repo, tmp_path / f"base-{size}")
        counts.append(lines_run(repo, "--base", base))
    assert counts[1] < 5.5 * counts[0]


@pytest.mark.parametrize(
    "write", [shapes.on_one_claim, shapes.with_one_mac_address, shapes.with_one_ip_address]
)
def test_a_vm_that_shares_a_thing_records_no_lookup_of_all_the_others(tmp_path, monkeypatch, write):
    sizes, pack = [], locate.checksums
    monkeypatch.setattr(locate, "checksums", lambda keys: sizes.append(len(keys)) or pack(keys))
    write(tmp_path, 100)
    assert run(tmp_path, "check", "--jobs", "1").code == 0
    assert 0 < max(sizes) < 60


def test_an_address_is_compared_with_more_than_its_first_other_user(tmp_path):
    shapes.with_one_ip_address(tmp_path, 4)
    *_, third, last = sorted(f for f in tmp_path.glob("*/*.yaml") if f.stem != "shared")
    last.write_text(last.read_text().replace(f"{{name: {last.stem}}}", f"{{name: {third.stem}}}"))
    assert found(tmp_path).count("address-used-twice") == 2


def test_the_index_of_patterns_misses_no_match():
    rng = random.Random(1)
    names = ["a", "ab", "b", "a b", "!a", "a*", "*b", "**", "?", "[ab]", "a\\b", "a ", ".", ""]

    def pattern():
        path = "/".join(rng.choices(names, k=rng.randint(1, 3)))
        return rng.choice(["", "", "!", "/", "./"]) + path + rng.choice(["", "/", " ", "/ "])

    lists = [[pattern() for _ in range(rng.randint(1, 2))] for _ in range(600)]
    index = PatternLists(lists)
    for _ in range(100):
        path = "/".join(rng.choices(names[:5], k=rng.randint(1, 4)))
        expected = [at for at, lines in enumerate(lists) if compile_patterns(lines)(path)]
        assert index.matching(path) == expected
