import click


@click.command("init")
@click.argument("folder", metavar="DIR")
def command(folder: str) -> None:
    """Write a starter course. Files that exist are left alone."""
    from workings.authoring.starting import init

    for path in (written := init(folder)):
        click.echo(f"Wrote {path}")
    if not written:
        click.echo(f"{folder} already has every starter file.")
    click.echo(f"Next, in {folder}: workings build ps1.yaml --roster roster.csv --out ps1")
