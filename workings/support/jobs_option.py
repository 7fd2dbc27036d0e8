"""The `--jobs` of every command that starts workers. `--help` need not import the workers for it."""

import click

jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Processes. By default, as many as fit in 1 GB."
)
