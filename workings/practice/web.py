"""The practice page as a Flask application. Questions and their answers stay here; the browser has an id."""

import secrets
from dataclasses import asdict
from typing import Any

from flask import Flask, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from grader.errors import WorkingsError
from templates.content import QuestionText
from templates.documents import fragment
from templates.documents.view import QuestionView
from templates.practice import ASSETS, fill
from workings.practice.question import PracticePart, PracticeQuestion, viewed
from workings.practice.session import Practice
from workings.support.local_server import guarded_app, one_at_a_time

_MOST_QUESTIONS = 200
_MOST_BYTES = 200_000
_REFUSALS = {413: "This answer is far too long."}


def _problem(error: Exception) -> ResponseReturnValue:
    status, message = 500, str(error)
    if isinstance(error, HTTPException):
        status = error.code or 500
        message = _REFUSALS.get(status, error.description or "")
    return fill("problem.html.j2", message=message), status


def _asset(name: str) -> ResponseReturnValue:
    if name not in ASSETS:
        abort(404)
    path, mimetype = ASSETS[name]
    return Response(path.read_bytes(), mimetype=mimetype)


def _html(text: QuestionText) -> QuestionView:
    return viewed(text, lambda markdown: fragment(markdown, text.figures))


def _focus() -> dict[str, Any]:
    """The topic or exercise that the student has narrowed practice to. It is carried in the address."""
    return {name: request.args[name] for name in ("topic", "exercise") if request.args.get(name)}


class _Site:
    def __init__(self, practice: Practice, notices: list[str]) -> None:
        self._practice, self._notices = practice, notices
        self._questions: dict[str, PracticeQuestion] = {}

    def new(self) -> ResponseReturnValue:
        focus = _focus()
        like = self._questions.get(request.args.get("like", ""))
        choice = {"exercise": like.exercise.name} if like else focus
        try:
            self._practice.among(**choice)
        except WorkingsError as error:
            abort(404, str(error))
        self._questions[name := secrets.token_urlsafe(9)] = self._practice.question(**choice)
        if len(self._questions) > _MOST_QUESTIONS:
            del self._questions[next(iter(self._questions))]
        return redirect(url_for("page", name=name, **focus), 303)

    def page(self, name: str) -> ResponseReturnValue:
        if not (question := self._questions.get(name)):
            return redirect(url_for("new", **_focus()), 303)
        return fill(
            "page.html.j2",
            question=question,
            shown=_html(question.text),
            solution=_html(question.solution) if question.is_finished else None,
            topics=self._practice.topics,
            standing=self._practice.standing(),
            notices=self._notices,
            focus=_focus(),
            address=lambda **choice: url_for("new", **choice),
            name=name,
        )

    def read(self, name: str) -> ResponseReturnValue:
        part, text = self._typed(name)
        return asdict(part.read(text))

    def answer(self, name: str) -> ResponseReturnValue:
        part, text = self._typed(name)
        if part.is_open:  # Another tab may have finished it.
            part.answer(text)
        return self.page(name)

    def give_up(self, name: str) -> ResponseReturnValue:
        self._question(name).give_up()
        return self.page(name)

    def _question(self, name: str) -> PracticeQuestion:
        try:
            request.get_json()  # No other site's form can send JSON, even in a browser that names no origin.
        except RecursionError:
            abort(400)
        return self._questions.get(name) or abort(410, "This question has expired. Reload for a new one.")

    def _typed(self, name: str) -> tuple[PracticePart, str]:
        parts = self._question(name).parts
        match request.get_json():
            case {"part": int(position), "text": str(text)} if 0 <= position < len(parts):
                return parts[position], text.encode(errors="replace").decode()
        return abort(400, "The request needs a part's number and its text.")


def application(practice: Practice, notices: list[str]) -> Flask:
    """`notices` are shown on every page, and may grow."""
    app, alone = guarded_app(_MOST_BYTES), one_at_a_time()
    for error in (HTTPException, WorkingsError):
        app.register_error_handler(error, _problem)
    site = _Site(practice, notices)
    app.get("/")(alone(site.new))
    app.get("/question/<name>")(alone(site.page))
    app.post("/question/<name>/read")(alone(site.read))
    app.post("/question/<name>/answer")(alone(site.answer))
    app.post("/question/<name>/give-up")(alone(site.give_up))
    app.get("/assets/<name>")(_asset)
    return app
