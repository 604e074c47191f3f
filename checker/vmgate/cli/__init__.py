"""The command line: the list of commands, and the one place where a failure becomes a message."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from vmgate.errors import UsageError
from vmgate.report.escaping import visible

COULD_NOT_RUN = 2


def main(arguments: Sequence[str] | None = None) -> int:
    # What a command builds lives until it ends, so collecting it would only take time.
    gc.set_threshold(500_000, 100, 100)
    atexit.register(gc.freeze)
    # Python gives None for a stream that the caller closed.
    sys.stderr = sys.stderr or io.StringIO()
    try:
        if sys.stdout is None:
            raise UsageError("standard output is closed")
        code = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except UsageError as error:
        _complain(str(error))
    except BrokenPipeError:
        # Python flushes once more as it exits, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _complain("standard output was closed before all was written")
    except KeyboardInterrupt:
        _complain("interrupted")
    except Exception as error:
        if os.environ.get("VMGATE_DEBUG") == "1":
            import traceback

            traceback.print_exc()
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        _complain(f"internal error ({cause}); VMGATE_DEBUG=1 shows the traceback")
    else:
        return code
    return COULD_NOT_RUN


def _run(arguments: Sequence[str]) -> int:
    if arguments and arguments[0] == "check":
        from vmgate.cli import checking, parameters

        if values := parameters.read_plainly(checking.OPTIONS, arguments[1:]):
            return checking.run(**values) or 0
    from vmgate.cli.group import dispatch

    return dispatch(arguments)


def _complain(message: str) -> None:
    try:
        for line in message.strip().split("\n"):
            print(f"vmgate: {visible(line)}", file=sys.stderr, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
