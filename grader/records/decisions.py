"""What markers have decided. Each has a file that only grows, so the files merge by lying side by side."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, Self

from grader.files import file_name, write_atomically
from grader.records.key import FORMAT, Record, load_record
from grader.records.results import Subject

Action = Literal["means", "credit", "accept", "reject", "assign", "ignore", "drop", "withdraw"]


def digest(*things: object) -> str:
    """Decisions store these, so what goes into each must never change."""
    text = json.dumps(things, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def item_id(subject: Subject) -> str:
    """What a marker calls a subject. It starts with a letter, so no spreadsheet takes it for a number."""
    fields = (subject.kind, subject.student, subject.question, subject.part, subject.digest)
    return f"{subject.kind[0]}-{digest(*fields)[:8]}"


class Resolution(Record):
    """What was decided. Markers agree if their choices are equal."""

    action: Action
    text: str = ""
    """What an answer `means`."""
    credit: Fraction = Fraction(0)
    sheet: str = ""
    """The code of the sheet to `accept` a submission against."""
    answers: str = ""
    code: str = ""
    """Files beside the decisions, to mark in place of the submission's own."""
    student: str = ""
    """Whom to `assign` a file to."""
    instead_of: str = ""
    """The digest of that student's own file, if they had one then."""

    def __str__(self) -> str:
        replaced = " with a marker's file" if self.answers or self.code else ""
        return {
            "means": f"read as {self.text or 'blank'}",
            "credit": f"given {float(self.credit):.0%} of the marks",
            "accept": f"accepted against sheet {self.sheet}{replaced}",
            "reject": "given no marks",
            "assign": f"assigned to {self.student}",
            "ignore": "ignored",
            "drop": "dropped",
            "withdraw": "withdrawn",
        }[self.action]


class Decision(Record):
    id: str
    when: str
    subject: Subject
    basis: str = ""
    """It applies only where the digest of what it rests on is this. Empty: everywhere."""
    choice: Resolution
    comment: str = ""
    replaces: tuple[str, ...] = ()


class MarkerFile(Record):
    format: int
    assignment: str
    marker: str
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class Ruling:
    """What the decisions on one subject come to. With neither a choice nor a problem, there are none."""

    choice: Resolution | None = None
    summary: str = ""
    comment: str = ""
    conflict: str = ""
    outdated: str = ""
    """Decisions that rest on something else, such as an earlier submission."""


_UNDECIDED = Ruling()


class Decisions:
    """Every marker's decisions that still stand."""

    def __init__(self, files: Iterable[MarkerFile] = (), folder: Path = Path()) -> None:
        self.folder = folder
        self.files = tuple(files)
        made = {decision.id: (file.marker, decision) for file in self.files for decision in file.decisions}
        replaced = {old for _, decision in made.values() for old in decision.replaces}
        self.standing: dict[Subject, list[tuple[str, Decision]]] = {}
        for marker, decision in sorted(made.values(), key=lambda one: (one[0], one[1].when, one[1].id)):
            if decision.id not in replaced and decision.choice.action != "withdraw":
                self.standing.setdefault(decision.subject, []).append((marker, decision))

    @classmethod
    def load(cls, folder: Path) -> Self:
        paths = sorted(path for path in folder.glob("*.json") if not path.name.startswith("."))
        return cls([load_record(MarkerFile, path) for path in paths], folder)

    @property
    def state(self) -> str:
        """It changes whenever a decision is made or withdrawn."""
        ids = sorted(decision.id for made in self.standing.values() for _, decision in made)
        return digest(ids) if ids else ""

    def for_groups(self, leads: Mapping[str, str]) -> Self:
        """With each decision about a member of a group taken to be about the one who stands for it."""
        shared = copy(self)
        shared.standing = {}
        for subject, made in self.standing.items():
            lead = leads.get(subject.student, subject.student)
            shared.standing.setdefault(subject.but(student=lead), []).extend(made)
        return shared

    def attachment(self, name: str) -> Path:
        return self.folder / "files" / file_name(name)

    def on(self, subject: Subject, basis: str = "") -> Ruling:
        standing = self.standing.get(subject)
        if not standing:
            return _UNDECIDED
        current = [(marker, decision) for marker, decision in standing if decision.basis in ("", basis)]
        if not current:
            return Ruling(outdated=_summary(standing))
        if len({decision.choice for _, decision in current}) > 1:
            return Ruling(conflict=f"Markers disagree: {_summary(current)}.")
        comments = dict.fromkeys(decision.comment for _, decision in current if decision.comment)
        return Ruling(current[0][1].choice, _summary(current), "\n".join(comments))


def add_decision(folder: Path, assignment: str, marker: str, decision: Decision) -> None:
    path = folder / f"{file_name(marker)}.json"
    earlier = load_record(MarkerFile, path).decisions if path.exists() else ()
    file = MarkerFile(format=FORMAT, assignment=assignment, marker=marker, decisions=(*earlier, decision))
    write_atomically(path, file.model_dump_json(exclude_defaults=True, indent=1) + "\n")


def _summary(decisions: Sequence[tuple[str, Decision]]) -> str:
    markers: Mapping[str, list[str]] = {str(decision.choice): [] for _, decision in decisions}
    for marker, decision in decisions:
        markers[str(decision.choice)].append(marker)
    return "; ".join(f"{choice} ({', '.join(dict.fromkeys(names))})" for choice, names in markers.items())
