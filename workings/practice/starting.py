"""What `workings practice` does."""

import click

from grader.errors import WorkingsError
from grader.files import StrPath
from templates.documents.pandoc import OLDEST, find_pandoc
from workings.practice.session import Practice
from workings.practice.terminal import in_terminal
from workings.support.printable import printable


def practise(
    *names: StrPath,
    web: bool = False,
    port: int | None = None,
    browser: bool = True,
    seed: str | int | None = None,
    progress: StrPath | None = None,
) -> None:
    """Ask questions on the terminal, or with `web` on a local page, until the student stops."""
    if not web:
        if port is not None:
            raise WorkingsError("--port is for the page: add --web.")
        in_terminal(Practice(*names, seed=seed, progress=progress, warn=_warn))
        return
    from workings.practice.web import application
    from workings.support.local_server import serve

    _require_pandoc()
    serve(application(*names, seed=seed, progress=progress, warn=_warn), port, browser=browser)


def _warn(notice: str) -> None:
    click.secho(printable(notice), fg="yellow", err=True)


def _require_pandoc() -> None:
    try:
        find_pandoc()
    except WorkingsError:
        raise WorkingsError(
            f"The page needs pandoc {'.'.join(map(str, OLDEST))} or later to typeset its maths. Run "
            "`python -m pip install pypandoc-binary`, or install it from https://pandoc.org/installing.html. "
            "Practice in the terminal, without --web, needs no pandoc."
        ) from None
