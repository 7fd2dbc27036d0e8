"""A sheet for every student, exact answers and marks.

Everything public is a name of this module. Each is imported on first use, so that the command starts
quickly and grading never pays for sympy or rendering.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from workings.clashes import refuse_clashes

if TYPE_CHECKING:
    from typing import Any

_NAMES = {
    "exercises.draw": "Draw require",
    "exercises.exercise": "exercise",
    "exercises.parts.basic": "Choice Claim Distribution Expression Integer Matrix Mistake Number Probability "
    "Set Shape Solution Text Vector YesNo",
    "exercises.parts.graphs": "Factorisation Independence Order",
    "exercises.parts.number_set": "NumberSet",
    "exercises.parts.weights": "Separation Weights",
    "exercises.parts.tree": "Tree",
    "exercises.values": "Exact Label",
    "grader.errors": "WorkingsError",
    "solutions.errors": "Refused",
    "workings.sheets.building": "Build build",
    "workings.authoring.showing": "Shown catalogue show",
    "workings.authoring.starting": "init",
    "workings.authoring.typed": "Marked mark",
    "workings.authoring.verifying": "Verification verify",
    "exercises.functions.exercise": "AnyOf AnyOrder FunctionExercise",
    "workings.sheets.handout": "Handout hand_out",
    "workings.hosted.gradescope": "export_gradescope",
    "workings.quizzes.export": "Bank export_canvas export_moodle",
    "workings.marks.grading": "grade",
    "workings.marks.summary": "Grading",
    "workings.student.checking": "Check check",
    "workings.review.deciding": "Review",
    "workings.returns.returning": "Returned return_marks",
    "workings.reports.reporting": "Report report",
    "workings.practice.session": "Practice",
    "workings.practice.starting": "practise",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)

refuse_clashes()


def __getattr__(name: str) -> "Any":
    if name not in _MODULES:
        raise AttributeError(f"module 'workings' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
