import click


@click.command("handout")
@click.argument("built", metavar="DIR")
@click.option("--out", required=True, metavar="FOLDER", help="Gets class.html, sheets.pdf and an LMS's zip.")
@click.option(
    "--format",
    "formats",
    metavar="LIST",
    help="Any of page, pdf and an LMS's name.  [default: all that can be made]",
)
@click.option(
    "--roster", metavar="FILE", help="The LMS's list for this assignment, if DIR was built from another list."
)
def command(built: str, out: str, formats: str | None, roster: str | None) -> None:
    """Pack built sheets for posting or printing."""
    from workings.sheets.handout import hand_out

    click.echo(hand_out(built, out=out, formats=formats, roster=roster).summary())
