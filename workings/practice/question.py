"""One question being worked: its tries, what is said of each, and when its solution is due."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from exercises.variant import Variant
from grader.errors import Unreadable, WorkingsError
from grader.marking.answer import mark_answer, our_fault
from grader.records.key import Part
from grader.records.results import Outcome, Verdict
from templates.content import QuestionText, SheetText
from templates.documents.view import QuestionView, view
from templates.question_text import question_text, with_solution

ROUNDING = "Give three significant figures, or a fraction or formula such as 1/7 or sqrt(2)/10."
_HEADLINES: dict[Verdict, str] = {
    "correct": "Right.",
    "partial": "Partly right.",
    "incorrect": "Not right.",
    "blank": "Type an answer first.",
    "unreadable": "That cannot be read.",
    "unmarked": "Not marked.",
}


@dataclass(frozen=True)
class Preview:
    read_as: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Feedback:
    """What a student is told of one try. It gives no answer away."""

    verdict: Verdict
    headline: str
    message: str = ""
    read_as: str = ""
    again: bool = False
    """Whether the part takes another try."""
    is_free: bool = False
    """Whether it was too unclear or too rounded to count as a try."""

    @property
    def tone(self) -> str:
        """Which sign and colour it gets: its verdict, or "retry"."""
        return "retry" if self.is_free else self.verdict

    @property
    def invitation(self) -> str:
        return "Try again: that one does not count." if self.is_free else "Have one more try." * self.again


class PracticePart:
    """Its first try counts. One that is unreadable or over-rounded is not a try."""

    def __init__(self, part: Part, earlier: list["PracticePart"], count: Callable[[Fraction], None]) -> None:
        self._part, self._earlier, self._count = part, earlier, count
        self._text = ""
        self.label = part.label
        self.kind = part.kind
        self.is_open = True
        self.feedback: Feedback | None = None
        self.credit: Fraction | None = None
        """The share of the marks that the first try earned. None until then, and for prose."""

    def read(self, text: str) -> Preview:
        """How the text would be read. It says nothing of whether it is right, and is not a try."""
        try:
            return Preview(read_as=self.kind.read(text.strip()).shown if text.strip() else "")
        except Unreadable as cause:
            return Preview(problem=str(cause))
        except Exception as error:
            return Preview(problem=our_fault(error).message)

    def answer(self, text: str) -> Feedback:
        if not self.is_open:
            raise WorkingsError("This part is finished, and takes no more answers.")
        outcome = mark_answer(self._part, text, [(other._part, other._text) for other in self._earlier])
        self.feedback = self._judged(outcome)
        self.is_open = self.feedback.again
        if outcome.read_as:
            self._text = text
        return self.feedback

    def give_up(self) -> None:
        if not self.is_open:
            return
        self.is_open = False
        if self.credit is None and not self.kind.by_hand:
            self._earn(Fraction(0))
        last = self.feedback
        if last and last.read_as:
            self.feedback = replace(last, again=False, is_free=False)
        else:
            self.feedback = Feedback("blank", "Not answered.")

    def _earn(self, credit: Fraction) -> None:
        self.credit = credit
        self._count(credit)

    def _judged(self, outcome: Outcome) -> Feedback:
        verdict = outcome.verdict
        told = Feedback(verdict, _HEADLINES[verdict], outcome.message, outcome.read_as)
        if verdict == "unmarked":
            fault = outcome.fault and f"{outcome.message} {outcome.fault}"
            return replace(told, message=fault or "Compare your answer with the solution.")
        if verdict in ("blank", "unreadable"):
            return replace(told, again=True, is_free=True)
        if outcome.over_rounded and verdict != "correct":
            return replace(told, headline="Nearly.", again=True, is_free=True)
        if is_first := self.credit is None:
            self._earn(outcome.credit)
        if verdict != "correct":
            # With buttons, a second try would be a guess among what is left.
            return replace(told, again=is_first and not self.kind.entry().buttons)
        if outcome.followed:
            return replace(told, headline="Right method.")
        return told if is_first else replace(told, headline="Right at the second try.")


class PracticeQuestion:
    """The solution waits for the last part, so that later ones are worked from the student's own answers."""

    def __init__(self, variant: Variant, seed: str, count: Callable[[Fraction], None]) -> None:
        self._variant = variant
        self.exercise, self.seed = variant.exercise, seed
        with self.exercise.blamed(f"seed {seed}"):
            self.text = question_text(variant)
        self.parts: list[PracticePart] = []
        for part, text in zip(variant.parts, self.text.parts, strict=True):
            label = f"({text.label[-1]})" if len(variant.parts) > 1 else ""
            self.parts.append(PracticePart(part.but(label=label), self.parts[:], count))

    @property
    def is_finished(self) -> bool:
        return not any(part.is_open for part in self.parts)

    @property
    def advice(self) -> str:
        return ROUNDING if any(part.kind.rounded for part in self.parts) else ""

    @property
    def result(self) -> str:
        credits = [part.credit for part in self.parts if part.credit is not None]
        return f"{credits.count(Fraction(1))} of {len(credits)} right at the first try." if credits else ""

    def give_up(self) -> None:
        """Finish the parts that are left, which earn nothing."""
        for part in self.parts:
            part.give_up()

    @cached_property
    def solution(self) -> QuestionText:
        if not self.is_finished:
            raise WorkingsError("The solution comes when every part is answered or given up.")
        with self.exercise.blamed(f"seed {self.seed}"):
            return with_solution(self.text, self._variant)


def viewed(text: QuestionText, markup: Callable[[str], str] = str) -> QuestionView:
    """A question with the hints and boxes that a sheet would give it. Its plain texts are not escaped."""
    return view(SheetText("", "", "", "", (text,)), "", "", markup, str).questions[0]
