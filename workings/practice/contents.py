"""What the practice page is given, by a site's files or by the local server: its contents, and variants."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from exercises.catalogue.listing import AREAS, TOPICS
from exercises.functions.data import data_of
from exercises.registry import Registry
from grader.sandbox.starter import CODE_FILE, starter_files
from templates.documents.formats import question_view
from templates.documents.page import question_html
from templates.documents.view import QuestionView
from workings.practice.drills import Drill, advice_on
from workings.sheets.setting import SetQuestion

_OWN = "This course"


def contents(drills: Iterable[Drill], files: Mapping[str, str]) -> list[dict[str, Any]]:
    """Areas, each with its topics and their exercises. The instructor's own come first."""
    order = {name: at for at, name in enumerate(Registry().names)}
    topics: dict[str, list[Drill]] = {}
    for drill in sorted(drills, key=lambda drill: order.get(drill.name, -1)):
        topics.setdefault(drill.topic, []).append(drill)
    own = [
        topic
        for topic, (first, *_) in topics.items()
        if first.assignment or first.setting.exercise.is_own or topic not in TOPICS
    ]
    areas = {
        area: [each for each in names if each in topics and each not in own] for area, names in AREAS.items()
    }

    def listed(topic: str) -> dict[str, Any]:
        exercises = [
            {"name": one.name, "title": one.title, "file": files.get(one.name)} for one in topics[topic]
        ]
        return {"name": topic, "exercises": exercises}

    return [
        {"name": area, "topics": list(map(listed, names))}
        for area, names in {_OWN: own, **areas}.items()
        if names
    ]


def variant(drill: Drill, drawn: SetQuestion) -> dict[str, Any]:
    """Of a function it has the model, in the solution, but no hidden case."""
    asked = replace(question_view(drawn.question), title=escape(drill.title))
    solved, parts = _apart(question_view(drawn.solution)), drawn.record.parts
    data = data_of(drill.setting.exercise.cls) if drill.is_code else {}
    return {
        "data": {file.name: b64encode(path.read_bytes()).decode() for file, path in data.items()},
        "question": question_html(asked),
        "solution": question_html(solved, boxes=False, solution=solved),
        "advice": advice_on(drawn.record),
        "parts": []
        if drill.is_code
        else [part.model_dump(mode="json", exclude_defaults=True) for part in parts],
        "starter": starter_files(parts, "practice", "practice").get(CODE_FILE, ""),
    }


def _apart(solution: QuestionView) -> QuestionView:
    """To go below its question, so with ids of its own and without what was asked."""
    parts = tuple(
        replace(part, label=f"solved-{part.label}", prompt="", options=()) for part in solution.parts
    )
    return replace(solution, number=0, title="Worked solution", stem="", parts=parts)
