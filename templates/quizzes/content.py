"""A question bank before it takes the format of any one system. Its text is HTML unless said otherwise."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from grader.records.key import Part


@dataclass(frozen=True)
class Interval:
    value: Fraction
    allowance: Fraction
    mistake: str = ""
    """What to tell a student who types such a number, where it is a named mistake."""


@dataclass(frozen=True)
class NumberBox:
    right: tuple[Interval, ...]
    wrong: tuple[Interval, ...]


@dataclass(frozen=True)
class Grid:
    """Boxes for numbers, row by row. They share their part's marks equally."""

    boxes: tuple[tuple[NumberBox, ...], ...]
    how: str
    """What to type, and how near it must be."""
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    note: str = ""
    """For a lone box that does not take the part's answer as it stands: what it takes."""

    def __iter__(self) -> Iterator[NumberBox]:
        return (box for row in self.boxes for box in row)


@dataclass(frozen=True)
class MenuOption:
    text: str
    right: bool
    mistake: str = ""


@dataclass(frozen=True)
class Menu:
    options: tuple[MenuOption, ...]
    several: bool = False
    """Whether every right option must be ticked. If not, any one of them earns the marks."""


@dataclass(frozen=True)
class Essay:
    """A box for text that a person marks."""


Field: TypeAlias = Grid | Menu | Essay


@dataclass(frozen=True)
class Asked:
    prompt: str
    marks: Fraction
    field: Field
    solution: str


@dataclass(frozen=True)
class QuizCase:
    """One set of givens, and the parts that are asked of it."""

    stem: str
    parts: tuple[Asked, ...]
    working: str
    """What comes before any part's solution."""
    pictures: Mapping[str, bytes]
    """By the name that an image's `src` gives."""


@dataclass(frozen=True)
class Pool:
    """Cases that ask the same parts, of which a student gets one."""

    label: str
    """The parts as a sheet numbers them, in plain text: "2", or "2a, 2c"."""
    marks: Fraction
    cases: Sequence[QuizCase]


@dataclass(frozen=True)
class Problem:
    """What the system calls a question."""

    title: str
    """Plain text, for students. It may be empty."""
    cases: Sequence[QuizCase]


@dataclass(frozen=True)
class Group:
    """Problems of which a student gets one."""

    number: int
    label: str
    name: str
    """Plain text, for the instructor."""
    marks: Fraction
    problems: Sequence[Problem]


@dataclass(frozen=True)
class Quiz:
    title: str
    instructions: QuizCase
    """They are its stem, which may be empty."""
    groups: Sequence[Group]


@dataclass(frozen=True)
class System:
    """What a learning management system can mark, and how its file is written."""

    name: str
    suffix: str
    objection: Callable[[Grid], str]
    """Why it would not mark these boxes as Workings does. Empty if it would."""
    together: Callable[[Sequence[Part]], list[list[Part]]]
    """The parts that it marks as they are, split into those that can share a case."""
    bundles: Callable[[Sequence[Pool]], list[list[Pool]]]
    """A question's pools, split into those whose cases it can show as one problem."""
    has_room: Callable[[QuizCase], bool]
    write: Callable[[Quiz], bytes]
    warning: Callable[[Field], str]
    """How it would mark this less fairly than Workings does, if it would."""
    next_step: str
