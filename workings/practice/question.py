"""One question being worked, and when its solution is due."""

from collections.abc import Callable
from fractions import Fraction

from grader.errors import WorkingsError
from grader.page.tries import practice_parts, result_of
from templates.content import QuestionText, SheetText
from templates.documents.view import QuestionView, view
from workings.practice.drills import Drill, advice_on


class PracticeQuestion:
    """The solution waits for the last part, so that later ones are worked from the student's own answers."""

    def __init__(self, drill: Drill, seed: str, count: Callable[[Fraction], None]) -> None:
        drawn = drill.question(seed)
        self.exercise, self.seed = drill, seed
        self.text, self._solution = drawn.question, drawn.solution
        self.parts = practice_parts(drawn.record.parts, count)
        self.advice = advice_on(drawn.record)

    @property
    def is_finished(self) -> bool:
        return not any(part.is_open for part in self.parts)

    @property
    def result(self) -> str:
        return result_of(self.parts)

    def give_up(self) -> None:
        """Finish the parts that are left, which earn nothing."""
        for part in self.parts:
            part.give_up()

    @property
    def solution(self) -> QuestionText:
        if not self.is_finished:
            raise WorkingsError("The solution comes when every part is answered or given up.")
        return self._solution


def viewed(text: QuestionText) -> QuestionView:
    """A question with the hints and boxes that a sheet would give it. Its plain texts are not escaped."""
    return view(SheetText("", "", "", "", (text,)), "", "", str, str).questions[0]
