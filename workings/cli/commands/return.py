from pathlib import Path
from typing import Any

import click

from workings.lms import NAMES

_PATH = click.Path(path_type=Path)


@click.command("return")
@click.argument("built", metavar="DIR", type=_PATH)
@click.argument("results", type=_PATH)
@click.option(
    "--to", required=True, type=click.Choice(NAMES, case_sensitive=False), help="With no LMS, mail."
)
@click.option("--out", required=True, metavar="FOLDER", type=_PATH, help="Where the files to upload go.")
@click.option("--reveal", is_flag=True, help="Put the worked solutions in each marked sheet.")
@click.option("--roster", metavar="FILE", type=_PATH, help="A fresh gradebook export or grading worksheet.")
@click.option("--column", metavar="NAME", help="The assignment's name in the LMS. By default, the title.")
@click.option("--out-of", metavar="POINTS", type=float, help="Scale the marks to this many points.")
@click.option("--hold", metavar="ID", multiple=True, help="Return nothing to this student until released.")
@click.option("--release", metavar="ID", multiple=True, help="Stop holding this student back.")
@click.option("--since", metavar="FOLDER", type=_PATH, help="Write only what changed after that export.")
@click.option(
    "--lms-deducts/--we-deduct",
    "lms_deducts",
    default=None,
    help="Who takes the late penalty, where the LMS can have a policy of its own.",
)
def command(built: Path, results: Path, **options: Any) -> None:
    """Write a gradebook, and each student's sheet with its marks.

    Students who handed in nothing, await review or are held back are left out. Nobody gets a zero for that.
    """
    from workings.returns.returning import return_marks

    click.echo(return_marks(built, results, **options).summary())
