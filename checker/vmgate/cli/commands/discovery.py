import json

import click

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.discovery import aggregated
from vmgate.cli.options import chosen_release
from vmgate.cli.output import write
from vmgate.inventory.definitions import given_crds, with_crds
from vmgate.releases import LATEST


@click.command("discovery")
@click.option(
    "--target",
    metavar="RELEASE",
    default=LATEST,
    help="The release whose kinds to list. Default: latest.",
)
@click.option(
    "--crds",
    multiple=True,
    metavar="PATH",
    type=click.Path(readable=False),
    help="CRDs to load over the bundled ones. Repeatable.",
)
def command(target: str, crds: tuple[str, ...]) -> None:
    """Print the aggregated discovery document (apidiscovery.k8s.io/v2) of the known CRDs."""
    known = with_crds(catalog.bundled(chosen_release(target)), given_crds(crds))
    write(json.dumps(aggregated(known.kinds()), indent=1) + "\n")
