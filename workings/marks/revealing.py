"""Who may be shown which answers."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from grader.errors import WorkingsError
from grader.files import write_atomically
from grader.records.decisions import digest
from grader.records.key import FORMAT, KeyFolder, Part, Question, Record, Sheet, load_record, record_text
from grader.records.results import StudentResult
from grader.records.sitting import Sitting
from workings.course.results_folder import ResultsFolder


class Holds(Record):
    format: int
    students: tuple[str, ...] = ()


def load_holds(folder: ResultsFolder, key: KeyFolder) -> frozenset[str]:
    held = load_record(Holds, folder.held).students if folder.held.exists() else ()
    return frozenset(key.renamed.get(student, student) for student in held)


def save_holds(folder: ResultsFolder, held: Collection[str]) -> None:
    write_atomically(folder.held, record_text(Holds(format=FORMAT, students=tuple(sorted(held)))))


def may_reveal(result: StudentResult) -> bool:
    """A student who may yet hand this sheet in, late or again, is not shown its answers."""
    unsettled = any(item.subject.kind == "submission" for item in result.pending)
    return result.status != "missing" and not unsettled


@dataclass(frozen=True)
class Embargo:
    """What nobody is shown while some students are held back, since it could be passed on to them."""

    held: frozenset[str] = frozenset()
    """With the rest of their groups."""
    questions: frozenset[str] | None = frozenset()
    """Digests of the givens and answers on the sheets that they may hand in. None if unknown."""

    @classmethod
    def of(cls, key: KeyFolder, held: Collection[str], teams: Iterable[Collection[str]]) -> Self:
        waiting = frozenset(student for team in teams if any(id in held for id in team) for student in team)
        with suppress(WorkingsError):
            sheets = (sheet for student in waiting for sheet in key.sheets(student).sheets)
            asked = (question for sheet in sheets for question in sheet.questions)
            return cls(
                waiting, frozenset(sign for each in asked for sign in (_givens(each), *_answers(each)))
            )
        return cls(waiting, None)

    def covers(self, question: Question, part: Part) -> bool:
        """Code, and the model answer to free text, are the same on every sheet."""
        if not self.held:
            return False
        if self.questions is None or part.is_code or part.by_hand or _givens(question) in self.questions:
            return True
        # Pinned givens make the answers the same, though a story may differ.
        answers = _answers(question) if "with" in question.drawn_with else []
        return 2 * sum(answer in self.questions for answer in answers) >= len(answers) > 0

    def shown(self, result: StudentResult, sheet: Sheet) -> set[str]:
        """The labels of the parts whose answers a student may see."""
        if result.student.id in self.held or not may_reveal(result):
            return set()
        return {
            p.label for question in sheet.questions for p in question.parts if not self.covers(question, p)
        }


def is_common(question: Question, key: KeyFolder) -> bool:
    """Whether classmates were set this very question."""
    return isinstance(key, Sitting) or question.fixed or bool(question.drawn_with.get("same_for_all"))


def _givens(question: Question) -> str:
    return digest(question.exercise, None if question.fixed else question.givens)


def _answers(question: Question) -> list[str]:
    """Without those that are picked from a few, and so are often the same by chance."""
    worked = (part for part in question.parts if not (part.is_code or part.kind.picked))
    return [digest(question.exercise, part.name, part.answer) for part in worked]


def revealing(result: StudentResult, labels: Collection[str]) -> StudentResult:
    """A result with the answers of these parts only."""
    parts = (
        part.but(outcome=part.outcome.but(revealed=""))
        if part.outcome.revealed and part.label not in labels
        else part
        for part in result.parts
    )
    return result.but(parts=tuple(parts))
