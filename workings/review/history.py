"""What has happened to one student's work, for whoever has to answer a request to regrade."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass

from grader.marking.rubric import Rubric
from grader.records.decisions import Decisions, Made
from grader.records.results import StudentResult, Subject
from workings.intake.scripts import page_fates
from workings.review.items import ReviewItems
from workings.support.printable import hanging


@dataclass(frozen=True)
class History:
    """Each is in order, with the oldest first."""

    files: tuple[str, ...]
    decisions: tuple[str, ...]
    changes: tuple[str, ...]

    def __str__(self) -> str:
        sections = {"Handed in": self.files, "Decisions": self.decisions, "Changes of mark": self.changes}
        return "\n".join(
            "\n".join([f"{heading}:", *(hanging("  ", line) for line in lines or ["None."])])
            for heading, lines in sections.items()
        )


def history_of(result: StudentResult, items: ReviewItems, decisions: Decisions) -> History:
    made = [
        one for subject in _subjects(result, items, decisions) for one in decisions.history.get(subject, ())
    ]
    lines = (_decision(one, result, items, decisions) for one in sorted(made, key=lambda one: one[1].when))
    return History(tuple(_files(result, items)), tuple(filter(None, lines)), tuple(_changes(result, items)))


def _files(result: StudentResult, items: ReviewItems) -> Iterator[str]:
    entries, student = items.current.marked.log.entries, result.student.id
    fates = items.own_work(student).fates if result.parts else ()
    for owned, fate in sorted(fates, key=lambda pair: pair[0].download):
        became = ", ".join(filter(None, ["in review" if fate.fate == "review" else fate.fate, fate.reason]))
        yield f"{fate.name}, from {entries[owned.download - 1].name or 'a download'}: {became}"
    for stray, _ in items.current.team(student).assigned:
        yield f"{stray.file.name}, from {entries[stray.download - 1].name}: assigned by a marker"
    leaves = items.current.team(student).leaves
    yield from (f"{fate.name}: {fate.fate}, {fate.reason}" for fate in page_fates(student, leaves))
    yield from (f"{leaf.file.name}: assigned by a marker" for leaf in leaves if leaf.is_assigned)


def _subjects(result: StudentResult, items: ReviewItems, decisions: Decisions) -> dict[Subject, None]:
    student = result.student.id
    team = items.current.team(student)
    group = (subject for subject in decisions.about(team.id) if subject.kind != "adjustment")
    assigned = [stray.file.subject for stray, _ in team.assigned]
    assigned += [leaf.file.subject for leaf in team.leaves if leaf.is_assigned]
    return dict.fromkeys(
        [*group, *decisions.about(student), *result.shared, *assigned, *decisions.about(kind="drop")]
    )


def _decision(made: Made, result: StudentResult, items: ReviewItems, decisions: Decisions) -> str:
    marker, decision = made
    subject, choice = decision.subject, decision.choice
    if choice.action == "undo":
        return ""
    labels = [
        p.label for p in result.parts if p.question == subject.question and subject.part in ("", p.name)
    ]
    about = ", ".join(labels) + (", its rubric" if subject.kind == "rubric" else "") if labels else ""
    words = Rubric(subject.question, subject.part, items.current.marked.index.rubrics, decisions).words(
        choice
    )
    comment = decision.comment and f" “{decision.comment}”"
    gone = " (no longer stands)" if decisions.is_replaced(decision) else ""
    when = decision.when[:16].replace("T", " ")
    about = about or ("file" if subject.kind == "file" else "work")
    return f"{when} UTC, {marker}: {about} {words}.{comment}{gone}"


def _changes(result: StudentResult, items: ReviewItems) -> Iterator[str]:
    path = items.current.marked.folder.changes
    if not path.exists():
        return
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        for row in csv.reader(file):
            match row:
                case [student, _, before, after, was, status, parts, why] if student == result.student.id:
                    marks = f"{before or was} → {after or status}, {why}"
                    yield f"{marks} ({parts})" if parts else marks
