from typing import Any

import click


@click.command("show")
@click.argument("name")
@click.option("--seed", metavar="S", help="The same seed gives the same variant.")
@click.option(
    "--set", "settings", metavar="OPTION=YAML", multiple=True, help="Set an option. May be repeated."
)
@click.option("--json", "as_json", is_flag=True, help="Print {question, solution, parts}.")
@click.option("--out", metavar="FILE", help="Write a .pdf, .html or .tex file instead.")
@click.option(
    "--watch", is_flag=True, help="Keep a page up to date while you edit: --out, or one in your browser."
)
def command(
    name: str, seed: str | None, settings: tuple[str, ...], as_json: bool, out: str | None, watch: bool
) -> None:
    """Show one variant of an exercise or of a whole assignment, with its worked solution.

    NAME is from `workings list`, or is your own FILE.yaml or FILE.py.
    """
    import json

    from templates.plain import for_terminal
    from workings.authoring.showing import read_settings, show

    if watch:
        _watch(name, seed or "1", read_settings(settings), out)
        return
    shown = show(name, seed=seed, options=read_settings(settings))
    if out:
        shown.save(out)
    elif as_json:
        click.echo(json.dumps(shown.as_json(), indent=2))
    else:
        for heading, text in (
            (f"{shown.sheet.title} (seed {shown.seed})", shown.question),
            ("Solution", shown.solution),
        ):
            click.secho(heading, bold=True)
            click.echo(f"\n{for_terminal(text)}\n")


def _watch(name: str, seed: str, options: dict[str, Any], out: str | None) -> None:
    import webbrowser
    from contextlib import suppress
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from workings.authoring.watching import watch

    with TemporaryDirectory(prefix="workings-") as scratch, suppress(KeyboardInterrupt):
        page = Path(out or Path(scratch, "preview.html")).absolute()
        for edits, fault in enumerate(watch(name, page, seed, options)):
            if not edits:
                click.echo(f"{page} follows your edits, and holds the answers. Ctrl+C stops.")
                if not out:
                    webbrowser.open(page.as_uri())
            click.echo(fault or "Up to date.", err=bool(fault))
