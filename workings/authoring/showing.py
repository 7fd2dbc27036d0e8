"""Looking at the catalogue: what there is, and one variant of an exercise."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from exercises.draw import Draw
from exercises.exercise import Exercise
from exercises.registry import Registry
from exercises.variant import Variant, draw_variant
from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from grader.records.key import Part
from templates.content import QuestionText, SheetText
from templates.question_text import question_text, with_solution
from workings.support.plain_yaml import explained, read_yaml


def find_exercises(name: str) -> list[Exercise]:
    """A built-in exercise by name, those of an instructor's `FILE.py`, or one of them as `FILE.py:NAME`."""
    if own := re.fullmatch(r"(.+\.py)(?::([\w-]+))?", name):
        registry = Registry([Path(own[1])])
        return [registry[own[2]]] if own[2] else list(registry.own.values())
    return [Registry()[name]]


def _options(exercise: Exercise) -> dict[str, dict[str, Any]]:
    described = exercise.option_help
    return {
        name: {"default": schema.get("default"), "help": " ".join(described.get(name, "").split())}
        for name, schema in exercise.options_model.model_json_schema()["properties"].items()
    }


def catalogue() -> list[dict[str, Any]]:
    """Every built-in exercise as {name, topic, summary, options}, topic by topic."""
    exercises = list(Registry())
    topics = list(dict.fromkeys(exercise.topic for exercise in exercises))
    return [
        {
            "name": exercise.name,
            "topic": exercise.topic,
            "summary": exercise.summary,
            "options": _options(exercise),
        }
        for exercise in sorted(exercises, key=lambda exercise: topics.index(exercise.topic))
    ]


@dataclass(frozen=True)
class Shown:
    """One variant. `question` and `solution` are Markdown."""

    seed: str
    text: QuestionText
    parts: tuple[Part, ...]

    def _letter(self, label: str) -> str:
        return f"**({label[-1]})** " if len(self.parts) > 1 else ""

    @property
    def question(self) -> str:
        pieces = [self.text.stem]
        for part in self.text.parts:
            pieces.append(self._letter(part.label) + part.prompt)
            pieces += [f"{chr(ord('A') + i)}. {option}" for i, option in enumerate(part.options)]
        return "\n\n".join(filter(None, pieces))

    @property
    def solution(self) -> str:
        pieces = [self.text.working]
        for part in self.text.parts:
            pieces += [self._letter(part.label).strip(), part.working, f"**Answer:** {part.answer}"]
        return "\n\n".join(filter(None, pieces))

    def as_json(self) -> dict[str, Any]:
        parts = [{"name": part.name, "kind": part.form["kind"], "answer": part.answer} for part in self.parts]
        return {"question": self.question, "solution": self.solution, "parts": parts}

    def save(self, path: StrPath) -> None:
        """Write the worked solution as a .pdf, .html or .tex file."""
        from templates.documents import render

        path = Path(path)
        if path.suffix not in (".pdf", ".html", ".tex"):
            raise WorkingsError(f"{path} must end in .pdf, .html or .tex.")
        sheet = SheetText(self.text.title, f"seed {self.seed}", "", "", (self.text,), is_solution=True)
        files = render(sheet, [path.suffix[1:]])
        write_atomically(path, files[f"solution{path.suffix}"])


def read_settings(settings: Sequence[str]) -> dict[str, Any]:
    """Options from the command line, each as OPTION=YAML."""
    options = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise WorkingsError(f"--set {setting}: write it as OPTION=VALUE.")
        options[name.strip()] = read_yaml(value, f"--set {name}").data
    return options


def seeded_variant(exercise: Exercise, seed: object, options: Mapping[str, Any]) -> Variant:
    """The variant that `show` and `verify` mean by a seed."""
    return draw_variant(exercise, Draw.keyed(str(seed), exercise.name), options, occasion=f"seed {seed}")


def checked_options(exercise: Exercise, written: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return exercise.read_options(written)
    except ValidationError as error:
        _, problem = explained(error, exercise.options_model.model_json_schema(), "option")
        raise WorkingsError(f"For {exercise.name}, {problem}") from None


def show(name: str, *, seed: str | int | None = None, options: Mapping[str, Any] | None = None) -> Shown:
    """One variant of an exercise, with its worked solution. `name` may be an instructor's own `FILE.py`."""
    exercise, *others = find_exercises(name)
    if others:
        raise WorkingsError(f"{name} holds several exercises. Name one, as in {name}:{exercise.name}")
    seed = secrets.randbelow(10**6) if seed is None else seed
    variant = seeded_variant(exercise, seed, checked_options(exercise, options or {}))
    with exercise.blamed(f"seed {seed}"):
        return Shown(str(seed), with_solution(question_text(variant), variant), variant.parts)
