"""What is remembered between exports: what the LMS already has."""

from fractions import Fraction
from pathlib import Path

from pydantic import Field

from grader.errors import WorkingsError
from grader.records.key import Record, load_record

LEDGER = "returned.json"


class Sent(Record):
    mark: str
    feedback: str = ""
    """A digest of the marked sheet that the student was sent."""
    sheet: str = ""
    revealed: tuple[str, ...] = ()
    """The parts of that sheet whose answers they were shown, and so are shown in every later export."""


class Ledger(Record):
    """What the LMS holds once an export, and those that it follows, are imported."""

    format: int
    assignment: str
    to: str
    students: dict[str, Sent]
    codes: dict[str, str] = Field(default_factory=dict)
    """Those that open the page that was posted."""
    column: str | None = None
    points: Fraction | None = None
    """Where the marks went and what they were scaled to, so that a later export does the same."""
    lms_deducts: bool | None = None
    """Whether the LMS takes a late penalty of its own."""


def refuse_to_replace_another(folder: Path, assignment: str, to: str) -> None:
    """Its record would be lost, and its gradebook left beside the new one to be imported by mistake."""
    try:
        ledger = load_record(Ledger, folder / LEDGER)
    except WorkingsError:
        return  # There is none, or it is damaged and exporting again mends it.
    if (ledger.assignment, ledger.to) != (assignment, to):
        raise WorkingsError(
            f"{folder} holds the export of {ledger.assignment!r} to {ledger.to}. "
            "Give each export a folder of its own."
        )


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
