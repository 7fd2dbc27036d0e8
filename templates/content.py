"""A sheet once its templates are filled in: Markdown with `$maths$`, from which every format is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from grader.kinds.base import Form
from templates.figures import Exhibit


@dataclass(frozen=True)
class PartText:
    label: str
    """As in the answers file: "1a", or "2" for a question's only part."""
    marks: Fraction
    prompt: str
    form: Form
    options: tuple[str, ...] = ()
    """For a multiple-choice item: the Markdown of options A, B, …"""
    working: str = ""
    """This and the two below are empty on a student's sheet."""
    answer: str = ""
    meaning: str = ""
    """What closes the question, after its last part's answer."""


@dataclass(frozen=True)
class QuestionText:
    number: int
    title: str
    """Plain text. Empty where a title would be a hint."""
    stem: str
    parts: tuple[PartText, ...]
    working: str = ""
    """Working that comes before any part's. Empty on a student's sheet."""
    figures: Mapping[str, Exhibit] = field(default_factory=dict)
    """By the file name that the Markdown's `![alt](name)` gives."""


@dataclass(frozen=True)
class Kit:
    """What a sheet's page holds besides its questions."""

    files: Mapping[str, str] = field(default_factory=dict)
    """The student's own, such as `functions.py`, by name."""
    data: Mapping[str, bytes] = field(default_factory=dict)
    """Those that their code may read."""
    earlier: tuple[tuple[str, Mapping[str, str]], ...] = ()
    """Each replaced sheet, latest first: its code, and the label there of each unchanged part."""


@dataclass(frozen=True)
class SheetText:
    """`title`, `student_id` and `student_name` are plain text from users, never Markdown."""

    title: str
    student_id: str
    student_name: str
    code: str
    questions: tuple[QuestionText, ...]
    instructions: str = ""
    """The instructor's own Markdown, for the top of the sheet."""
    is_solution: bool = False
    figures: Mapping[str, Exhibit] = field(default_factory=dict)
    """Those of the instructions."""
    paper_code: str = ""
    """If it is answered on a printed answer sheet: the QR code for each of its own pages, as SVG."""
    kit: Kit = field(default_factory=Kit, kw_only=True)
