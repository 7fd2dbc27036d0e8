"""What `export moodle` and `export canvas` both take."""

from collections.abc import Callable

import click

from workings.support.jobs_option import jobs_option


def quiz_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("assignment", metavar="FILE"),
        click.option("--variants", required=True, type=int, metavar="N", help="Variants of each question."),
        click.option("--out", required=True, metavar="FILE", help="The bank to write. It holds the answers."),
        click.option(
            "--seed", metavar="S", help="A fixed secret, for demos and tests: students could guess it."
        ),
        jobs_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command
