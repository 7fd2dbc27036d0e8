"""Moodle's "Upload grading worksheet" and "Upload multiple feedback files in a zip"."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from grader.errors import WorkingsError
from grader.records.key import Student
from workings.lms import moodle
from workings.lms.uploads import Destination, Parcel, Request
from workings.support.spreadsheet import Cell

_GIVE_THE_WORKSHEET = "Download this assignment's grading worksheet from Moodle and give it as --roster."


class Moodle(Destination):
    name = "Moodle"
    how_to_import = "Upload the grading worksheet first, and then the zip of feedback files."

    def __init__(self, request: Request) -> None:
        if request.column:
            raise WorkingsError("--column is for Canvas. A Moodle worksheet is about one assignment only.")
        listed = [student for student in request.students if moodle.IDENTIFIER in student.lms]
        if request.roster and not listed:
            raise WorkingsError(f"{request.roster} is not a grading worksheet. {_GIVE_THE_WORKSHEET}")
        seen = {
            student: {upload.account for name in names if (upload := moodle.read_name(name))}
            for student, names in request.submitted.items()
        }
        compared = [_participant(student) in seen[student.id] for student in listed if seen.get(student.id)]
        if compared and not any(compared):
            raise WorkingsError(
                f"{request.roster or 'The roster'} is the worksheet of another assignment: "
                f"the submissions have other participant ids. {_GIVE_THE_WORKSHEET}"
            )
        self._students = {student.id: student for student in listed} or {
            student.id: student.but(lms={moodle.IDENTIFIER: f"Participant {min(found)}"})
            for student in request.students
            if len(found := seen.get(student.id, set())) == 1
        }
        worksheet = listed[-1].lms if listed else {}
        self._headings = worksheet.get(moodle.HEADINGS, "").splitlines() or moodle.ENGLISH_HEADINGS
        self.points = request.out_of or _maximum(worksheet.get(moodle.MAXIMUM, ""))

    def knows(self, student: str) -> bool:
        return student in self._students

    def gradebook(self, marks: Mapping[str, Fraction]) -> Iterator[Sequence[Cell]]:
        # Moodle skips a row if its own record is newer than this, and handing out sheets makes such a record.
        # It reads the time with PHP's strtotime, which knows this form but no translated date.
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} +0000"
        yield self._headings
        for student, mark in marks.items():
            yield self._students[student].lms[moodle.IDENTIFIER], self._students[student].name, mark, now

    def write_feedback(self, path: Path, parcels: Iterable[Parcel]) -> None:
        moodle.moodle_feedback_zip(
            path, ((self._students[parcel.student], parcel.files()) for parcel in parcels)
        )


def _participant(student: Student) -> str:
    return moodle.participant_id(student.lms[moodle.IDENTIFIER])


def _maximum(text: str) -> Fraction:
    if text == moodle.SCALE:
        raise WorkingsError(
            f"Moodle grades this assignment on a scale. Set its grade type to Point. {_GIVE_THE_WORKSHEET}"
        )
    try:
        return Fraction(text)
    except ValueError:
        raise WorkingsError(
            f"The assignment's maximum grade in Moodle is not known. {_GIVE_THE_WORKSHEET} Or give --out-of."
        ) from None
