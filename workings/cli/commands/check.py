from pathlib import Path

import click


@click.command("check")
@click.argument("folder", default=".", type=click.Path(exists=True, path_type=Path))
@click.option("--complete", is_flag=True, help="Also exit with status 1 if a part is not answered.")
def command(folder: Path, complete: bool) -> None:
    """For students: show how each answer will be read, and run the public examples.

    It has no key, so it cannot tell right from wrong. It exits with status 1 if something has to be fixed.
    """
    from workings.student.checking import check

    checked = check(folder)
    click.echo(checked)
    if checked.to_fix or (complete and checked.blank):
        raise SystemExit(1)
