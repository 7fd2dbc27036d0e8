"""The desk's server. Every address starts with a token, which only whoever started it has been shown."""

import secrets
from base64 import b64decode
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from grader.errors import WorkingsError
from grader.page import reply
from grader.sandbox.runner import Runner
from templates import desk as layout
from workings.review.deciding import Review
from workings.review.desk.actions import Asked, carry_out
from workings.review.desk.screens import Screens
from workings.review.desk.state import Desk
from workings.review.recording import Overtaken
from workings.support.local_server import guarded_app, one_at_a_time, serve

_MOST_BYTES = 70_000_000
"""Room for the largest document that can be marked, in base64."""
_REFUSALS = {
    404: "Open the address that `workings review --web` printed.",
    413: "That is over the limit of 50 MB.",
}


def _problem(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return Response(_REFUSALS.get(error.code or 0, error.description), error.code, mimetype="text/plain")
    return Response(str(error), 422, mimetype="text/plain")


class _Site:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def frame(self) -> ResponseReturnValue:
        return layout.fill("frame", title=self._desk.title, marker=self._desk.review.marker)

    def screen(self) -> ResponseReturnValue:
        return self._screen(request.args.get("route", ""), "names" in request.args)

    def _screen(self, route: str, has_names: bool) -> dict[str, object]:
        return asdict(Screens(self._desk, has_names).at(route))

    def decide(self) -> ResponseReturnValue:
        try:
            request.get_json()  # No other site's form can send JSON, even in a browser that names no origin.
            asked = Asked.model_validate_json(request.get_data())
            upload = b64decode(asked.upload, validate=True)
        except (ValidationError, ValueError, RecursionError):
            abort(400, "The page sent something that the desk cannot read. Reload it.")
        self._desk.catch_up(asked.item)
        try:
            with TemporaryDirectory(prefix="workings-") as scratch:
                done = carry_out(self._desk, asked, upload, Path(scratch))
        except Overtaken as news:
            return self._screen(asked.here, asked.has_names) | {"refused": str(news)}
        try:
            return self._screen(asked.next, asked.has_names) | asdict(done)
        except (WorkingsError, OSError) as error:
            return asdict(done) | {"refused": f"That was saved, but the next page cannot be shown. {error}"}

    def picture(self, name: str, page: int) -> ResponseReturnValue:
        content, media_type = self._desk.exhibits.picture(name, page) or abort(404)
        return Response(content, mimetype=media_type)

    def download(self, name: str) -> ResponseReturnValue:
        """As bytes to save, so that the browser never shows a student's file as a page of ours."""
        path = self._desk.exhibits.path(name) or abort(404)
        suffix = path.suffix if path.suffix[1:].isalnum() and path.suffix.isascii() else ""
        headers = {"Content-Disposition": f'attachment; filename="work{suffix}"'}
        return Response(path.read_bytes(), mimetype="application/octet-stream", headers=headers)


def _asset(name: str) -> ResponseReturnValue:
    content, media_type = layout.assets().get(name) or abort(404)
    return Response(content, mimetype=media_type)


def application(desk: Desk, token: str) -> Flask:
    app, alone, site = guarded_app(_MOST_BYTES), one_at_a_time(), _Site(desk)

    @app.before_request
    def need_the_token() -> None:
        if not secrets.compare_digest(request.path.split("/")[1].encode(errors="replace"), token.encode()):
            abort(403, _REFUSALS[404])

    for error in (HTTPException, WorkingsError, OSError):
        app.register_error_handler(error, _problem)
    app.get(f"/{token}/")(alone(site.frame))
    app.get(f"/{token}/screen")(alone(site.screen))
    app.post(f"/{token}/decide")(alone(site.decide))
    app.post(f"/{token}/grader")(
        alone(lambda: Response(reply(request.get_data()), mimetype="application/json"))
    )
    app.get(f"/{token}/pictures/<name>/<int:page>")(site.picture)
    app.get(f"/{token}/files/<name>")(site.download)
    app.get(f"/{token}/assets/<name>")(_asset)
    return app


def open_desk(review: Review, port: int | None, *, browser: bool, unconfined: bool) -> None:
    """Until Ctrl-C, which brings the results up to date."""
    token = secrets.token_urlsafe(24)
    with Runner(confined=not unconfined, private=review.private) as runner:
        app = application(Desk(review, runner), token)
        serve(app, port or 0, browser=browser, name="The marking desk", path=f"{token}/")
    click.echo(f"\n{review.regrade(unconfined=unconfined)}")
