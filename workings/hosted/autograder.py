"""What runs on Gradescope for each submission: from its files under /autograder to `results.json`."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias

from grader.errors import Unreadable, WorkingsError
from grader.files import file_name, write_atomically
from grader.handin.answers_file import read_answers
from grader.handin.documents import read_document
from grader.handin.source import sheet_code_in
from grader.handin.submission import Submission
from grader.marking.sheet_choice import OwnSheets
from grader.marking.submission import Grader
from grader.records.functions import data_files
from grader.records.key import KeyFolder, PublicSheet, Record, Student, load_record, record_text
from grader.records.results import PartResult, StudentResult
from grader.sandbox.runner import Runner
from grader.sandbox.starter import CODE_FILE
from workings.course.build_folder import ANSWERS_FILE, SHEET_RECORD
from workings.course.owners import Owner, Owners
from workings.intake.attempts import Owned, Wanted
from workings.intake.choosing import choose
from workings.intake.receiving import read_files
from workings.marks.revealing import may_reveal
from workings.student.checking import check
from workings.student.files import public_sheet
from workings.support.printable import printable

Visibility: TypeAlias = Literal["after_published", "after_due_date", "visible"]


class Settings(Record):
    format: int
    marks: Visibility
    reveal: bool


def autograde(root: Path) -> dict[str, Any]:
    key = KeyFolder(root / "source" / "key")
    settings = load_record(Settings, root / "source" / "settings.json")
    index = key.index()
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    members = [student for user in users if (student := _student(user, index.students))]
    if not members:
        who = ", ".join(str(user.get("email")) for user in users) or "this account"
        return _not_marked(f"No sheet was issued to {who}. Ask your instructor to check the class list.")
    with TemporaryDirectory() as scratch, Runner(private=[root / "source", Path(scratch)]) as runner:
        own = OwnSheets(tuple(key.sheets(student.id) for student in members))
        try:
            submission = _submission(root / "submission", members[0], own, Path(scratch))
        except WorkingsError as error:
            return _not_marked(str(error))
        result, _ = Grader(key, runner).mark(members[0], own, submission)
        # The sheet that was marked may have been chosen by its answers, which the reading must not betray.
        named = next(filter(None, map(own.with_code, _codes(submission))), own.sheets[-1])
        public = public_sheet(named, index.title, own.owner(named.code) or members[0].id)
        reading = _reading(public, submission, Path(scratch, "check"), runner, key)
    reveal = settings.reveal and may_reveal(result)
    marks = [_part(part, reveal) | {"visibility": settings.marks} for part in result.parts]
    return {"stdout_visibility": "hidden", "tests": [reading, *_for_the_marker(result), *marks]}


def _student(user: Mapping[str, Any], students: Sequence[Student]) -> Student | None:
    """Who Gradescope says this is. People can type their own id there, so an email address comes first."""
    email, number = (str(user.get(field) or "").strip().casefold() for field in ("email", "sid"))
    found = [one for one in students if email and email in (one.email.casefold(), one.id.casefold())]
    found = found or [
        one for one in students if "@" not in one.email + one.id and one.id.casefold() == number
    ]
    return found[0] if len(found) == 1 else None


def _submission(folder: Path, student: Student, own: OwnSheets, scratch: Path) -> Submission:
    """Gradescope says whose the files are, whatever they are called."""
    attempt = tuple(
        Owned(
            file.but(parts=(file_name(student.id), *file.parts)), file.path(scratch), 1, Owner(student.id), 0
        )
        for file in read_files(folder, Owners([]), scratch)
    )
    return choose([attempt] if attempt else [], Wanted.by(own.sheets), student.id).submission


def _codes(submission: Submission) -> list[str]:
    codes = [sheet_code_in(submission.code) if submission.code else None]
    with suppress(Unreadable):
        codes[:0] = read_answers(read_document(submission.answers).text).codes if submission.answers else ()
    return [code for code in codes if code]


def _reading(
    sheet: PublicSheet, submission: Submission, folder: Path, runner: Runner, key: KeyFolder
) -> dict[str, Any]:
    """What `workings check` would say. It takes only data files from the key, so it can be shown at once."""
    write_atomically(folder / SHEET_RECORD, record_text(sheet))
    files = {ANSWERS_FILE: submission.answers, CODE_FILE: submission.code}
    files |= {f"{module}.py": path for module, path in submission.helpers.items()}
    files |= {data.name: key.data_path(data.digest) for data in data_files(sheet.parts)}
    for name, file in files.items():
        if file:
            shutil.copyfile(file, folder / name)
    checked = check(folder, runner=runner)
    text = "\n\n".join([*submission.problems, str(checked)])
    fine = not (checked.to_fix or submission.problems)
    return _test("How your submission was read", text, fine) | {"visibility": "visible"}


def _for_the_marker(result: StudentResult) -> list[dict[str, Any]]:
    """Gradescope has no queue for review, so what waits for a person is a test that only staff see."""
    problems = [f"{item.label}: {item.problem}" if item.label else item.problem for item in result.pending]
    return (
        [_test("Needs a marker", "\n".join(problems), False) | {"visibility": "hidden"}] if problems else []
    )


def _part(part: PartResult, reveal: bool) -> dict[str, Any]:
    outcome = part.outcome
    lines = [
        part.given and f"You wrote: {part.given}",
        outcome.read_as if not part.given else outcome.read_as and f"Read as: {outcome.read_as}",
        "Not answered." if outcome.verdict == "blank" else outcome.message,
        "This part waits for a marker." if outcome.waits else "",
        outcome.revealed if reveal else "",
    ]
    test = _test(f"{part.label} ({part.question})", "\n".join(filter(None, lines)), outcome.credit == 1)
    return test | {
        "number": part.label,
        "score": round(float(part.score), 4),
        "max_score": float(part.out_of),
    }


def _test(name: str, output: str, passed: bool) -> dict[str, Any]:
    status = "passed" if passed else "failed"
    text = printable(output)
    return {
        "name": name,
        "score": 0,
        "max_score": 0,
        "status": status,
        "output": text,
        "output_format": "text",
    }


def _not_marked(reason: str) -> dict[str, Any]:
    test = _test("Your submission was not marked", reason, False) | {"visibility": "visible"}
    return {"stdout_visibility": "hidden", "tests": [test]}


if __name__ == "__main__":
    _root = Path(sys.argv[1])
    write_atomically(_root / "results" / "results.json", json.dumps(autograde(_root), indent=1))
