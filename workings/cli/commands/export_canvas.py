from typing import Any

import click

from workings.quizzes.options import quiz_options


@click.command("canvas")
@quiz_options
def command(**arguments: Any) -> None:
    """Write a Canvas quiz (a QTI .zip) from an assignment file."""
    from workings.quizzes.export import export_canvas

    click.echo(export_canvas(**arguments).summary())
