"""The practice page on this machine, with variants drawn as they are asked for and scores kept in a file."""

import os
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from grader.errors import WorkingsError
from grader.files import StrPath
from grader.page import reply
from templates.practice import CHECKER, NUMPY, practice_page
from workings.practice.contents import contents, variant
from workings.practice.drills import Drill
from workings.practice.selection import select
from workings.practice.session import Seeds, progress_in
from workings.support.local_server import guarded_app, one_at_a_time
from workings.support.runtime import NoRuntime, runtime

_MOST_BYTES = 1_000_000
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "worker-src data: blob:; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "connect-src 'self' data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)
"""The page holds its own scripts and styles, as on a site, and code runs under Pyodide."""


class _Server:
    """It keeps no question: a seed draws it again, so an open one outlives a restart."""

    def __init__(
        self, drills: list[Drill], seeds: Seeds, progress: StrPath | None, warn: Callable[[str], None]
    ) -> None:
        self._drills, self._seeds, self._warn = {drill.name: drill for drill in drills}, seeds, warn
        self._notices: list[str] = []
        self._progress = progress_in(progress, self._notify)
        self._scripts: dict[str, bytes] = {}
        if any(drill.is_code for drill in drills):
            try:
                self._scripts = {CHECKER: runtime().checker(), NUMPY: runtime().numpy()}
            except NoRuntime as cause:
                warn(f"Code cannot be run in the page. {cause}")

    def _notify(self, notice: str) -> None:
        self._notices.append(notice)
        self._warn(notice)

    def page(self) -> ResponseReturnValue:
        page = practice_page("Practice", contents(self._drills.values(), {}), is_served=True)
        return page, {"Content-Security-Policy": _POLICY}

    def script(self, name: str) -> ResponseReturnValue:
        return Response(self._scripts.get(name) or abort(404), mimetype="text/javascript")

    def grader(self) -> ResponseReturnValue:
        if not request.is_json:  # No other site's form can send JSON, even in a browser that names no origin.
            abort(415)
        return Response(reply(request.get_data()), mimetype="application/json")

    def variant(self) -> ResponseReturnValue:
        drill = self._drill(asked := _asked())
        seed = str(asked.get("id") or self._seeds.next(drill.name)).encode(errors="replace").decode()
        return {"id": seed, **variant(drill, drill.question(seed))}

    def standing(self) -> ResponseReturnValue:
        return {**self._progress.standing().model_dump(), "notices": list(dict.fromkeys(self._notices))}

    def record(self) -> ResponseReturnValue:
        drill, credit = self._drill(asked := _asked()), asked.get("credit")
        if not (isinstance(credit, int | float) and 0 <= credit <= 1):
            abort(400, "A credit is a number from 0 to 1.")
        self._progress.record(drill.topic, drill.name, credit)
        return self.standing()

    def _drill(self, asked: dict[str, Any]) -> Drill:
        return self._drills.get(str(asked.get("exercise"))) or abort(404, "That is not being practised.")


def _asked() -> dict[str, Any]:
    try:
        asked = request.get_json()
    except RecursionError:
        abort(400)
    return asked if isinstance(asked, dict) else abort(400)


def _problem(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    return {"error": str(error)}, 500


def application(
    *names: StrPath, seed: str | int | None, progress: StrPath | None, warn: Callable[[str], None]
) -> Flask:
    server = _Server(select([os.fspath(name) for name in names]), Seeds(seed), progress, warn)
    app, alone = guarded_app(_MOST_BYTES, linked=["/"]), one_at_a_time()
    for error in (HTTPException, WorkingsError):
        app.register_error_handler(error, _problem)
    app.get("/")(server.page)
    app.get("/<name>")(server.script)
    app.post("/grader")(alone(server.grader))
    app.post("/variant")(alone(server.variant))
    app.post("/standing")(alone(server.standing))
    app.post("/record")(alone(server.record))
    return app
