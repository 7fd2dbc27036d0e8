from pathlib import Path

import click

from workings.support.jobs_option import jobs_option


@click.command("report")
@click.argument("built", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("results", type=click.Path(path_type=Path))
@click.option(
    "--out", metavar="FILE", type=click.Path(path_type=Path), help="By default, RESULTS/report.html."
)
@jobs_option
def command(built: Path, results: Path, out: Path | None, jobs: int | None) -> None:
    """Write a page on how the class did, and on signs of copying."""
    from workings.reports.reporting import report

    click.echo(report(built, results, out=out, jobs=jobs).summary())
