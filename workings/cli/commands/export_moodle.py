from typing import Any

import click

from workings.quizzes.options import quiz_options


@click.command("moodle")
@quiz_options
def command(**arguments: Any) -> None:
    """Write a Moodle XML question bank (.xml) from an assignment file."""
    from workings.quizzes.export import export_moodle

    click.echo(export_moodle(**arguments).summary())
