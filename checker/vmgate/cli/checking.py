"""What `vmgate check` does, apart from click."""

import sys

from vmgate import engine
from vmgate.cli.options import ENGINE_OPTIONS, taking_engine_options
from vmgate.cli.output import Output, options_for, taking_outputs, write
from vmgate.cli.parameters import Option
from vmgate.errors import UsageError
from vmgate.findings import INTERNAL_ERROR, Report, Severity
from vmgate.report import BARE_LISTS, FORMATS, Style, Threshold, render, wording
from vmgate.spelling import count

OPTIONS = (
    *ENGINE_OPTIONS,
    *options_for(FORMATS),
    Option(
        "--fail-on",
        "The lowest severity that gives exit code 1. Default: error.",
        choices=("error", "warning"),
    ),
    Option("--fail-on-not-checked", "Also fail if something is not checked."),
    Option("--quiet", "Leave out infos, and do not list what was not checked.", negatable=True),
    Option("--show-skipped", "List every object and file that was skipped."),
)


def _check(
    options: engine.Options,
    outputs: tuple[Output, ...],
    fail_on: Severity | None,
    fail_on_not_checked: bool,
    quiet: bool | None,
    show_skipped: bool,
) -> int:
    """Check manifests as the Supervisor would.

    Each PATH is a file, a folder, or - for standard input. The default is the working directory.
    """
    config = options.config
    threshold = Threshold(
        fail_on or config.fail_on, fail_on_not_checked or config.fail_on_not_checked
    )
    report = engine.run(options).report
    for output in outputs:
        style = Style(output.color, bool(quiet), threshold, show_skipped)
        write(render(output.format, report, style), output.file)
    is_untold = all(output.format in BARE_LISTS for output in outputs)
    if is_untold and (threshold.not_checked or not quiet):
        sys.stderr.writelines(f"{line}\n" for line in wording.not_checked(report))
    if all(output.file or output.format in BARE_LISTS for output in outputs):
        print(wording.summary(report), file=sys.stderr)
    require_complete(report)
    return int(threshold.fails(report))


def require_complete(report: Report) -> None:
    if crashes := sum(finding.rule == INTERNAL_ERROR for finding in report.findings):
        raise UsageError(
            f"the report is incomplete: vmgate itself failed on {count(crashes, 'object')};"
            " VMGATE_DEBUG=1 shows the traceback"
        )


run = taking_engine_options(taking_outputs(FORMATS, _check))
