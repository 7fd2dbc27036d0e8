"""The settings of a written question."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from exercises.values import OneOrMore, exact

MOST_PARTS = MOST_OPTIONS = 26

Marks: TypeAlias = Annotated[
    Fraction,
    BeforeValidator(lambda marks: str(exact(marks))),
    Field(gt=0, le=10_000),
    WithJsonSchema({"type": ["number", "string"]}),
]
Tolerance: TypeAlias = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Name: TypeAlias = Annotated[str, Field(pattern=r"^[^\W\d]\w{0,29}$")]


class Fault(ValueError):
    """Something wrong at a place within a question's settings."""

    def __init__(self, place: Sequence[str | int], problem: str) -> None:
        super().__init__(problem)
        self.place = tuple(place)


class Settings(BaseModel):
    """The docstring of each field is what an editor shows for it."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True
    )


class _Answerable(Settings):
    text: Annotated[str, Field(min_length=1, max_length=20_000)]
    """Markdown with $maths$, ![pictures](file.png) and drawn numbers such as {{ n }}."""
    options: Annotated[list[str], Field(min_length=2, max_length=MOST_OPTIONS)] | None = None
    """What a student chooses from."""
    answer: Any = None
    """An option, true or false, a formula, or a list of options or formulas. Without it, a person marks."""
    also: OneOrMore[Any] = []
    """Other answers that are just as right."""
    feedback: dict[str, str] = {}
    """For an option or a wrong value: what to tell a student who gives it."""
    solution: str = ""
    """The working, or the model answer to free text."""
    marks: Marks | None = None
    """The default is 1 for each part."""
    tolerance: Tolerance | None = None
    """How far out a number may be, in place of 1%."""
    unit: str | None = None
    """The unit of a number, such as cm, which a student may type after it."""
    shuffle: bool | None = None
    """False keeps the options in the order in which they are written."""
    variables: OneOrMore[Name] | dict[Name, str] | None = None
    """Those that the answer is a formula in, as in [x, y], or with their ranges, as in {x: 0..1}."""
    entries: list[str] | None = None
    """A label for each entry of a vector."""
    rows: list[str] | None = None
    """A label for each row of a matrix."""
    columns: list[str] | None = None
    """A label for each column of a matrix."""


class WrittenPart(_Answerable):
    """One part of a question of your own."""

    id: Name | None = None
    """The name by which later formulas use this part's answer. The default is its letter."""


class WrittenQuestion(_Answerable):
    draw: dict[Name, str | list[str]] = {}
    """Each student's own values: a range such as 20..60 or 0.1..0.9 step 0.2, a list, or a formula."""
    where: OneOrMore[str] = []
    """Conditions on the draw, such as h < n/2."""
    parts: Annotated[list[WrittenPart], Field(min_length=1, max_length=MOST_PARTS)] | None = None
    """Each has a text and an answer of its own."""
