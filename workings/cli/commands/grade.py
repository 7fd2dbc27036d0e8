from pathlib import Path
from typing import Any

import click

from workings.support.jobs_option import jobs_option


@click.command("grade")
@click.argument("built", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("submissions", required=False, type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, metavar="RESULTS", type=click.Path(path_type=Path), help="Where results go."
)
@click.option(
    "--roster",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="The class, where DIR was built with --variants.",
)
@click.option(
    "--groups", metavar="FILE", type=click.Path(path_type=Path), help="Who hands in together, for group work."
)
@click.option("--afresh", is_flag=True, help="Mark everyone, and not only those for whom something changed.")
@click.option("--reveal", is_flag=True, help="Give the answers in the feedback.")
@click.option(
    "--fail-under",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    help="Exit with status 1 if any student has less than this, or no mark.",
)
@jobs_option
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights.")
@click.option("--ci", is_flag=True, help="Also write junit.xml and summary.md.")
def command(
    built: Path, submissions: Path | None, out: Path, fail_under: float | None, **options: Any
) -> None:
    """Mark submissions against the key in DIR.

    SUBMISSIONS holds a folder per student id, or is an LMS's download, scans of answer sheets or an exam
    scanner's table. Work that RESULTS received earlier still counts, so give only what is new, or nothing to
    bring the marks up to date.
    """
    from workings.marks.grading import grade
    from workings.marks.summary import listed

    grading = grade(built, submissions, out, **options)
    click.echo(grading)
    if fail_under is not None and (under := grading.under(fail_under)):
        names = listed(grade.student.id for grade in under)
        raise click.ClickException("\n".join([f"Under {fail_under:g}%:", *names]))
