"""What a build does once for each code question: trying its model answer, and keeping its data files."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import write_atomically
from grader.marking.model import mark_model
from grader.records.functions import DataFile
from grader.records.key import KeyFolder, Part, Sheet
from grader.records.results import Outcome
from grader.sandbox.runner import NoConfinement, Runner
from grader.sandbox.wording import FOREIGN
from workings.course.assignment import Assignment


def try_models(assignment: Assignment, sheets: Iterable[Sheet]) -> Iterator[str]:
    """Stop at a model answer that would not earn full marks. Yields a note if only the assignment is why."""
    untried = {
        setting.id: setting
        for setting in assignment.questions
        if setting.is_code and (setting.exercise.is_own or setting.entry.forbid_calls)
    }
    for question in takewhile(lambda _: untried, (one for sheet in sheets for one in sheet.questions)):
        if not (setting := untried.pop(question.id, None)):
            continue
        part = question.parts[0]
        outcome = _tried(part.but(form=part.form | {"forbid_calls": []}), assignment.data)
        if outcome.credit < 1 and not outcome.fault:
            raise WorkingsError(
                f"{setting.where}: the model answer of {setting.exercise.name} fails when it is marked as a "
                f"student's would be. Nothing was written.\n{outcome.message.replace(FOREIGN, '').strip()}\n"
                "Name any file that it reads in the exercise's `data`, and any package in `allow_imports`."
            )
        if setting.entry.forbid_calls and _tried(part, assignment.data).credit < outcome.credit:
            yield f"The worked solution of {question.id} makes a call that `forbid_calls` forbids."


def _tried(part: Part, data: Mapping[DataFile, Path]) -> Outcome:
    with Runner() as confined, Runner(confined=False) as unconfined:
        try:
            confined.start()
        except NoConfinement:  # It is the instructor's own code, which the build has run already.
            return mark_model(part, unconfined, data.__getitem__)
        return mark_model(part, confined, data.__getitem__)


def keep_data(assignment: Assignment, key: KeyFolder) -> None:
    for file, path in assignment.data.items():
        write_atomically(key.data_path(file.digest), path.read_bytes())
