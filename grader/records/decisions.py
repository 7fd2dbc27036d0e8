"""What markers have decided, and what that comes to."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, TypeAlias

from grader.files import file_name
from grader.records.key import Record
from grader.records.results import Subject

Action = Literal[
    "means",
    "credit",
    "accept",
    "reject",
    "assign",
    "ignore",
    "drop",
    "withdraw",
    "undo",
    "tick",
    "define",
    "share",
    "date",
    "extend",
    "adjust",
]
"""To `withdraw` leaves a subject undecided. To `undo` a decision brings back whatever it replaced."""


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
    """What an answer `means`, the words that `define` an item of a rubric, or a time in ISO form.

    To `date` work with no time says that it was on time. To `extend` with none excuses any lateness.
    """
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
    names: tuple[str, ...] = ()
    """The ids of the items of a rubric to `tick`, or the markers who `share` a question."""
    marks: Fraction = Fraction(0)
    """What an item of a rubric is worth, or by how much to `adjust` a total."""

    def __str__(self) -> str:
        replaced = " with a marker's file" if self.answers or self.code else ""
        time = self.text[:16].replace("T", " ")
        return {
            "means": f"read as {self.text or 'blank'}",
            "credit": f"given {float(self.credit):.0%} of the marks",
            "accept": f"accepted against sheet {self.sheet}{replaced}",
            "reject": "given no marks",
            "assign": f"assigned to {self.student}",
            "ignore": "ignored",
            "drop": "dropped",
            "withdraw": "withdrawn",
            "undo": "taken back",
            "tick": "marked by the rubric",
            "define": f"{signed(self.marks)} “{self.text}”",
            "share": f"shared among {', '.join(self.names)}",
            "date": f"handed in {time or 'on time'}",
            "extend": f"extended to {time}" if time else "excused for any lateness",
            "adjust": f"adjusted by {signed(self.marks)}",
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
    aliases: tuple[str, ...] = ()
    """See `Pending.alias`."""


Made: TypeAlias = tuple[str, Decision]
"""A decision, after the name of its marker."""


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
    """Every marker's decisions. The order in which they are added makes no difference."""

    def __init__(
        self,
        made: Iterable[Made] = (),
        folder: Path = Path(),
        leads: Mapping[str, str] | None = None,
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        """A decision about a member of a group is taken to be about the one whom `leads` gives.

        Any id that has been `renamed` is read as the new one.
        """
        self.folder, self._leads, self._renamed = folder, leads or {}, renamed or {}
        self.standing: dict[Subject, list[Made]] = {}
        self.history: dict[Subject, list[Made]] = {}
        """With those that were replaced or taken back."""
        self._made: dict[str, Made] = {}
        self._replaced_by: dict[str, list[Decision]] = {}
        self._subjects: dict[tuple[str, str], list[Subject]] = {}
        self._aliases: dict[Subject, set[Subject]] = {}
        self.add(made)

    def add(self, made: Iterable[Made]) -> set[Subject]:
        """Take more decisions in. Returns the subjects that they bear on."""
        new = {one.id: (marker, self._by_new_ids(one)) for marker, one in made if one.id not in self._made}
        self._made |= new
        for marker, decision in new.values():
            subject = self._subject(decision)
            if subject not in self.history:
                group = (subject.student, "") if subject.student else ("", subject.kind)
                self._subjects.setdefault(group, []).append(subject)
            self.history.setdefault(subject, []).append((marker, decision))
            for old in decision.replaces:
                self._replaced_by.setdefault(old, []).append(decision)
            for alias in decision.aliases:
                self._aliases.setdefault(subject.but(digest=alias), set()).add(subject)
        ids = (id for _, decision in new.values() for id in (decision.id, *decision.replaces))
        touched = {self._subject(self._made[id][1]) for id in ids if id in self._made}
        for subject in touched:
            standing = [one for one in self.history[subject] if self.stands(one[1])]
            self.standing[subject] = sorted(standing, key=lambda one: (one[0], one[1].when, one[1].id))
            if not standing:
                del self.standing[subject]
        return touched

    def _by_new_ids(self, decision: Decision) -> Decision:
        if student := self._renamed.get(decision.subject.student):
            decision = decision.but(subject=decision.subject.but(student=student))
        if student := self._renamed.get(decision.choice.student):
            decision = decision.but(choice=decision.choice.but(student=student))
        return decision

    def _subject(self, decision: Decision) -> Subject:
        subject = decision.subject
        lead = subject.kind != "adjustment" and self._leads.get(subject.student)
        return subject.but(student=lead) if lead else subject

    def made(self, id: str) -> Made | None:
        return self._made.get(id)

    def is_replaced(self, decision: Decision) -> bool:
        """One that has been undone replaces nothing."""
        return any(not self._is_undone(later) for later in self._replaced_by.get(decision.id, ()))

    def _is_undone(self, decision: Decision) -> bool:
        return any(later.choice.action == "undo" for later in self._replaced_by.get(decision.id, ()))

    def stands(self, decision: Decision) -> bool:
        return decision.choice.action not in ("withdraw", "undo") and not self.is_replaced(decision)

    @property
    def state(self) -> str:
        """It changes whenever a decision is made or withdrawn."""
        ids = sorted(decision.id for made in self.standing.values() for _, decision in made)
        return digest(ids) if ids else ""

    def ids_on(self, subject: Subject) -> list[str]:
        return [decision.id for _, decision in self.standing.get(subject, ())]

    def about(self, student: str = "", *, kind: str = "") -> Sequence[Subject]:
        """What has ever been decided about a student, or else of one kind and about nobody."""
        return self._subjects.get((student, kind), ())

    def decided_as(self, alias: Subject) -> Subject | None:
        """The subject under which a decision on `alias` stands, if one does."""
        others = sorted(self._aliases.get(alias, ()), key=lambda subject: subject.digest)
        return next((subject for subject in (alias, *others) if subject in self.standing), None)

    def for_groups(self, leads: Mapping[str, str]) -> "Decisions":
        if leads == self._leads:
            return self
        return Decisions(self._made.values(), self.folder, leads, self._renamed)

    def renaming(self, renamed: Mapping[str, str]) -> "Decisions":
        if renamed == self._renamed:
            return self
        return Decisions(self._made.values(), self.folder, self._leads, renamed)

    def attachment(self, name: str) -> Path:
        return self.folder / "files" / file_name(name)

    def on(self, subject: Subject, basis: str = "", words: Callable[[Resolution], str] = str) -> Ruling:
        standing = self.standing.get(subject)
        if not standing:
            return _UNDECIDED
        current = [(marker, decision) for marker, decision in standing if decision.basis in ("", basis)]
        if not current:
            return Ruling(outdated=_summary(standing, words))
        if len({decision.choice for _, decision in current}) > 1:
            return Ruling(conflict=f"Markers disagree: {_summary(current, words)}.")
        comments = dict.fromkeys(decision.comment for _, decision in current if decision.comment)
        return Ruling(current[0][1].choice, _summary(current, words), "\n".join(comments))


def _summary(decisions: Sequence[Made], words: Callable[[Resolution], str]) -> str:
    markers: dict[str, list[str]] = {}
    for marker, decision in decisions:
        markers.setdefault(words(decision.choice), []).append(marker)
    return "; ".join(f"{choice} ({', '.join(dict.fromkeys(names))})" for choice, names in markers.items())


def signed(marks: Fraction) -> str:
    """
    >>> signed(Fraction(3, 2)), signed(Fraction(-1, 3)), signed(Fraction(0))
    ('+1.5', '-0.33', '0')
    """
    return f"{round(float(marks), 2):+g}" if marks else "0"
