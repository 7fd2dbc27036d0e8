"""What is remembered between exports: who is held back, and what the LMS already has."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import write_atomically
from grader.records.key import FORMAT, Record, Student, load_record, record_text
from workings.course.owners import Owners

LEDGER = "returned.json"


class Sent(Record):
    mark: str
    feedback: str = ""
    """A digest of the files that the student was sent."""


class Ledger(Record):
    """What the LMS holds once an export, and those that it follows, are imported."""

    format: int
    assignment: str
    to: str
    students: dict[str, Sent]
    column: str | None = None
    points: Fraction | None = None
    """Where the marks went and what they were scaled to, so that a later export does the same."""


class Holds(Record):
    """Kept among the results, so that no later export can forget them."""

    format: int
    students: tuple[str, ...] = ()


def sent_earlier(folder: Path, assignment: str, to: str) -> Ledger:
    if not (folder / LEDGER).exists():
        raise WorkingsError(
            f"{folder} holds no finished export. Give the folder that you last imported from."
        )
    ledger = load_record(Ledger, folder / LEDGER)
    if (ledger.assignment, ledger.to) != (assignment, to):
        raise WorkingsError(
            f"{folder} returned {ledger.assignment!r} to {ledger.to}, not {assignment!r} to {to}."
        )
    return ledger


def update_holds(
    results: Path, students: Sequence[Student], hold: Iterable[str], release: Iterable[str]
) -> set[str]:
    """The ids of everyone who is now held back. A student can be given by id, email address or name."""
    owners, ids = Owners(students), {student.id for student in students}

    def identified(names: Iterable[str]) -> set[str]:
        found = set()
        for name in [names] if isinstance(names, str) else names:
            if not (student := name if name in ids else owners.same_person(Student(id=name, name=name))):
                raise WorkingsError(f"There is no student {name!r}. {suggest(name, ids)}")
            found.add(student)
        return found

    path = results / "held.json"
    before = set(load_record(Holds, path).students) if path.exists() else set()
    held = (before - identified(release)) | identified(hold)
    if held != before:
        write_atomically(path, record_text(Holds(format=FORMAT, students=tuple(sorted(held)))))
    return held
