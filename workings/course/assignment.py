"""The assignment file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from exercises.choices import usual_part
from exercises.exercise import Exercise
from exercises.registry import Registry
from exercises.values import OneOrMore, exact
from grader.errors import WorkingsError
from grader.files import decode
from workings.support.plain_yaml import YamlFile, explained, read_yaml

LARGEST_FILE = 1_000_000
MOST_QUESTIONS = 200

Marks = Annotated[Fraction, BeforeValidator(lambda marks: str(exact(marks))), Field(gt=0, le=10_000)]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Explain(_Entry):
    """A further part in the instructor's words, which a person marks."""

    prompt: str
    marks: Marks = Fraction(1)
    answer: str = ""


class _Inherited(_Entry):
    """What an assignment sets for all its questions and a question for itself."""

    same_for_all: bool | None = None
    multiple_choice: bool | None = None
    evaluated: bool | None = None
    allow_imports: OneOrMore[Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]] | None = None


def _short_for(name: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {name: value} if isinstance(value, str | int) else value)


class QuestionEntry(_Inherited):
    exercise: str
    id: Annotated[str, Field(min_length=1, max_length=80)] | None = None
    title: str | None = None
    marks: Marks | None = None
    options: dict[str, Any] | None = Field(None, alias="with")
    tolerance: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    explain: Annotated[Explain, _short_for("prompt")] | None = None
    part: Annotated[OneOrMore[str], Field(min_length=1, max_length=26)] | None = None


class _File(_Inherited):
    title: str | None = None
    id: str | None = None
    instructions: str | None = None
    exercises: OneOrMore[str] = []
    templates: str | None = None
    questions: list[Annotated[QuestionEntry, _short_for("exercise")]] = Field(
        min_length=1, max_length=MOST_QUESTIONS
    )


@dataclass(frozen=True)
class Setting:
    """One question, as the instructor set it."""

    id: str
    entry: QuestionEntry
    exercise: Exercise
    options: dict[str, Any]
    where: str
    part: str | None = None
    """For multiple choice: the one part that the instructor named."""

    @cached_property
    def usual_part(self) -> str:
        return usual_part(self.exercise, self.options)

    @property
    def drawn_with(self) -> dict[str, Any]:
        shaping = {
            "with": self.entry.options,
            "same_for_all": self.entry.same_for_all,
            "multiple_choice": self.entry.multiple_choice,
            "part": self.part,
        }
        return {name: value for name, value in shaping.items() if value}

    @property
    def marking(self) -> dict[str, Any]:
        names = ("tolerance", "evaluated", "allow_imports")
        return {name: value for name in names if (value := getattr(self.entry, name))}


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    instructions: str
    questions: tuple[Setting, ...]
    registry: Registry
    templates: Path | None
    path: Path
    text: str

    def misnamed_templates(self) -> Iterator[str]:
        """A note on each file that looks meant to reword one of the questions, and does not."""
        files = sorted(path.name for path in self.templates.iterdir()) if self.templates else []
        known = {f"{name}.md.j2" for name in self.registry.names}
        lacking = {f"{setting.exercise.name}.md.j2" for setting in self.questions}.difference(files)
        for name in files:
            if name not in known and (meant := get_close_matches(name.lower(), lacking, n=1, cutoff=0.8)):
                yield f"The template {name} was not used. Should it be called {meant[0]}?"

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker reads it afresh: an instructor's own exercise classes cannot be pickled.
        return parse_assignment, (self.text, self.path)


def load_assignment(path: Path) -> Assignment:
    if not path.is_file():
        raise WorkingsError(f"There is no assignment file {path}.")
    if path.stat().st_size > LARGEST_FILE:
        raise WorkingsError(f"{path} is over 1 MB, which is too large for an assignment file.")
    return parse_assignment(decode(path.read_bytes()), path)


def parse_assignment(text: str, path: Path) -> Assignment:
    document = read_yaml(text, str(path))
    if not isinstance(document.data, dict):
        raise document.error((), "an assignment file has a `title:` and a list of `questions:`.")
    _refuse_names_as_keys(document)
    try:
        file = _File.model_validate(document.data)
    except ValidationError as error:
        raise document.error(*explained(error, _File.model_json_schema(), "setting")) from None
    folder = path.parent
    for i, name in enumerate(file.exercises):
        if not (folder / name).is_file():
            raise document.error(("exercises", i), f"there is no exercise file {folder / name}.")
    templates = (folder / file.templates).resolve() if file.templates else None
    if templates and not templates.is_dir():
        raise document.error(("templates",), f"there is no folder {templates}.")
    registry = Registry([folder / name for name in file.exercises])
    return Assignment(
        id=file.id or path.stem,
        title=file.title or path.stem,
        instructions=file.instructions or "",
        questions=_settings(file, document, registry, folder),
        registry=registry,
        templates=templates,
        path=path,
        text=text,
    )


def _refuse_names_as_keys(document: YamlFile) -> None:
    """`- norms: {marks: 2}` is a natural guess, and "no such setting" would not explain it."""
    names = Registry().names
    for place in document.lines:
        if len(place) == 3 and place[0] == "questions" and place[2] in names:
            raise document.error(place, f"write `- exercise: {place[2]}`, with `marks:` or `with:` below it.")


def _settings(file: _File, document: YamlFile, registry: Registry, folder: Path) -> tuple[Setting, ...]:
    settings: dict[str, Setting] = {}
    occurrences: Counter[str] = Counter()
    for i, entry in enumerate(file.questions):
        place = ("questions", i)
        try:
            exercise = registry[entry.exercise]
        except WorkingsError as error:
            raise document.error((*place, "exercise"), str(error)) from None
        try:
            options = exercise.read_options(entry.options or {}, folder)
        except ValidationError as error:
            within, problem = explained(error, exercise.options_model.model_json_schema(), "option")
            raise document.error((*place, "with", *within), f"for {exercise.name}, {problem}") from None
        occurrences[exercise.name] += entry.id is None
        count = occurrences[exercise.name]
        id = entry.id or (exercise.name if count == 1 else f"{exercise.name}-{count}")
        inherited = {
            name: getattr(file, name) for name in _Inherited.model_fields if getattr(entry, name) is None
        }
        where = f"{document.source}, line {document.lines[place]}"
        entry = entry.model_copy(update=inherited)
        parts = _parts_asked(entry, document, place)
        for part in parts:
            own_id = id if len(parts) == 1 else f"{id}.{part}"
            if own_id in settings:
                problem = f"two questions have the id {own_id!r}. Give one another `id:`."
                raise document.error((*place, "id"), problem)
            settings[own_id] = Setting(own_id, entry, exercise, options, where, part)
    if len(settings) > MOST_QUESTIONS:
        raise document.error(("questions",), f"these parts make more than {MOST_QUESTIONS} questions.")
    return tuple(settings.values())


def _parts_asked(entry: QuestionEntry, document: YamlFile, place: tuple[str, int]) -> Sequence[str | None]:
    """Each part that is named becomes a question of its own, on givens of its own."""
    if entry.part and not entry.multiple_choice:
        raise document.error((*place, "part"), "`part:` chooses an exam's item. Add `multiple_choice: true`.")
    if entry.explain and entry.multiple_choice:
        raise document.error(
            (*place, "explain"),
            f"the part 'explain' of {entry.exercise} is marked by a person, so it cannot be multiple choice. "
            "Remove it, or give the question `multiple_choice: false`.",
        )
    if entry.part and len(set(entry.part)) < len(entry.part):
        raise document.error((*place, "part"), "a part is named twice. To ask it twice, repeat the question.")
    return entry.part or [None]
