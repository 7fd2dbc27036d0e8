"""What a page may ask the grader, whether that runs in the browser or behind a local server.

A request is the name of a function here and its arguments. Both they and the reply are plain JSON.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from grader.errors import Unreadable, WorkingsError
from grader.kinds import kind_of
from grader.kinds.base import Form


def read(form: Form, text: str) -> dict[str, str]:
    """How a text is understood. This needs no key.

    >>> read({"kind": "number"}, "1/4")
    {'state': 'ok', 'read_as': '1/4 = 0.25', 'message': ''}
    """
    kind = kind_of(form)
    if not text.strip():
        return {"state": "blank", "read_as": "", "message": ""}
    try:
        return {
            "state": "ok",
            "read_as": "" if kind.by_hand else kind.read(text.strip()).shown,
            "message": "",
        }
    except Unreadable as cause:
        return {"state": "unreadable", "read_as": "", "message": str(cause)}


def mark(question: dict[str, Any], texts: dict[str, str]) -> list[dict[str, Any]]:
    """An outcome for each part of a question as the key stores it, given the typed answers by label."""
    # A sheet only reads, and is ready sooner without these.
    from grader.marking.answer import mark_question
    from grader.records.key import Question

    outcomes = mark_question(Question.model_validate(question), texts)
    return [outcome.model_dump(mode="json") for outcome in outcomes]


def practise(parts: list[dict[str, Any]], moves: list[tuple[int, str | None]]) -> dict[str, Any]:
    from grader.page.tries import replay

    return replay(parts, moves)


REQUESTS: dict[str, Callable[..., Any]] = {"read": read, "mark": mark, "practise": practise}
"""None of these may run code or touch a file, since a local server answers them too."""


def reply(message: str | bytes, requests: Mapping[str, Callable[..., Any]] = REQUESTS) -> str:
    """The JSON `{"value": …}` or `{"error": …}`, for the JSON `{"request": name, "given": arguments}`."""
    try:
        asked = json.loads(message)
        return json.dumps({"value": requests[asked["request"]](**asked["given"])})
    except WorkingsError as error:
        return json.dumps({"error": str(error)})
    except Exception as error:
        return json.dumps({"error": f"A fault in Workings ({type(error).__name__}: {error})"[:500]})
