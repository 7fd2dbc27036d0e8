import click


@click.command("schema")
@click.option("--out", metavar="FILE", help="Write it to a file instead.")
def command(out: str | None) -> None:
    """Print the JSON Schema with which an editor completes assignment files."""
    import json
    from pathlib import Path

    from grader.files import write_atomically
    from workings.authoring.schema import schema

    text = json.dumps(schema(), indent=1)
    if out:
        write_atomically(Path(out), text + "\n")
    else:
        click.echo(text)
