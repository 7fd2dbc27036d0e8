from typing import Any

import click

from workings.support.jobs_option import jobs_option


@click.command("practice")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--out", required=True, metavar="DIR", help="The folder for the site.")
@click.option("--variants", type=int, default=10, show_default=True, metavar="N", help="Of each exercise.")
@click.option("--title", default="Practice", metavar="TEXT", help="For the top of the page.")
@click.option("--avoid", multiple=True, metavar="DIR", help="A build whose sheets must not be given away.")
@click.option("--not-for-marks", is_flag=True, help="The assignment files are for practice alone.")
@click.option("--seed", default="practice", metavar="S", help="Another seed gives other variants.")
@jobs_option
def command(names: tuple[str, ...], **options: Any) -> None:
    """Write a practice site that students need only a browser for.

    Name exercises or topics from `workings list`, a FILE.py or an assignment file. With no name it has every
    built-in exercise but those that ask for code.
    """
    from workings.practice.site import export_practice

    click.echo(export_practice(*names, **options).summary())
