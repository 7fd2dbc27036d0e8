import click


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print a list of {name, topic, summary, options}.")
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the exercises that an assignment can set, or those that WORDS find."""
    import json
    from itertools import groupby

    from exercises.catalogue.listing import TOPICS, catalogue

    found = catalogue(" ".join(words))
    if as_json:
        click.echo(json.dumps(found, indent=2))
        return
    if not found:
        raise click.ClickException(
            f"No exercise is about {' '.join(words)!r}. The topics are: {', '.join(TOPICS)}."
        )
    page = click.HelpFormatter(max_width=120)
    for topic, exercises in groupby(found, key=lambda exercise: exercise["topic"]):
        with page.section(topic):
            options = "{summary} Options: {names}."
            page.write_dl(
                [
                    (e["name"].ljust(26), options.format(names=", ".join(e["options"]) or "none", **e))
                    for e in exercises
                ]
            )
    click.echo(page.getvalue(), nl=False)
