"""A sheet's questions in HTML, kept by the build so that marking can show them without any exercise."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from templates.documents.view import QuestionView, SheetView

SOLUTION_VIEWS = "solution.json"
"""Of the current sheet only. An earlier sheet's could show an answer that has since been corrected."""
_STORED = TypeAdapter(tuple[str, tuple[QuestionView, ...]])


def question_views(code: str) -> str:
    return f"questions-{code}.json"


def views_json(sheet: SheetView) -> bytes:
    return _STORED.dump_json((sheet.code, sheet.questions))


def load_views(folder: Path, code: str, *, solution: bool = False) -> tuple[QuestionView, ...]:
    """From a student's folder in `private/solutions`. Empty where the build left none for this sheet."""
    path = folder / (SOLUTION_VIEWS if solution else question_views(code))
    try:
        stored_code, questions = _STORED.validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return ()
    return questions if stored_code == code else ()
