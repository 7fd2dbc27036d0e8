"""From a student's answers, by label, to their result, with the markers' decisions applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.errors import Unreadable
from grader.marking.answer import mark_answer, one_answer, our_fault, verdict_for
from grader.records.decisions import Decisions, Ruling, digest
from grader.records.key import Part, Question, Sheet, Student
from grader.records.results import Outcome, PartResult, Pending, Status, StudentResult, Subject

_LONGEST_KEPT = 20_000
"""Characters of an answer that results repeat. The submission itself is kept whole."""
_NOBODY = Decisions()


@dataclass(frozen=True)
class Responses:
    typed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By label, each text that was given for the part: normally one."""
    functions: Mapping[str, Outcome] = field(default_factory=dict)
    """By label, what came of running the student's code."""
    answers_digest: str = ""
    code_digest: str = ""
    pictures: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By label, pictures of the answer: paths from the log's folder, which change with what they show."""
    unread: Mapping[str, str] = field(default_factory=dict)
    """By label, why a person has to read the answer from its pictures."""


def mark_sheet(
    student: Student, sheet: Sheet, responses: Responses, decisions: Decisions = _NOBODY
) -> StudentResult:
    parts: list[PartResult] = []
    pending: list[Pending] = []
    settled: list[Pending] = []
    for question in sheet.questions:
        marking = _QuestionMarking(student, question, responses, decisions)
        parts += [marking.mark(part) for part in question.parts]
        pending += marking.pending
        settled += marking.settled
    attempted = any(part.outcome.verdict != "blank" for part in parts)
    status: Status = "review" if pending else "marked" if attempted else "empty"
    return StudentResult(
        student=student,
        status=status,
        sheet=sheet.code,
        parts=tuple(parts),
        pending=tuple(pending),
        settled=tuple(settled),
    )


class _QuestionMarking:
    """One question's parts, in order: a marker's reading of an earlier answer is followed through too."""

    def __init__(
        self, student: Student, question: Question, responses: Responses, decisions: Decisions
    ) -> None:
        self._student, self._question, self._responses, self._decisions = (
            student,
            question,
            responses,
            decisions,
        )
        self._givens = digest(question.givens)
        self._earlier: list[tuple[Part, str]] = []
        self.pending: list[Pending] = []
        self.settled: list[Pending] = []

    def mark(self, part: Part) -> PartResult:
        texts = self._responses.typed.get(part.label, ())
        given = "\n(and again) ".join(texts)
        words = " ".join(given.split())
        given = given[:_LONGEST_KEPT]
        text, outcome = self._unaided(part, texts)
        # What belongs to a blank part may be anywhere in the file, so a decision on it rests on all of it.
        rests_on = self._responses.code_digest if part.is_code else words or self._responses.answers_digest
        pictures = self._responses.pictures.get(part.label, ())
        own_basis = digest(pictures or rests_on, self._givens)

        subject = Subject(kind="part", student=self._student.id, question=self._question.id, part=part.name)
        basis, ruling = own_basis, self._decisions.on(subject, own_basis)
        problem = ruling.outdated and f"The answer has changed since it was {ruling.outdated}."
        if outcome.waits and words and not pictures and ruling == Ruling():
            subject, basis = self._shared(part, words, outcome)
            ruling = self._decisions.on(subject, basis)
        if choice := ruling.choice:
            if choice.action == "means":
                text, outcome = choice.text, mark_answer(part, choice.text, self._earlier)
            else:
                outcome = _with_credit(outcome, choice.credit)
        self._earlier.append((part, text))

        drop = self._drop(part)
        if outcome.waits and not problem:
            problem = f"{outcome.message} {outcome.fault}".strip()
        problem = ruling.conflict or problem
        if problem and not drop.choice:
            contested = bool(ruling.conflict or ruling.choice or (ruling.outdated and subject.kind == "part"))
            self.pending.append(
                Pending(
                    subject=subject,
                    basis=basis,
                    label=part.label,
                    given=given,
                    problem=problem,
                    contested=contested,
                    pictures=pictures,
                )
            )
        elif ruling.choice and subject.kind == "answer":
            self.settled.append(
                Pending(subject=subject, basis=basis, label=part.label, given=given, problem="")
            )
        decided = drop if drop.choice else ruling
        return PartResult(
            question=self._question.id,
            name=part.name,
            label=part.label,
            prompt=part.prompt,
            given=given,
            out_of=Fraction(0) if drop.choice else part.marks,
            outcome=outcome,
            dropped=bool(drop.choice),
            basis=own_basis,
            decision=decided.summary,
            comment=decided.comment,
            pool=self._question.pool,
            pictures=pictures,
        )

    def _unaided(self, part: Part, texts: Sequence[str]) -> tuple[str, Outcome]:
        if why := self._responses.unread.get(part.label):
            return "", Outcome(verdict="unmarked", message=why)
        if part.is_code:
            return "", self._responses.functions.get(part.label, Outcome(verdict="blank"))
        try:
            text = one_answer(part, texts)
        except Unreadable as cause:
            return "", Outcome(verdict="unreadable", message=str(cause))
        except Exception as error:
            return "", our_fault(error)
        return text, mark_answer(part, text, self._earlier)

    def _shared(self, part: Part, words: str, outcome: Outcome) -> tuple[Subject, str]:
        """The subject that everyone with this answer shares. What a text means holds on any sheet."""
        text = digest(words) if outcome.verdict == "unreadable" else digest(words, self._givens)
        if (
            self._question.fixed and "options" in part.form
        ):  # Each sheet letters the same options its own way.
            text = digest(text, self._question.givens["options"])
        subject = Subject(kind="answer", question=self._question.id, part=part.name, digest=text)
        return subject, digest(self._givens, part.answer) if outcome.verdict == "unreadable" else ""

    def _drop(self, part: Part) -> Ruling:
        whole = self._decisions.on(Subject(kind="drop", question=self._question.id))
        if whole.choice:
            return whole
        return self._decisions.on(Subject(kind="drop", question=self._question.id, part=part.name))


def _with_credit(outcome: Outcome, credit: Fraction) -> Outcome:
    """An outcome with a marker's credit, less the automatic feedback that would contradict it."""
    if (credit == outcome.credit and outcome.verdict != "unmarked") or (not credit and outcome.mistake):
        return outcome.but(verdict=verdict_for(credit), credit=credit)
    return Outcome(
        verdict=verdict_for(credit), credit=credit, read_as=outcome.read_as, revealed=outcome.revealed
    )
