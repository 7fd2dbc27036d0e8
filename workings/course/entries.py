"""The three sorts of entry in a list of questions, and what each becomes once it is read."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from exercises.choices import usual_part
from exercises.exercise import NO_STORY, Exercise
from exercises.functions.exercise import FunctionExercise
from exercises.values import OneOrMore
from exercises.written.exercise import WrittenExercise
from exercises.written.model import MOST_PARTS, Marks, Settings, Tolerance, WrittenQuestion
from exercises.written.question import Question
from grader.sandbox.packages import full_name
from workings.course.marking_rules import RubricEntries

MOST_QUESTIONS = 200
EXPLAIN = "explain"
"""The name of the part that `explain:` adds."""


def short_for(name: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {name: value} if isinstance(value, str | int) else value)


class Explain(Settings):
    """A further part in the instructor's words, which a person marks."""

    prompt: str
    marks: Marks = Fraction(1)
    answer: str = ""
    rubric: RubricEntries = ()


class Inherited(Settings):
    """What an assignment sets for all its questions, a pool for its own, and a question for itself."""

    same_for_all: bool | None = None
    """Everybody gets the same givens."""
    multiple_choice: bool | None = None
    """Questions become items of an exam."""
    evaluated: bool | None = None
    """Numbers must be worked out, and not left as formulas."""
    allow_imports: OneOrMore[Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]] | None = None
    """Packages that student code may use besides numpy."""
    forbid_calls: OneOrMore[Annotated[str, AfterValidator(full_name)]] | None = None
    """Library functions that earn nothing in code, besides the exercise's own list."""
    allow_calls: OneOrMore[Annotated[str, AfterValidator(full_name)]] | None = None
    """Library functions to take off that list, such as numpy.linalg.norm."""


class _Named(Inherited):
    id: Annotated[str, Field(min_length=1, max_length=80)] | None = None
    """Names its column in grades.csv, and seeds the draw."""
    title: str | None = None
    """The heading on the sheet."""
    marks: Marks | None = None
    """What one question is worth."""
    rubric: RubricEntries | None = None
    """What markers can tick, each with its `text` and `marks`."""


class QuestionEntry(_Named):
    """A built-in exercise, or one from a Python file of yours."""

    exercise: str
    options: dict[str, Any] | None = Field(None, alias="with")
    """The exercise's options. Whatever they do not pin is drawn for each student."""
    story: str | None = None
    """The story that it is told in, or `none`."""
    tolerance: Tolerance | None = None
    """How far out a number may be, in place of 1%."""
    explain: Annotated[Explain, short_for("prompt")] | None = None
    """A further part that a person marks."""
    part: Annotated[OneOrMore[str], Field(min_length=1, max_length=MOST_PARTS)] | None = None
    """The part that a multiple-choice question asks. A list makes a question of each."""
    parts: Annotated[OneOrMore[str], Field(min_length=1, max_length=MOST_PARTS)] | None = None
    """The only parts to set."""


class WrittenEntry(_Named, WrittenQuestion):
    """A question of your own."""


class PoolEntry(_Named):
    """Each student gets some of these questions."""

    pick: Annotated[int, Field(ge=1, le=MOST_QUESTIONS)]
    """How many each student gets."""
    shuffle: bool | None = None
    """False keeps their options in the order in which they are written."""
    source: str | list[Any] = Field(alias="from")
    """A file that holds a list of questions, or such a list."""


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
    pool: str = ""

    @cached_property
    def usual_part(self) -> str:
        return usual_part(self.exercise, self.options)

    @property
    def written(self) -> Question | None:
        return self.exercise.question if isinstance(self.exercise, WrittenExercise) else None

    @property
    def is_code(self) -> bool:
        return issubclass(self.exercise.cls, FunctionExercise)

    @property
    def drawn_with(self) -> dict[str, Any]:
        shaping = {
            "with": self.entry.options,
            "same_for_all": self.entry.same_for_all,
            "multiple_choice": self.entry.multiple_choice,
            "part": self.part,
            "story": self.exercise.draws_story and self.entry.story != NO_STORY and self.entry.story,
            "written": self.written and self.written.shaping,
        }
        return {name: value for name, value in shaping.items() if value}

    @property
    def marking(self) -> dict[str, Any]:
        names = ("tolerance", "evaluated", "allow_imports", "forbid_calls", "allow_calls")
        return {name: value for name in names if (value := getattr(self.entry, name))}


@dataclass(frozen=True)
class Pool:
    id: str
    pick: int
    members: tuple[Setting, ...]
    """All worth the same marks."""
    same_for_all: bool
    note: str = ""
    """What a build should say of it."""
