"""What can be practised: an exercise as it comes, or a question as an assignment file sets it."""

from dataclasses import dataclass, replace
from typing import Self

from exercises.draw import Draw
from exercises.exercise import Exercise
from exercises.functions.exercise import FunctionExercise
from grader.records.key import Question
from workings.course.assignment import Assignment
from workings.course.entries import QuestionEntry, Setting
from workings.sheets.setting import SetQuestion, draw, set_question

_ROUNDING = "Give three significant figures, or a fraction or formula such as 1/7 or sqrt(2)/10."


@dataclass(frozen=True)
class Drill:
    name: str
    topic: str
    title: str
    setting: Setting
    assignment: Assignment | None = None

    @classmethod
    def of(cls, exercise: Exercise) -> Self:
        entry = QuestionEntry.model_validate({"exercise": exercise.name})
        setting = Setting(exercise.name, entry, exercise, {}, "Practice")
        return cls(exercise.name, exercise.topic, exercise.title, setting)

    @property
    def is_code(self) -> bool:
        return issubclass(self.setting.exercise.cls, FunctionExercise)

    def question(self, seed: str) -> SetQuestion:
        """For an exercise as it comes, the variant that `show` means by this seed."""
        occasion, templates = f"seed {seed}", self.assignment.templates if self.assignment else None
        variant = draw(self.setting, Draw.keyed(seed, self.name), occasion)
        return set_question(self.setting, variant, 1, templates, occasion)


def drills_in(assignment: Assignment) -> list[Drill]:
    """Without their `explain:` parts, whose model answers are the same on every sheet."""
    return [
        Drill(
            f"{assignment.id}/{setting.id}",
            assignment.title,
            setting.entry.title or setting.exercise.title or f"Question {number}",
            replace(setting, entry=setting.entry.model_copy(update={"explain": None})),
            assignment,
        )
        for number, setting in enumerate(assignment.questions, 1)
    ]


def advice_on(question: Question) -> str:
    return _ROUNDING if any(not part.is_code and part.kind.rounded for part in question.parts) else ""
