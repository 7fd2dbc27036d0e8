"""From a student's answers, by label, to their result, with the markers' decisions applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.errors import Unreadable
from grader.marking.answer import mark_answer, one_answer, our_fault, verdict_for
from grader.marking.rubric import Rubric, Ticked
from grader.records.decisions import Decisions, Ruling, digest
from grader.records.key import Part, Question, RubricItem, Sheet, Student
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
    student: Student,
    sheet: Sheet,
    responses: Responses,
    decisions: Decisions = _NOBODY,
    rubrics: Sequence[RubricItem] = (),
) -> StudentResult:
    parts: list[PartResult] = []
    pending: list[Pending] = []
    settled: list[Pending] = []
    for question in sheet.questions:
        marking = _QuestionMarking(student, question, responses, decisions, rubrics)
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
        self,
        student: Student,
        question: Question,
        responses: Responses,
        decisions: Decisions,
        rubrics: Sequence[RubricItem],
    ) -> None:
        self._student, self._question, self._responses, self._decisions = (
            student,
            question,
            responses,
            decisions,
        )
        self._rubrics, self._givens = rubrics, digest(question.givens)
        self._earlier: list[tuple[Part, str]] = []
        self._never_read: dict[str, str] = {}
        """The labels, by name, of wrong answers that a person marked without typing what they say."""
        self.pending: list[Pending] = []
        self.settled: list[Pending] = []

    def mark(self, part: Part) -> PartResult:
        texts = self._responses.typed.get(part.label, ())
        given = "\n(and again) ".join(texts)
        words = " ".join(given.split())
        given = given[:_LONGEST_KEPT]
        text, outcome = self._unaided(part, texts)
        is_unread = outcome.waits and not (outcome.read_as or part.by_hand)
        doubt = self._may_follow(part, outcome)
        outcome = doubt or outcome
        # What belongs to a blank part may be anywhere in the file, so a decision on it rests on all of it.
        rests_on = self._responses.code_digest if part.is_code else words or self._responses.answers_digest
        pictures = self._responses.pictures.get(part.label, ())
        own_basis = digest(pictures or rests_on, self._givens)

        subject = Subject(kind="part", student=self._student.id, question=self._question.id, part=part.name)
        item = Pending(
            subject=subject, basis=own_basis, label=part.label, given=given, problem="", pictures=pictures
        )
        rubric = Rubric(self._question.id, part.name, self._rubrics, self._decisions)
        ruling = self._decisions.on(subject, own_basis, rubric.words)
        if outcome.waits and not (part.is_code or pictures or doubt) and words and ruling == Ruling():
            item = self._shared(part, words, outcome).but(label=part.label, given=given)
            ruling = self._decisions.on(item.subject, item.basis, rubric.words)
        problem = ruling.conflict
        if ruling.outdated and item.subject.kind == "part":
            problem = f"The answer has changed since it was {ruling.outdated}."
        ticked = Ticked()
        if (choice := ruling.choice) and choice.action == "means":
            text, outcome = choice.text, self._marked(part, choice.text)
        elif choice and choice.action == "tick":
            ticked = rubric.ticked(choice.names)
            problem = ticked.problem
            outcome = _with_credit(outcome, ticked.credit(part.marks)) if ticked.items else outcome
        elif choice:
            outcome = _with_credit(outcome, choice.credit)
        self._earlier.append((part, text))
        if is_unread and choice and choice.action != "means" and outcome.credit < 1:
            self._never_read[part.name] = part.label

        drop = self._drop(part)
        if outcome.waits and not (problem or ticked.disputed):
            problem = f"{outcome.message} {outcome.fault}".strip()
        if problem and not drop.choice:
            contested = bool(ruling.conflict or choice or (ruling.outdated and item.subject.kind == "part"))
            self.pending.append(item.but(problem=problem, contested=contested))
        elif choice and item.subject.kind == "answer":
            self.settled.append(item)
        self.pending += [each.but(label=part.label) for each in ticked.disputed if not drop.choice]
        self.settled += [Pending(subject=each, problem="") for each in rubric.named_on(item.subject)]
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
            rubric=ticked.items,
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
        return text, self._marked(part, text)

    def _marked(self, part: Part, text: str) -> Outcome:
        return mark_answer(part, text, self._earlier, self._question.givens)

    def _may_follow(self, part: Part, outcome: Outcome) -> Outcome | None:
        """A wrong answer waits for a person if it builds on one whose value the grader was never told."""
        sources = {name for follow in part.follows for name in follow.sources}
        labels = [label for name, label in self._never_read.items() if name in sources]
        if not labels or outcome.verdict not in ("incorrect", "partial") or part.kind.rules == 1:
            return None
        message = (
            f"This may be worked correctly from your answer to {' and '.join(labels)}. A person checks that."
        )
        return Outcome(
            verdict="unmarked", read_as=outcome.read_as, message=message, revealed=outcome.revealed
        )

    def _shared(self, part: Part, words: str, outcome: Outcome) -> Pending:
        """The item that everyone with this answer shares. What a text means holds on any sheet."""
        subject = Subject(kind="answer", question=self._question.id, part=part.name)
        if outcome.verdict == "unreadable":
            text, basis = digest(words), digest(self._givens, part.answer)
            if self._question.fixed and "options" in part.form:
                text = digest(text, self._question.givens["options"])  # Each sheet letters them its own way.
            return Pending(subject=subject.but(digest=text), basis=basis, problem="")
        own = subject.but(digest=digest(words, self._givens))
        if not part.by_hand:
            return Pending(subject=own, problem="")
        subject = self._decisions.decided_as(own) or subject.but(
            digest=digest(words, part.prompt, part.answer)
        )
        return Pending(subject=subject, alias=own.digest, problem="")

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
