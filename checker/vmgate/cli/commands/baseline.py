import os

import click

from vmgate import engine
from vmgate.cli.options import fixed_engine_options
from vmgate.cli.output import write
from vmgate.errors import UsageError
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.report.escaping import visible
from vmgate.spelling import count

_DEFAULT_NAME = f"known{engine.BASELINE_EXTENSION}"


@click.command("baseline")
@fixed_engine_options(changed=False)
def command(options: engine.Options) -> None:
    """Record today's findings, so that `vmgate check` reports only new ones.

    The file is that of --baseline, else of `baseline` in the config, else known.vmgate-baseline
    beside the config. Its entries for other paths, and for rules that did not run, are kept.
    """
    config = options.config
    path = config.baseline or os.path.join(config.root, _DEFAULT_NAME)
    name = os.path.basename(path)
    if name.lower().endswith(MANIFEST_EXTENSIONS):
        raise UsageError(
            f"a deployer would try to apply {name}; end it in {engine.BASELINE_EXTENSION}"
        )
    total = engine.record_baseline(options, path)
    write(f"recorded {count(total, 'finding')} in {visible(path)}\n")
    if config.baseline is None:
        write(f"to use it, add this to .vmgate.yaml:\n  baseline: {_DEFAULT_NAME}\n")
