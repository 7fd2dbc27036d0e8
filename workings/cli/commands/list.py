import click


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a list of {name, topic, summary, options}.")
def command(as_json: bool) -> None:
    """List the exercises that an assignment can set."""
    import json
    from itertools import groupby

    from workings.authoring.showing import catalogue

    if as_json:
        click.echo(json.dumps(catalogue(), indent=2))
        return
    page = click.HelpFormatter(max_width=120)
    for topic, exercises in groupby(catalogue(), key=lambda exercise: exercise["topic"]):
        with page.section(topic):
            options = "{summary} Options: {names}."
            page.write_dl(
                [
                    (e["name"].ljust(26), options.format(names=", ".join(e["options"]) or "none", **e))
                    for e in exercises
                ]
            )
    click.echo(page.getvalue(), nl=False)
