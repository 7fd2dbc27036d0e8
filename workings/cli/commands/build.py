from typing import Any

import click

from workings.support.jobs_option import jobs_option


@click.command("build")
@click.argument("assignment", metavar="FILE")
@click.option("--roster", metavar="FILE", help="The class list: CSV, TSV, xlsx, or an export from an LMS.")
@click.option("--variants", type=int, metavar="N", help="Build N nameless sheets instead.")
@click.option("--out", required=True, metavar="DIR", help="Gets students/ to hand out and private/ to keep.")
@click.option("--format", "formats", metavar="LIST", help="Any of md,tex,html,pdf.  [default: all]")
@click.option(
    "--seed", metavar="S", help="A fixed secret, for demos and tests only: students could guess it."
)
@click.option("--reissue", is_flag=True, help="Allow an edit that changes sheets which were already built.")
@click.option("--id-column", metavar="HEADER", help="The roster's column of ids, where that is unclear.")
@jobs_option
def command(**arguments: Any) -> None:
    """Build a sheet for every student, the solutions and the key."""
    from workings.sheets.building import build

    click.echo(build(**arguments).summary())
