"""The assignment file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from exercises.functions.data import data_of
from exercises.registry import Registry
from exercises.values import OneOrMore
from grader.errors import WorkingsError
from grader.records.functions import DataFile
from grader.records.key import LateRule, Remembered, RubricItem
from templates.figures import Picture
from workings.course.entries import EXPLAIN, MOST_QUESTIONS, Inherited, Pool, Setting
from workings.course.listing import Listing, validated
from workings.course.marking_rules import Due, Late, rubric_items
from workings.course.written import checked
from workings.support.plain_yaml import YamlFile, load_yaml, read_yaml

_NOTHING = Remembered()


class AssignmentFile(Inherited):
    title: str | None = None
    """For the top of each sheet."""
    id: str | None = None
    """Seeds the draws. The default is the file's name."""
    instructions: str | None = None
    """Markdown for the top of each sheet, with $maths$ and pictures."""
    exercises: OneOrMore[str] = Field(default_factory=list)
    """Python files with exercises of your own."""
    templates: str | None = None
    """A folder of your own wording or style."""
    due: Due | None = None
    """A date, a time and a time zone, such as 2031-03-03 17:00 Europe/London."""
    late: Late | None = None
    """What late work loses. By default, nothing."""
    on_paper: bool = False
    """Print answer sheets of bubbles and boxes, to be scanned."""
    spares: int = Field(3, ge=0, le=1000)
    """On paper: how many papers to build for whoever turns up without one."""
    id_digits: int = Field(12, ge=1, le=18)
    """On paper: the columns of the grid in which an ID is bubbled."""
    shuffle: bool | None = None
    """False keeps the options of your own questions in the order in which they are written."""
    questions: list[Any] = Field(min_length=1, max_length=MOST_QUESTIONS)


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    instructions: str
    pictures: Mapping[str, Picture]
    """Those of the instructions."""
    listed: tuple[Setting | Pool, ...]
    registry: Registry
    templates: Path | None
    path: Path
    text: str
    banks: tuple[Path, ...]
    remembered: Remembered
    """For the key, which gives it back at the next build."""
    on_paper: bool
    spares: int
    id_digits: int
    late: LateRule | None = None

    @property
    def rubrics(self) -> list[RubricItem]:
        items = []
        for setting in self.questions:
            explain = setting.entry.explain
            items += rubric_items(setting.id, "", setting.entry.rubric or ())
            items += rubric_items(setting.id, EXPLAIN, explain.rubric if explain else ())
        return items

    @property
    def pools(self) -> list[Pool]:
        return [each for each in self.listed if isinstance(each, Pool)]

    @property
    def questions(self) -> list[Setting]:
        """All that anybody may be set."""
        return [one for each in self.listed for one in (each.members if isinstance(each, Pool) else [each])]

    @cached_property
    def data(self) -> dict[DataFile, Path]:
        """The files that its code questions hand out."""
        found: dict[DataFile, Path] = {}
        for setting in (setting for setting in self.questions if setting.is_code):
            with setting.exercise.blamed("its data"):
                files = data_of(setting.exercise.cls)
            for file, path in files.items():
                if setting.exercise.is_own and not path.resolve().is_relative_to(self.path.parent.resolve()):
                    problem = f"the data file {path} is outside the course's folder. Copy it in."
                    raise WorkingsError(f"{setting.where}: {problem}")
                if any(other != file and other.name.casefold() == file.name.casefold() for other in found):
                    raise WorkingsError(
                        f"{setting.where}: another question has another {file.name}. Rename one."
                    )
                found[file] = path
        return found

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
        return parse_assignment, (self.text, self.path, self.remembered)


def load_assignment(path: Path, remembered: Remembered = _NOTHING) -> Assignment:
    """A bank can be loaded too, as an assignment of all its questions."""
    if not path.is_file():
        raise WorkingsError(f"There is no assignment file {path}.")
    return _assignment(load_yaml(path), path, remembered)


def parse_assignment(text: str, path: Path, remembered: Remembered = _NOTHING) -> Assignment:
    return _assignment(read_yaml(text, str(path)), path, remembered)


def _assignment(document: YamlFile, path: Path, remembered: Remembered) -> Assignment:
    is_bank = isinstance(document.data, list) and any(isinstance(each, dict) for each in document.data)
    if not is_bank and not isinstance(document.data, dict):
        raise document.error((), "an assignment file has a `title:` and a list of `questions:`.")
    file = (
        AssignmentFile.model_construct(questions=document.data)
        if is_bank
        else validated(AssignmentFile, document, document.data)
    )
    if file.late and not file.due:
        raise document.error(
            ("late",), "a penalty needs a due time. Add `due: 2031-03-03 17:00 Europe/London`."
        )
    folder = path.parent
    for i, name in enumerate(file.exercises):
        if not (folder / name).is_file():
            raise document.error(("exercises", i), f"there is no exercise file {folder / name}.")
    templates = (folder / file.templates).resolve() if file.templates else None
    if templates and not templates.is_dir():
        raise document.error(("templates",), f"there is no folder {templates}.")
    registry = Registry([folder / name for name in file.exercises])
    listing = Listing(folder, registry, remembered.model_copy(deep=True))
    listed = listing.read(document, () if is_bank else ("questions",), file.questions, file)
    if not is_bank and sum(each.pick if isinstance(each, Pool) else 1 for each in listed) > MOST_QUESTIONS:
        raise document.error(
            ("questions",), f"these parts and picks make more than {MOST_QUESTIONS} questions."
        )
    instructions, pictures = checked(file.instructions or "", document, ("instructions",), folder)
    return Assignment(
        id=file.id or path.stem,
        title=file.title or path.stem,
        instructions=instructions,
        pictures=pictures,
        listed=listed,
        registry=registry,
        templates=templates,
        path=path,
        text=document.text,
        banks=tuple(listing.banks),
        remembered=listing.known,
        late=file.late.after(file.due) if file.late and file.due else file.due,
        on_paper=file.on_paper,
        spares=file.spares,
        id_digits=file.id_digits,
    )
