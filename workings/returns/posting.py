"""Feedback for those whom no LMS can send a file: one page for the class, and a code for each of them."""

import secrets
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path

from grader.files import write_atomically
from grader.records.codes import CODE_LETTERS
from grader.records.key import FORMAT, Key, Record, load_record, record_text
from templates.documents.class_page import ClassPage, shared_assets
from workings.course.results_folder import ResultsFolder
from workings.returns.marked_sheet import MarkedSheet, unavailable

TABLE = "codes.csv"
_SAMPLES = 12
"""Sheets in which to look for pictures that the class shares, and that need be stored only once."""


class Codes(Record):
    format: int
    readers: dict[str, str]
    """Every code that was ever issued, by a student's id or by a group's ids, one to a line."""


def _new_code() -> str:
    """78 bits. It is not made from the key's secret, which an instructor's own --seed can make guessable."""
    return " ".join("".join(secrets.choice(CODE_LETTERS) for _ in range(4)) for _ in range(4))


def issue_codes(folder: ResultsFolder, readers: Iterable[str], sent: Mapping[str, str]) -> dict[str, str]:
    """With the folder locked. Codes that an earlier export `sent` stand, even in results made afresh."""
    stored = load_record(Codes, folder.codes).readers if folder.codes.exists() else {}
    codes = {reader: _new_code() for reader in readers} | stored | dict(sent)
    if codes != stored:
        write_atomically(folder.codes, record_text(Codes(format=FORMAT, readers=codes)))
    return codes


def write_page(path: Path, key: Key, codes: Mapping[str, str], sheets: Mapping[str, MarkedSheet]) -> None:
    """Every code opens something, so that this page can take the place of any earlier one."""
    absent = unavailable(key.title)
    samples = (sheet.html() for sheet in islice(sheets.values(), _SAMPLES))
    page = ClassPage(f"{key.secret} feedback", shared_assets(chain([absent], samples)), rounds=1)
    entries = (
        page.seal(code, sheets[reader].html() if reader in sheets else absent)
        for reader, code in codes.items()
    )
    write_atomically(path, page.html(f"Feedback on {key.title}", "code", entries, opens="feedback"))
