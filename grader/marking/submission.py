"""From one student's files to their result."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.errors import Unreadable, WorkingsError
from grader.files import file_digest
from grader.handin.answers_file import AnswersFile, read_answers
from grader.handin.contents import code_in
from grader.handin.documents import Document, read_document
from grader.handin.source import sheet_code_in
from grader.handin.submission import Submission
from grader.marking.functions import mark_functions
from grader.marking.sheet import Responses, mark_sheet
from grader.marking.sheet_choice import IssuedSheets, OwnSheets, SheetChoice, choose_sheet, sheet_of_script
from grader.records.decisions import Decisions, Resolution, digest
from grader.records.key import KeyFolder, Part, Sheet, Student
from grader.records.results import Outcome, Pending, Status, StudentResult, Subject
from grader.sandbox.runner import Runner

_STRAYS_SHOWN = 20
_MARKED_BY = {"label", "marks", "form", "answer", "also", "possible", "follow"}


class Grader:
    """Marks submissions against one key."""

    def __init__(self, key: KeyFolder, runner: Runner, decisions: Decisions | None = None) -> None:
        self._key, self._runner = key, runner
        self._decisions = decisions or Decisions()
        self._issued, self._rubrics = IssuedSheets(key), key.index().rubrics

    def mark(
        self, student: Student, own: OwnSheets, submission: Submission, before: StudentResult | None = None
    ) -> tuple[StudentResult, Sheet]:
        """The result, and the sheet that it is for. Code that `before` has marks for is not run again."""
        digests = handed_in = submission.digests
        subject, basis = Subject(kind="submission", student=student.id), digest(*digests, submission.problems)
        ruling = self._decisions.on(subject, basis)
        files = self._files(submission, ruling.choice)
        if files != submission:
            digests = files.digests

        document, garbled = _document(files.answers)
        code = sheet_code_in(files.code) if files.code else None
        if script := files.script:
            choice = sheet_of_script(own, script, self._issued)
        else:
            choice = choose_sheet(own, document.text, code, self._issued)
        if ruling.choice and ruling.choice.sheet:
            choice = SheetChoice(self._issued.find(ruling.choice.sheet, own))
        sheet, key_digest = choice.sheet, digest_of_key(choice.sheet)
        owner = own.owner(sheet.code) or self._issued.owner(sheet.code)
        file = AnswersFile(answers=script.typed) if script else read_answers(document.text, sheet.parts)
        if file.strays and not file.answers:
            garbled = "No line of the answers file starts with the label of a part, such as “1a:”."

        reusable = before and (before.key_digest, before.work_digest) == (key_digest, digest(*digests))
        functions = self._functions(files, sheet, before if reusable else None)
        responses = Responses(file.answers, functions, *digests)
        if script:
            responses = replace(responses, pictures=script.pictures, unread=script.unread)
        result = mark_sheet(student, sheet, responses, self._decisions, self._rubrics)

        came = bool(submission.answers or submission.code or submission.script)
        # With nothing to mark, it does not matter which of the student's own sheets was meant.
        doubts = choice.doubts if came and (result.status != "empty" or file.codes) else ()
        problems = [*submission.problems, *filter(None, [garbled]), *doubts, *_stray_problem(file)]
        problems += document.doubts
        if not script:
            problems = problems or _seemingly_blank(result, document, files.code, functions)
        elif result.status == "empty":
            problems.append("The pages are written on, but no answer was found in their bubbles or boxes.")
        notes = [ruling.comment] if ruling.choice else problems
        status: Status = result.status
        pending = result.pending
        if ruling.choice:
            status = "review" if pending else "marked"
        elif problems or ruling.conflict:
            status = "garbled" if garbled else "review"
            earlier = ruling.outdated and f"An earlier submission was {ruling.outdated}."
            problem = " ".join(filter(None, [ruling.conflict, *problems, *choice.classmates, earlier]))
            contested = bool(ruling.conflict)
            item = Pending(
                subject=subject, basis=basis, given=_strays(file), problem=problem, contested=contested
            )
            pending = (item, *pending)
        elif not came and status == "empty":
            status = "missing"
        if ruling.outdated:
            notes.append("A marker's decision on an earlier submission does not apply to this one.")
        if not (ruling.choice and ruling.choice.action == "reject"):
            notes += _absences(files, sheet, status)
        return result.but(
            status=status,
            late=submission.late,
            notes=tuple(filter(None, notes)),
            sheet_of=owner if owner not in (None, student.id) else "",
            sheet_in_doubt=bool(doubts) and not ruling.choice,
            decision=ruling.summary,
            pending=pending,
            basis=basis,
            key_digest=key_digest,
            work_digest=digest(*handed_in) if came else "",
        ), sheet

    def _files(self, submission: Submission, choice: Resolution | None) -> Submission:
        """The files to mark, once a marker has had their say."""
        if choice is None:
            return submission
        if choice.action == "reject":
            return Submission()
        return replace(
            submission,
            answers=self._attachment(choice.answers) or submission.answers,
            code=self._attachment(choice.code) or submission.code,
            script=None if choice.answers else submission.script,
        )

    def _attachment(self, name: str) -> Path | None:
        """A marker's file, which is named by its digest."""
        path = self._decisions.attachment(name) if name else None
        if path and not name.startswith(file_digest(path)):
            raise WorkingsError(f"{path} is damaged. Give that file again with `workings review --use`.")
        return path

    def _functions(
        self, files: Submission, sheet: Sheet, before: StudentResult | None
    ) -> Mapping[str, Outcome]:
        parts = [part for part in sheet.parts if part.is_code]
        if not parts or files.code is None:
            return {}
        known = {
            part.label: part.outcome
            for part in (before.parts if before and not before.decision else ())
            if part.outcome.verdict != "unmarked" and (part.dropped or not part.decision)
        }
        labels = [part.label for part in parts]
        if known.keys() >= set(labels):
            return known
        outcomes = mark_functions(
            files.code, parts, self._runner, files.helpers, lambda file: self._key.data_path(file.digest)
        )
        return dict(zip(labels, outcomes, strict=True))


def not_marked(student: Student, error: Exception) -> StudentResult:
    """The result of a student for whom a file of ours, such as their key, cannot be read."""
    return StudentResult(
        student=student,
        status="review",
        sheet="",
        notes=("This could not be marked yet, through no fault of the submission.",),
        parts=(),
        pending=(Pending(subject=Subject(kind="key", student=student.id), problem=str(error)),),
    )


def _document(answers: Path | None) -> tuple[Document, str]:
    """What an answers file says, or else why it cannot be read."""
    try:
        return read_document(answers) if answers else Document(""), ""
    except Unreadable as cause:
        return Document(""), str(cause)


def _seemingly_blank(
    result: StudentResult, document: Document, code: Path | None, functions: Mapping[str, Outcome]
) -> list[str]:
    """Why the parts that are blank may not be unanswered."""
    counted = [part for part in result.parts if not part.dropped]
    blank = [part.label for part in counted if part.outcome.verdict == "blank"]
    if not blank:
        return []
    if document.has_pictures:
        return ["What is left unanswered may be in a picture in the answers file."]
    wrote_no_function = all(outcome.verdict == "blank" for outcome in functions.values())
    if code and wrote_no_function and functions.keys() & blank and code_in(code).worked_on:
        return ["The file of code has work in it, but none of the functions that are asked for."]
    entered = [part.label for part in counted if part.decision]
    if entered and wrote_no_function and not any(part.given for part in counted):
        return [
            f"A marker has entered {', '.join(entered)}, but not yet {', '.join(blank)}. "
            "Enter the rest, or accept it as it stands."
        ]
    return []


def digest_of_key(sheet: Sheet) -> str:
    """It changes whenever a rebuild could change a mark."""
    return digest([_marked_by(part) for part in sheet.parts])


def _marked_by(part: Part) -> str:
    if "rules" in part.form:
        return part.model_dump_json(include=_MARKED_BY | {"routes", "mistakes"})
    # Results of the first release hold the digest of just the fields that it had.
    return part.model_dump_json(include=_MARKED_BY, exclude={"follow": {"calls", "cases"}})


def _stray_problem(file: AnswersFile) -> list[str]:
    if not file.strays or not file.answers:
        return []
    lines = ", ".join(str(stray.line) for stray in file.strays[:_STRAYS_SHOWN])
    more = " and others" if len(file.strays) > _STRAYS_SHOWN else ""
    if len(file.strays) == 1:
        return [f"Line {lines} of the answers file belongs to no part."]
    return [f"Lines {lines}{more} of the answers file belong to no part."]


def _strays(file: AnswersFile) -> str:
    return "\n".join(f"line {stray.line}: {stray.text[:200]}" for stray in file.strays[:_STRAYS_SHOWN])


def _absences(files: Submission, sheet: Sheet, status: Status) -> list[str]:
    if status == "missing":
        return ["Nothing was handed in."]
    notes = ["Nothing is answered."] if status == "empty" else []
    notes += files.script.missing if files.script else ()
    if files.code and not files.answers and any(not part.is_code for part in sheet.parts):
        notes.append("No answers file was handed in.")
    if files.answers and not files.code and any(part.is_code for part in sheet.parts):
        notes.append("No file of functions was handed in.")
    return notes
