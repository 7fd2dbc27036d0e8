"""A function part as the key stores it. Arguments and values are in the notation of `inside.values`."""

from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from grader.errors import AuthorError
from grader.records.key import PublicPart, Record

R = TypeVar("R", bound=Record)


class Case(Record):
    arguments: list[Any]
    expected: Any
    """A value, or one of the conditions in `matching`."""
    group: int = 0


class FunctionForm(Record):
    """What students are told."""

    kind: Literal["function"]
    name: str
    signature: str
    """From the name to just before the colon."""
    doc: str
    examples: tuple[Case, ...]
    tolerance: float = 1e-9
    """An absolute error that is accepted beside the relative one."""
    seconds: float = Field(2, gt=0)
    """Of processor time, for each call."""
    megabytes: int = Field(512, gt=0)
    allow_imports: tuple[str, ...] = ()


class Bug(Record):
    """A wrong function that students really write, known by what it returns."""

    message: str
    returns: dict[int, Any]
    """By the case's position, wherever it is wrong. None where it raises an exception or gives NaN."""


class FunctionAnswer(Record):
    groups: tuple[str, ...] = Field(min_length=1)
    """What kind of input each group of cases has, such as "a zero probability"."""
    cases: tuple[Case, ...] = Field(min_length=1)
    """From small to large."""
    bugs: tuple[Bug, ...] = ()
    model: str
    """Source code that earns full marks."""


def stored_as(record: type[R], stored: Any, part: PublicPart) -> R:
    try:
        return record.model_validate(stored)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise AuthorError(
            f"The function in part {part.label} is damaged ({where}: {problem['msg']})."
        ) from None
