"""What a sheet in the key means for a student's own files."""

from grader.handin.answers_file import answers_text
from grader.records.key import FORMAT, PublicSheet, Sheet, record_text
from grader.sandbox.starter import starter_files
from workings.course.build_folder import ANSWERS_FILE, SHEET_RECORD


def public_sheet(sheet: Sheet, title: str, student_id: str) -> PublicSheet:
    parts = tuple(part.public() for part in sheet.parts)
    return PublicSheet(format=FORMAT, title=title, student=student_id, code=sheet.code, parts=parts)


def blank_files(sheet: PublicSheet) -> dict[str, str]:
    """The files to fill in, and `sheet.json` to check them with, by name."""
    return {
        ANSWERS_FILE: answers_text(sheet.student, sheet.code, sheet.parts),
        **starter_files(sheet.parts, sheet.student, sheet.code),
        SHEET_RECORD: record_text(sheet),
    }
