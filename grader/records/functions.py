"""A function part as the key stores it. Arguments and values are in the notation of `inside.values`."""

import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from grader.errors import AuthorError
from grader.records.key import PublicPart, Record

R = TypeVar("R", bound=Record)

DATA_NAME = r"\w[\w .-]*"


class Case(Record):
    arguments: list[Any]
    """For a class: the steps that `inside.values.results_of` takes."""
    expected: Any
    """A value, or one of the conditions in `matching`."""
    group: int = 0


class Method(Record):
    name: str
    signature: str
    doc: str = ""
    checked: bool = True
    """False for one such as `fit`, whose result is not looked at."""


class DataFile(Record):
    """A file that is handed out. The key keeps it once, under its digest."""

    name: str = Field(pattern=f"^{DATA_NAME}$")
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")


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
    methods: tuple[Method, ...] = ()
    """If there are any, what is asked for is a class."""
    data: tuple[DataFile, ...] = ()
    task_calls: tuple[str, ...] = ()
    """The library functions that would do the task, by their full names."""
    forbid_calls: tuple[str, ...] = ()
    allow_calls: tuple[str, ...] = ()
    """What the instructor added to those, and took from them."""
    slip_credit: Fraction = Fraction(0)
    """The least that is earned where one slip, such as a sign, is all that is wrong."""
    versions: str = ""
    """Of Python and numpy, where the sheet was built."""

    @property
    def noun(self) -> str:
        return "class" if self.methods else "function"

    @property
    def forbidden(self) -> list[str]:
        names = dict.fromkeys((*self.task_calls, *self.forbid_calls))
        return [name for name in names if name not in self.allow_calls]

    @property
    def forbidden_and_importable(self) -> list[str]:
        """Those that are worth naming to a student."""
        packages = {"numpy", *sys.stdlib_module_names, *self.allow_imports}
        return [name for name in self.forbidden if "." not in name or name.partition(".")[0] in packages]

    @property
    def checked(self) -> dict[str, bool] | None:
        return {method.name: method.checked for method in self.methods} or None


class Bug(Record):
    """A wrong function that students really write, known by what it returns."""

    message: str
    returns: dict[int, Any]
    """By the case's position, wherever it may be wrong. None where it raises an exception or gives NaN."""
    credit: Fraction = Fraction(0)
    """The least share of the marks that it earns."""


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


def data_files(parts: Iterable[PublicPart]) -> list[DataFile]:
    """The files that are handed out with these parts."""
    forms = (
        stored_as(FunctionForm, part.form, part) for part in parts if part.is_code and "data" in part.form
    )
    return list(dict.fromkeys(file for form in forms for file in form.data))
