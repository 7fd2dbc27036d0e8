from typing import Literal

import click


@click.command("gradescope")
@click.argument("built", metavar="DIR")
@click.option("--out", required=True, metavar="ZIP", help="The autograder to write.")
@click.option(
    "--marks",
    type=click.Choice(["after_published", "after_due_date", "visible"]),
    default="after_published",
    show_default=True,
    help="When students see their marks and feedback.",
)
@click.option("--reveal", is_flag=True, help="Give the answers in that feedback.")
def command(
    built: str, out: str, marks: Literal["after_published", "after_due_date", "visible"], reveal: bool
) -> None:
    """Write a Gradescope autograder for the sheets in DIR.

    Until marks are shown, a student sees only how their answers were read, and the public examples.
    """
    from workings.hosted.gradescope import export_gradescope
    from workings.support.printable import counted

    without_email = export_gradescope(built, out, marks=marks, reveal=reveal)
    click.echo(f"Wrote {out}. It holds the key, so give it to nobody but Gradescope.")
    if without_email:
        click.echo(
            f"The roster gives no email address for {counted(len(without_email), 'student')}. "
            "Gradescope's Student ID must equal their id."
        )
