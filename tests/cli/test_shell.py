"""What the command does around the engine: arguments, output and failures."""

import os
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.programs import require
from tests.support.repos import vmgate
from vmgate import __version__, engine
from vmgate.cli import checking, main
from vmgate.cli.commands import COMMANDS, check
from vmgate.cli.parameters import read_plainly
from vmgate.config.model import Selection
from vmgate.findings import Report

NOTHING_FOUND = SimpleNamespace(report=Report())


@pytest.fixture
def runs(monkeypatch, tmp_path):
    """The options of each run of an engine that finds nothing."""
    seen = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(engine, "run", lambda options: seen.append(options) or NOTHING_FOUND)
    return seen


def test_version(tmp_path):
    assert vmgate(tmp_path, "--version").stdout == f"vmgate {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(name, capsys):
    assert main(["--help"]) == main([name, "--help"]) == 0
    printed = capsys.readouterr().out
    assert f"\n  {name} " in printed
    assert f"Usage: vmgate {name} " in printed


def test_no_command_shows_the_help_and_is_no_pass(capsys):
    assert main([]) == 2
    assert "Commands:" in capsys.readouterr().err


def test_defaults(runs):
    assert main(["check"]) == 0
    [options] = runs
    assert options._replace(config=None) == engine.Options(
        paths=(".",),
        config=None,
        base=None,
        default_base=True,
        new_only=False,
        staged=False,
        cache=True,
        jobs=None,
        progress=None,
    )
    assert options.config.flags == ()


def test_flags_reach_the_engine(runs, tmp_path):
    (tmp_path / "c.yaml").touch()
    flags = "a - --base none --new-only --staged --no-cache --jobs 3 --target 9.0 --apply client"
    more = "--namespace n --cluster c.yaml --ignore a,b --ignore c --enable d --baseline b.json"
    assert main(["check", *flags.split(), *more.split()]) == 0
    [options] = runs
    assert (options.paths, options.base, options.default_base) == (("a", "-"), None, False)
    assert (options.new_only, options.staged, options.cache, options.jobs) == (True, True, False, 3)
    assert options.config.baseline == os.path.abspath("b.json")
    assert dict(options.config.flags) == {
        "target": "9.0",
        "stands_in_for": "",
        "apply": "client",
        "namespace": "n",
        "cluster_files": (os.path.abspath("c.yaml"),),
        "rules": Selection(ignore=("a", "b", "c"), enable=("d",)),
    }


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("chek", "did you mean `check`?"),
        ("check --formt json", "--format"),
        ("check --apply both", "'server'"),
        ("check --base", "requires an argument"),
        ("check --base=", "--base is empty"),
        ("check --jobs 0", "from 1 up"),
        ("check --config absent.yaml", "absent.yaml"),
        ("check --format yaml", 'no format "yaml"'),
        ("check --format json --format text", "would both go to standard output"),
        ("check --format json=a --format text --output ./a", "would both go to ./a"),
        ("check --format json=a --output b", "--output has nothing to hold"),
        ("check --format json=", "is empty"),
        ("check --output .", "it is a folder"),
        ("check --output file/below", "is not a folder"),
    ],
)
def test_bad_usage_is_one_line_before_any_work(runs, tmp_path, capsys, arguments, complaint):
    (tmp_path / "file").touch()
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert (out, runs, err.count("\n")) == ("", [], 1)
    assert err.startswith("vmgate: ")
    assert complaint in err


@pytest.mark.parametrize("arguments", [["check"], ["check", "--"]], ids=["plain", "click"])
@pytest.mark.parametrize(
    ("failure", "line"),
    [
        (KeyboardInterrupt(), "interrupted"),
        (
            ValueError("a\n\x1b[2J"),
            "internal error (ValueError: a \\x1b[2J); VMGATE_DEBUG=1 shows the traceback",
        ),
    ],
)
def test_a_failure_is_one_line(runs, monkeypatch, capsys, arguments, failure, line):
    def fail(options):
        raise failure

    monkeypatch.setattr(engine, "run", fail)
    assert main(arguments) == 2
    assert capsys.readouterr() == ("", f"vmgate: {line}\n")


def test_debug_shows_the_traceback(runs, monkeypatch, capsys):
    monkeypatch.setattr(engine, "run", lambda options: 1 / 0)
    monkeypatch.setenv("VMGATE_DEBUG", "1")
    assert main(["check"]) == 2
    assert "Traceback" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="Windows has no EPIPE")
def test_a_closed_pipe_is_no_pass(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "vmgate", "schema", "report"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize(("stream", "code"), [("stdout", 2), ("stderr", 0)])
def test_a_stream_that_was_never_open(runs, capsys, stream, code):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(["check"]) == code
    assert "internal error" not in "".join(capsys.readouterr())


@pytest.mark.parametrize(("seconds", "hooked", "shown"), [(0, 0, 0), (2, 0, 1), (2, 1, 0)])
def test_progress_shows_after_a_second(runs, monkeypatch, capsys, seconds, hooked, shown):
    def run(options):
        monkeypatch.setattr("time.monotonic", lambda: seconds)
        if options.progress:
            options.progress(1500, 2000)
        return NOTHING_FOUND

    monkeypatch.setattr(engine, "run", run)
    monkeypatch.setattr("time.monotonic", lambda: 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    if hooked:
        monkeypatch.setenv("PRE_COMMIT", "1")
    main(["check"])
    line = "checking 1,500 of 2,000"
    assert capsys.readouterr().err == f"\r{line}\r\r{' ' * len(line)}\r" * shown


@pytest.mark.parametrize(
    ("terminal", "no_color", "choice", "coloured"),
    [
        (True, "", "auto", True),
        (True, "1", "auto", False),
        (False, "", "auto", False),
        (False, "1", "always", True),
        (True, "", "never", False),
    ],
)
def test_colour(runs, monkeypatch, capsys, terminal, no_color, choice, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    main(["check", "--color", choice])
    assert ("\x1b[" in capsys.readouterr().out) == coloured


FLAGS = [flag for option in checking.OPTIONS for flag in (option.flag, option.opposite)]
VALUES = ["", "-", "--", "-x", "a", "a=b", "9.1", "server", "never", "warning", "--help"]
WORDS = st.sampled_from(FLAGS + VALUES) | st.builds(
    "{}={}".format, st.sampled_from(FLAGS), st.sampled_from(VALUES)
)


@settings(max_examples=400)
@given(st.lists(WORDS, max_size=4))
def test_the_plain_reading_agrees_with_click(arguments):
    plain = read_plainly(checking.OPTIONS, arguments)
    try:
        assert plain is None or plain == check.command.make_context("check", arguments[:]).params
    except click.ClickException:
        pytest.fail("only click refuses these")


def test_bash_completes_commands_and_choices(tmp_path):
    script = """
        eval "$(vmgate completion bash)"
        COMP_WORDS=(vmgate che) COMP_CWORD=1; _vmgate_completion vmgate
        COMP_WORDS=(vmgate check --apply s) COMP_CWORD=3; _vmgate_completion vmgate
        echo "${COMPREPLY[@]}"
    """
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [require("bash"), "-c", script], env={**os.environ, "PATH": path}, capture_output=True
    )
    assert done.stdout.split() == [b"check", b"server"]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_a_script(shell, capsys):
    assert main(["completion", shell]) == 0
    assert f"_VMGATE_COMPLETE={shell}_complete" in capsys.readouterr().out
