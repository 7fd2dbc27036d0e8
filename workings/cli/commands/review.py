from pathlib import Path
from typing import Any

import click


@click.command("review")
@click.argument("built", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--web", is_flag=True, help="Open the marking desk in your browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The desk's port. By default, a free one."
)
@click.option("--no-browser", is_flag=True, help="Print the desk's address without opening it.")
@click.option("--list", "show", is_flag=True, help="Print what waits, and change nothing.")
@click.option("--log", is_flag=True, help="Print the decisions that stand.")
@click.option("--downloads", is_flag=True, help="Print what has been graded into RESULTS.")
@click.option("--progress", is_flag=True, help="Print how much is left and done in each part.")
@click.option("--history", is_flag=True, help="Print all that has happened to the --student's work.")
@click.option("--item", metavar="ID", help="An item of review.csv.")
@click.option("--student", metavar="ID", help="A student's submission or, with --part, one of their answers.")
@click.option("--part", metavar="LABEL", help="A part, such as 3b.")
@click.option("--means", metavar="TEXT", help="Mark this in place of the answer, against each student's key.")
@click.option("--as-key", is_flag=True, help="The answer is the one in the key.")
@click.option("--blank", is_flag=True, help="There is no answer here.")
@click.option("--mark", metavar="N", help="Give the answer this many marks.")
@click.option("--tick", metavar="N,N", help="Mark the answer by these items of its rubric.")
@click.option("--rubric", is_flag=True, help="Print the rubric of the --part.")
@click.option("--rubric-item", metavar="N|new", help="Change an item of the --part's rubric, or add one.")
@click.option("--words", metavar="TEXT", help="What the item of the rubric says.")
@click.option("--worth", metavar="N", help="The item's marks. Below 0, they are taken off.")
@click.option("--share", metavar="NAME,NAME", help="Deal what waits in the --part among these markers.")
@click.option("--handed-in", metavar="WHEN", help="When the work came: a time, '2 days late' or 'on time'.")
@click.option(
    "--times",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of when everybody's work came, such as Moodle's grading worksheet.",
)
@click.option("--extend", metavar="WHEN", help="Give the student until a time, or a period such as '2 days'.")
@click.option("--excuse", is_flag=True, help="Take no late penalty from the student.")
@click.option("--adjust", metavar="N", help="Add marks to the student's total, with the reason as --comment.")
@click.option("--accept", is_flag=True, help="Mark the submission as it stands.")
@click.option("--sheet", metavar="CODE", help="Accept the submission against this sheet.")
@click.option(
    "--use",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Accept the submission with this file in place of its own.",
)
@click.option("--reject", is_flag=True, help="Give the submission no marks.")
@click.option("--assign", metavar="STUDENT", help="Mark the file as this student's.")
@click.option("--ignore", is_flag=True, help="Leave the file out.")
@click.option("--drop", metavar="QUESTION", help="Drop a question (3) or a part (3b) for everyone.")
@click.option("--restore", metavar="QUESTION", help="Bring a dropped question back.")
@click.option("--withdraw", metavar="DOWNLOAD", help="Stop counting a download, given by number or name.")
@click.option("--undo", is_flag=True, help="Take the decision back.")
@click.option("--comment", metavar="TEXT", default="", help="Words for the student's feedback.")
@click.option(
    "--marker", metavar="NAME", envvar="WORKINGS_MARKER", help="Who decides. By default, your login."
)
@click.option("--overrule", is_flag=True, help="Replace other markers' decisions on the same thing.")
@click.option("--later", is_flag=True, help="Only save the decision; marks change at the next run.")
@click.option(
    "--unconfined", is_flag=True, help="If students' code must be run, run it with your own rights."
)
def command(built: Path, results: Path, marker: str | None, overrule: bool, **request: Any) -> None:
    """Settle what waits for a marker, or change marks by hand.

    With --web it opens the marking desk. With no decision among the options it asks about each item in
    turn; --student and --part narrow the items down. RESULTS is then brought up to date.
    """
    from workings.cli.review_options import Request
    from workings.review.deciding import Review

    Request(**request).carry_out(Review(built, results, marker, overrule=overrule))
