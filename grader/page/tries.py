"""Practising a question: its tries, and what is said of each. The terminal and the page both go by this."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from grader.errors import Unreadable, WorkingsError
from grader.marking.answer import mark_answer, our_fault
from grader.records.key import Part
from grader.records.results import Outcome, Verdict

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
        self._tries: dict[str, Feedback] = {}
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
        if told := self._tries.get(text.strip()):  # A double click is not a second try.
            self.feedback = told
            return told
        outcome = mark_answer(self._part, text, [(other._part, other._text) for other in self._earlier])
        self.feedback = self._judged(outcome)
        self.is_open = self.feedback.again
        if not self.feedback.is_free:
            self._tries[text.strip()] = self.feedback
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
        if last and last.verdict != "blank":
            self.feedback = replace(last, again=False, is_free=False)
        else:
            self.feedback = Feedback("blank", "Not answered.")

    def _earn(self, credit: Fraction) -> None:
        self.credit = credit
        self._count(credit)

    def _judged(self, outcome: Outcome) -> Feedback:
        # A guessed reading was shown as it was typed, and there is no marker to confirm it.
        verdict = "incorrect" if outcome.verdict == "unreadable" and outcome.read_as else outcome.verdict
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


def practice_parts(parts: Sequence[Part], count: Callable[[Fraction], None]) -> list[PracticePart]:
    """Labelled as question 1. `count` is told what each first try earns."""
    made: list[PracticePart] = []
    for part in parts:
        label = f"({part.label[-1]})" if len(parts) > 1 else ""
        made.append(PracticePart(part.but(label=label), made[:], count))
    return made


def result_of(parts: Sequence[PracticePart]) -> str:
    credits = [part.credit for part in parts if part.credit is not None]
    return f"{credits.count(Fraction(1))} of {len(credits)} right at the first try." if credits else ""


def replay(parts: list[dict[str, Any]], moves: list[tuple[int, str | None]]) -> dict[str, Any]:
    """Where a question stands after some moves: each is a part's position, and a text or None to give up."""
    practised = practice_parts([Part.model_validate(part) for part in parts], lambda credit: None)
    for position, text in moves:
        part = practised[position]
        if text is None:
            part.give_up()
        elif part.is_open:
            part.answer(text)
    return {"result": result_of(practised), "parts": list(map(_standing, practised))}


def _standing(part: PracticePart) -> dict[str, Any]:
    told = part.feedback
    return {
        "is_open": part.is_open,
        "credit": None if part.credit is None else float(part.credit),
        "told": told and {**asdict(told), "tone": told.tone, "invitation": told.invitation},
    }
