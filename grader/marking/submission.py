"""From one student's files to their result."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.errors import Unreadable, WorkingsError
from grader.handin.answers_file import AnswersFile, read_answers
from grader.handin.documents import read_document
from grader.handin.source import sheet_code_in
from grader.handin.submission import Submission
from grader.marking.functions import mark_functions
from grader.marking.sheet import Responses, mark_sheet
from grader.marking.sheet_choice import IssuedSheets, SheetChoice, choose_sheet
from grader.records.decisions import Decisions, Resolution, digest, file_digest
from grader.records.key import KeyFolder, Sheet, Student, StudentKey
from grader.records.results import Outcome, Pending, Status, StudentResult, Subject
from grader.sandbox.runner import Runner

_STRAYS_SHOWN = 20
_MARKED_BY = {"label", "marks", "form", "answer", "also", "possible", "follow"}


class Grader:
    """Marks submissions against one key."""

    def __init__(self, key: KeyFolder, runner: Runner, decisions: Decisions | None = None) -> None:
        self._key, self._runner = key, runner
        self._decisions = decisions or Decisions()
        self._issued = IssuedSheets(key)

    def mark(
        self, student: Student, submission: Submission | None, before: StudentResult | None = None
    ) -> StudentResult:
        """Mark what a student handed in, if anything. Code that `before` has marks for is not run again."""
        submission = submission or Submission()
        try:
            digests = file_digest(submission.answers), file_digest(submission.code)
            result = self._mark(student, self._key.sheets(student.id), submission, digests, before)
        except (WorkingsError, OSError) as error:
            return not_marked(student, error).but(late=submission.late)
        return result.but(late=submission.late, work_digest=digest(*digests) if any(digests) else "")

    def _mark(
        self,
        student: Student,
        own: StudentKey,
        submission: Submission,
        digests: tuple[str, str],
        before: StudentResult | None,
    ) -> StudentResult:
        subject, basis = Subject(kind="submission", student=student.id), digest(*digests, submission.problems)
        ruling = self._decisions.on(subject, basis)
        files = self._files(submission, ruling.choice)
        if files != submission:
            digests = file_digest(files.answers), file_digest(files.code)

        text, garbled = _text(files.answers)
        choice = choose_sheet(own, text, sheet_code_in(files.code) if files.code else None, self._issued)
        owner = student.id
        if ruling.choice and ruling.choice.sheet:
            owner, accepted = self._issued.find(ruling.choice.sheet, own)
            choice = SheetChoice(accepted)
        sheet, key_digest = choice.sheet, digest_of_key(choice.sheet)
        file = read_answers(text, sheet.parts)
        if file.strays and not file.answers:
            garbled = "No line of the answers file starts with the label of a part, such as “1a:”."

        reusable = before and (before.key_digest, before.work_digest) == (key_digest, digest(*digests))
        functions = self._functions(files.code, sheet, before if reusable else None)
        result = mark_sheet(student, sheet, Responses(file.answers, functions, *digests), self._decisions)

        came = bool(submission.answers or submission.code)
        # With nothing to mark, it does not matter which of the student's own sheets was meant.
        doubts = choice.doubts if came and (result.status != "empty" or file.codes) else ()
        problems = [*submission.problems, *filter(None, [garbled]), *doubts, *_stray_problem(file)]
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
            notes=tuple(filter(None, notes)),
            sheet_of="" if owner == student.id else owner,
            sheet_in_doubt=bool(doubts) and not ruling.choice,
            decision=ruling.summary,
            pending=pending,
            basis=basis,
            key_digest=key_digest,
        )

    def _files(self, submission: Submission, choice: Resolution | None) -> Submission:
        """The files to mark, once a marker has had their say."""
        if choice is None:
            return submission
        if choice.action == "reject":
            return Submission()
        return replace(
            submission,
            answers=self._decisions.attachment(choice.answers) if choice.answers else submission.answers,
            code=self._decisions.attachment(choice.code) if choice.code else submission.code,
        )

    def _functions(
        self, source: Path | None, sheet: Sheet, before: StudentResult | None
    ) -> Mapping[str, Outcome]:
        parts = [part for part in sheet.parts if part.is_code]
        if not parts or source is None:
            return {}
        known = {
            part.label: part.outcome
            for part in (before.parts if before and not before.decision else ())
            if part.outcome.verdict != "unmarked" and (part.dropped or not part.decision)
        }
        labels = [part.label for part in parts]
        if known.keys() >= set(labels):
            return known
        return dict(zip(labels, mark_functions(source, parts, self._runner), strict=True))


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


def _text(answers: Path | None) -> tuple[str, str]:
    """An answers file's text, or else why it has none."""
    try:
        return read_document(answers).text if answers else "", ""
    except Unreadable as cause:
        return "", str(cause)


def digest_of_key(sheet: Sheet) -> str:
    """It changes whenever a rebuild could change a mark."""
    return digest([part.model_dump_json(include=_MARKED_BY) for part in sheet.parts])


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
    if files.code and not files.answers and any(not part.is_code for part in sheet.parts):
        notes.append("No answers file was handed in.")
    if files.answers and not files.code and any(part.is_code for part in sheet.parts):
        notes.append("No file of functions was handed in.")
    return notes
