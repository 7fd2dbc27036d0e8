import click


@click.command("practice")
@click.argument("names", nargs=-1, metavar="[EXERCISE or TOPIC]...")
@click.option("--web", is_flag=True, help="Practise on a page that only this machine can open.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port. By default, a free one."
)
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
@click.option("--seed", metavar="S", help="The same seed gives the same variants.")
@click.option("--progress", metavar="FOLDER", help="Keep scores here, and not in your data folder.")
def command(
    names: tuple[str, ...],
    web: bool,
    port: int | None,
    no_browser: bool,
    seed: str | None,
    progress: str | None,
) -> None:
    """Practise on fresh variants, with hints and worked solutions.

    Name exercises or topics from `workings list`, or an instructor's FILE.yaml or FILE.py. With no name,
    questions come from every topic, and more often from your weak ones.
    """
    from workings.practice.starting import practise

    practise(*names, web=web, port=port, browser=not no_browser, seed=seed, progress=progress)
