import click


@click.command("show")
@click.argument("name")
@click.option("--seed", metavar="S", help="The same seed gives the same variant.")
@click.option(
    "--set", "settings", metavar="OPTION=YAML", multiple=True, help="Set an option. May be repeated."
)
@click.option("--json", "as_json", is_flag=True, help="Print {question, solution, parts}.")
@click.option("--out", metavar="FILE", help="Write a .pdf, .html or .tex file instead.")
def command(name: str, seed: str | None, settings: tuple[str, ...], as_json: bool, out: str | None) -> None:
    """Show one variant of an exercise, with its worked solution.

    NAME is from `workings list`, or is your own FILE.py.
    """
    import json

    from templates.plain import for_terminal
    from workings.authoring.showing import read_settings, show

    shown = show(name, seed=seed, options=read_settings(settings))
    if out:
        shown.save(out)
    elif as_json:
        click.echo(json.dumps(shown.as_json(), indent=2))
    else:
        for heading, text in (
            (f"{shown.text.title} (seed {shown.seed})", shown.question),
            ("Solution", shown.solution),
        ):
            click.secho(heading, bold=True)
            click.echo(f"\n{for_terminal(text)}\n")
