"""The key: every sheet that was issued, with its givens and answers, as plain data.

`key.json` has the assignment, its secret and its students. Each student's sheets are in `sheets/<id>.json`,
so that memory does not grow with the class.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import Field, ValidationError

from grader.errors import AuthorError, WorkingsError
from grader.files import file_digest, file_name, write_atomically
from grader.kinds import kind_named, kind_of
from grader.kinds.base import Form, Kind, Place, Stored
from grader.records.base import Record as Record
from grader.records.paper import Paper

FORMAT = 2
FUNCTION = "function"
"""The `kind` of a part that is answered with code. Every other kind is typed."""


class Student(Record):
    id: str
    name: str = ""
    email: str = ""
    lms: dict[str, str] = Field(default_factory=dict)
    """What else the roster knew them by, such as Canvas's user id."""


def flat(nested: Any) -> list[Any]:
    """The entries of a stored answer or a formula, row by row."""
    return [leaf for row in nested for leaf in flat(row)] if isinstance(nested, list | tuple) else [nested]


def open_ended(kind: str) -> str:
    """Why a kind of part has no answer to offer or to compare with, in words that follow "it"; else empty."""
    if kind == FUNCTION:
        return "is answered with code"
    return "is marked by a person" if kind_named(kind).by_hand else ""


class Possible(Record):
    """What a part's numbers could be at all. An answer outside this is not followed through."""

    low: str | None = None
    high: str | None = None
    total: str | None = None


class Follow(Record):
    """How an answer comes from earlier parts of its question."""

    inputs: dict[str, tuple[str, Place]]
    """For each variable of the formula: an earlier part's name, and where in its answer the number is."""
    formula: Any
    """Text in the key's notation, or nested lists of it."""
    calls: dict[str, tuple[str, dict[str, str]]] = Field(default_factory=dict)
    """Further variables: an earlier part whose answer is a formula, and a formula for each of its own."""
    cases: tuple[Stored, ...] = ()
    """If there are any, the formula gives each a score, and the answer is the one with the highest."""

    @property
    def sources(self) -> set[str]:
        return {name for name, _ in (*self.inputs.values(), *self.calls.values())}


class StoredMistake(Record):
    answer: Stored
    message: str
    credit: Fraction | None = None
    """The share of the marks that it earns. None leaves that to the entries that are right."""
    follow: Follow | None = None
    """The same mistake, made on the student's own earlier answers."""


class PublicPart(Record):
    """What a student may know of a part."""

    name: str
    label: str
    prompt: str = ""
    marks: Fraction
    form: Form

    @property
    def is_code(self) -> bool:
        return bool(self.form["kind"] == FUNCTION)

    @property
    def kind(self) -> Kind[Any]:
        return kind_of(self.form)

    @property
    def by_hand(self) -> bool:
        """Whether a person marks it. A kind that does not exist is reported when the part is marked."""
        with suppress(AuthorError):
            return not self.is_code and kind_named(self.form["kind"]).by_hand
        return False


class Part(PublicPart):
    answer: Stored
    also: tuple[Stored, ...] = ()
    """Other answers that are just as right."""
    mistakes: tuple[StoredMistake, ...] = ()
    possible: Possible | None = None
    follow: Follow | None = None
    routes: tuple[Follow, ...] = ()
    """Other ways from earlier parts to this one."""
    why: str = ""
    """What to say of a wrong answer that is no named mistake."""
    step: str = ""
    """The worked solution of this part, in plain text, for when answers are revealed."""

    @property
    def follows(self) -> tuple[Follow, ...]:
        return (self.follow, *self.routes) if self.follow else self.routes

    def public(self) -> PublicPart:
        return PublicPart(**{field: getattr(self, field) for field in PublicPart.model_fields})


class IssuedOption(Record):
    text: str
    """Markdown, as it was printed."""
    answers: tuple[Stored, ...]
    """What it gives for each part that is asked. For a statement: whether it held when last solved."""


class IssuedItem(Record):
    """A multiple-choice item as it was issued. Its options and their order are givens."""

    options: tuple[IssuedOption, ...]
    asked: tuple[tuple[int, str], ...] = ()
    """The parts that it asks, each after the number of its case. Case 0 is the question's own givens."""
    cases: tuple[dict[str, Any], ...] = ()
    """The givens of any further cases."""
    claims: str | None = None
    """For "Which statement holds?": the seed of the exercise's claims."""


class Question(Record):
    id: str
    exercise: str
    drawn_with: dict[str, Any] = Field(default_factory=dict)
    """The settings that shaped the draw. While they stay the same, so do the givens."""
    givens: dict[str, Any]
    parts: tuple[Part, ...]
    item: IssuedItem | None = None
    pool: str = ""
    """The id of the pool that it was picked from. Classmates may have another question in its place."""
    fixed: bool = False
    """Whether an answer is the same for all who have this question, whatever their givens."""

    @property
    def is_lettered(self) -> bool:
        """Whether all of it is answered with letters, as on a bubble sheet."""
        form = self.parts[0].form
        return len(self.parts) == 1 and bool(form.get("lettered") or form["kind"] == "choose_all")


class Sheet(Record):
    code: str
    questions: tuple[Question, ...]
    papers: tuple[Paper, ...] = ()
    """Each way in which its answer sheet has been laid out. The last is the current one."""

    @property
    def parts(self) -> list[Part]:
        return [part for question in self.questions for part in question.parts]

    @property
    def is_exam(self) -> bool:
        """Whether it has made-up options, or little else than options. Its versions then have names."""
        lettered = sum(question.is_lettered for question in self.questions)
        return any(question.item for question in self.questions) or 2 * lettered > len(self.questions)


class StudentKey(Record):
    format: int
    student: str
    sheets: tuple[Sheet, ...] = Field(min_length=1)
    """Every sheet that this student was issued. The last is the current one."""
    written: tuple[str, ...] = ()
    """Digests of the editable files that builds wrote. Any other content is somebody's work."""


class Remembered(Record):
    """What a build settled that the assignment file leaves open."""

    wordings: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """By the id that it was given, each written question that has no id of its own."""
    pool_marks: dict[str, Fraction] = Field(default_factory=dict)


class RubricItem(Record):
    id: str
    """Decisions name this, so it stays the same when the words or the marks change."""
    question: str = ""
    part: str = ""
    """Empty for every part of the question."""
    text: str
    marks: Fraction


class Amount(Record):
    marks: Fraction = Fraction(0)
    share: Fraction = Fraction(0)
    """Of what the assignment is out of."""

    def of(self, out_of: Fraction) -> Fraction:
        return self.marks + self.share * out_of


class LateRule(Record):
    due: str
    """In ISO form, on the clocks of `zone`."""
    zone: str
    penalty: Amount | None = None
    per: int = 0
    """The penalty is taken for each period of so many seconds that has begun. With 0, it is taken once."""
    grace: int = 0
    """Seconds by which work may be late and still count as on time."""
    at_most: Amount | None = None


class Key(Record):
    format: int
    assignment: str
    title: str
    secret: str
    students: tuple[Student, ...]
    remembered: Remembered = Remembered()
    rubrics: tuple[RubricItem, ...] = ()
    late: LateRule | None = None
    on_paper: bool = False
    spares: tuple[str, ...] = ()
    """The ids under which papers were built for whoever turns up without one."""

    @property
    def holders(self) -> list[str]:
        """Every id that has sheets."""
        return [*(student.id for student in self.students), *self.spares]


class PublicSheet(Record):
    """`sheet.json`: all that `workings check` needs."""

    format: int
    title: str
    student: str
    code: str
    parts: tuple[PublicPart, ...]


R = TypeVar("R", bound=Record)


def refuse_later_format(data: object, path: Path) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise WorkingsError(f"{path} was written by a later release. Upgrade Workings to open it.")


def load_record(record: type[R], path: Path) -> R:
    """Read one of our JSON files, which carry a format version."""
    try:
        data = json.loads(path.read_bytes())
        refuse_later_format(data, path)
        return record.model_validate(data)
    except FileNotFoundError:
        raise WorkingsError(f"{path} is missing. Restore it from a copy.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise WorkingsError(f"{path} is damaged ({cause}). Restore it from a copy.")


def record_text(record: Record) -> str:
    return record.model_dump_json(exclude_defaults=True) + "\n"


class KeyFolder:
    """A key on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.index_path = path / "key.json"
        self.renamed: Mapping[str, str] = {}
        """For each id that a student had before the roster came, the one that they have now."""

    @classmethod
    def find(cls, folder: Path) -> Self:
        """The key of a built folder, given that folder, its `private/` or the key's own folder."""
        for path in (folder / "private" / "key", folder / "key", folder):
            if (found := cls(path)).index_path.is_file():
                return found
        raise WorkingsError(f"There is no key in {folder}. Give the folder that `workings build` wrote.")

    def sheets_path(self, student_id: str) -> Path:
        return self.path / "sheets" / f"{file_name(student_id)}.json"

    def data_path(self, digest: str) -> Path:
        """Where a data file that is handed out is kept."""
        return self.path / "data" / digest

    def data(self, digest: str) -> bytes:
        path = self.data_path(digest)
        if not path.is_file() or hashlib.sha256(content := path.read_bytes()).hexdigest() != digest:
            raise WorkingsError(f"{path} is missing or damaged. Run `workings build` again.")
        return content

    def index(self) -> Key:
        return load_record(Key, self.index_path)

    def sheets(self, student_id: str) -> StudentKey:
        return load_record(StudentKey, self.sheets_path(student_id))

    def sheets_digest(self, student_id: str) -> str:
        """It changes whenever a student's sheets do, without their being read."""
        try:
            return file_digest(self.sheets_path(student_id))
        except OSError:
            return ""

    def issued_to(self, student_id: str, code: str) -> str:
        """The id under which one of a student's sheets was built."""
        return student_id

    def write_index(self, key: Key) -> None:
        write_atomically(self.index_path, record_text(key))

    def write_sheets(self, sheets: StudentKey) -> None:
        write_atomically(self.sheets_path(sheets.student), record_text(sheets))
