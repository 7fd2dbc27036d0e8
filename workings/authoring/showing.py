"""Looking at the catalogue: what there is, and one variant of an exercise."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from pydantic import ValidationError

from exercises import printing
from exercises.draw import Draw
from exercises.exercise import Exercise
from exercises.registry import Registry
from exercises.variant import Variant, draw_variant
from grader.errors import WorkingsError, suggest
from grader.files import StrPath, write_atomically
from grader.records.key import Part
from templates.content import PartText, QuestionText, SheetText
from templates.figures import Picture
from templates.question_text import as_worded, question_text, with_solution
from workings.course.assignment import Assignment, load_assignment
from workings.sheets.exam_items import draw_exam_item, set_item
from workings.sheets.setting import draw, set_question
from workings.support.plain_yaml import explained, read_yaml


def is_assignment(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def find_exercises(name: str) -> list[Exercise]:
    """A built-in exercise by name, those of an instructor's `FILE.py`, or one of them as `FILE.py:NAME`.

    `FILE.yaml` and `FILE.yaml:ID` do the same for an assignment or a bank, without any `with:`.
    """
    if listed := re.fullmatch(r"(?i)(.+\.ya?ml)(?::(.+))?", name):
        assignment = load_assignment(Path(listed[1]))
        found = {
            each.id: replace(each.exercise, title=each.exercise.title or assignment.title)
            for each in assignment.questions
        }
        if listed[2] and listed[2] not in found:
            raise WorkingsError(f"{listed[1]} has no question {listed[2]!r}. {suggest(listed[2], found)}")
        return [found[listed[2]]] if listed[2] else list(found.values())
    if own := re.fullmatch(r"(.+\.py)(?::([\w-]+))?", name):
        registry = Registry([Path(own[1])])
        return [registry[own[2]]] if own[2] else list(registry.own.values())
    return [Registry()[name]]


def options_of(exercise: Exercise) -> dict[str, dict[str, Any]]:
    described = exercise.option_help
    return {
        name: {"default": schema.get("default"), "help": " ".join(described.get(name, "").split())}
        for name, schema in exercise.options_model.model_json_schema()["properties"].items()
    }


def _lead(question: QuestionText, part: PartText) -> str:
    return f"**({part.label[-1]})** " if len(question.parts) > 1 else ""


def _asked(question: QuestionText) -> Iterator[str]:
    yield question.stem
    for part in question.parts:
        yield _lead(question, part) + part.prompt
        yield from (
            f"{letter}. {option}" for letter, option in zip(ascii_uppercase, part.options, strict=False)
        )


def _worked(question: QuestionText) -> Iterator[str]:
    yield question.working
    for part in question.parts:
        yield from (_lead(question, part).strip(), part.working, part.answer and f"**Answer:** {part.answer}")
        yield part.meaning


@dataclass(frozen=True)
class Shown:
    """One variant of an exercise or of a whole assignment. `question` and `solution` are Markdown."""

    seed: str
    sheet: SheetText
    parts: tuple[Part, ...]
    sources: list[Path]
    """The files that it was made from."""
    templates: Path | None = None

    @property
    def text(self) -> QuestionText:
        return self.sheet.questions[0]

    def _markdown(self, pieces: Callable[[QuestionText], Iterator[str]]) -> str:
        questions, texts = self.sheet.questions, []
        for each in questions:
            title = f": {printing.text(each.title)}" if each.title else ""
            texts += [f"**Question {each.number}{title}**" if len(questions) > 1 else "", *pieces(each)]
        return "\n\n".join(filter(None, texts))

    @property
    def question(self) -> str:
        return f"{self.sheet.instructions}\n\n{self._markdown(_asked)}".strip()

    @property
    def solution(self) -> str:
        return self._markdown(_worked)

    def as_json(self) -> dict[str, Any]:
        parts = [{"name": part.name, "kind": part.form["kind"], "answer": part.answer} for part in self.parts]
        return {"question": self.question, "solution": self.solution, "parts": parts}

    def save(self, path: StrPath) -> None:
        """Write the worked solution as a .pdf, .html or .tex file, the last with its pictures beside it."""
        from templates.documents import render

        path = Path(path)
        if path.suffix not in (".pdf", ".html", ".tex"):
            raise WorkingsError(f"{path} must end in .pdf, .html or .tex.")
        files = render(self.sheet, [path.suffix[1:]], self.templates)
        write_atomically(path, files[f"solution{path.suffix}"])
        for name in [name for name in files if name.startswith("picture-")]:
            write_atomically(path.with_name(name), files[name])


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


def _sources(exercises: Iterable[Exercise], sheet: SheetText) -> list[Path]:
    figures = [*sheet.figures.values(), *(one for each in sheet.questions for one in each.figures.values())]
    files = (path for each in exercises for path in (each.source, each.source.parent / each.template))
    return [*files, *(figure.source for figure in figures if isinstance(figure, Picture))]


def _whole(assignment: Assignment, seed: str) -> Shown:
    """With every question of each pool, since the author has to check them all."""
    settings, occasion, questions = assignment.questions, f"seed {seed}", []
    picks = {pool.id: f"{pool.pick} of {len(pool.members)} from {pool.id}" for pool in assignment.pools}
    for number, setting in enumerate(settings, 1):
        rng, place = Draw.keyed(seed, setting.id), (number, assignment.templates, occasion)
        if setting.entry.multiple_choice:
            questions.append(set_item(setting, draw_exam_item(setting, rng, occasion, ()), *place))
        else:
            questions.append(set_question(setting, draw(setting, rng, occasion), *place))
    texts = tuple(
        replace(each.solution, title=f"{each.solution.title} ({picks[setting.pool]})".strip())
        if setting.pool
        else each.solution
        for each, setting in zip(questions, settings, strict=True)
    )
    sheet = SheetText(
        assignment.title,
        occasion,
        "",
        "",
        texts,
        assignment.instructions,
        is_solution=True,
        figures=assignment.pictures,
    )
    parts = tuple(part for each in questions for part in each.record.parts)
    sources = [assignment.path, *assignment.banks, *_sources((each.exercise for each in settings), sheet)]
    sources += assignment.templates.iterdir() if assignment.templates else ()
    return Shown(seed, sheet, parts, sources, assignment.templates)


def show(name: str, *, seed: str | int | None = None, options: Mapping[str, Any] | None = None) -> Shown:
    """One variant of an exercise, with its worked solution. `name` may be a `FILE.py` or a `FILE.yaml`."""
    name, seed = str(name), str(secrets.randbelow(10**6) if seed is None else seed)
    if is_assignment(name):
        if options:
            raise WorkingsError(f"Options cannot be set for all of {name}. Put them under `with:` in it.")
        return _whole(load_assignment(Path(name)), seed)
    exercise, *others = find_exercises(name)
    if others:
        raise WorkingsError(f"{name} holds several exercises. Name one, as in {name}:{exercise.name}")
    variant = seeded_variant(exercise, seed, checked_options(exercise, options or {}))
    with exercise.blamed(f"seed {seed}"):
        text = with_solution(question_text(variant), variant)
    sheet = SheetText(text.title or exercise.name, f"seed {seed}", "", "", (text,), is_solution=True)
    return Shown(seed, sheet, tuple(as_worded(variant.parts, text)), _sources([exercise], sheet))
