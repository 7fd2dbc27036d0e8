"""Reading the tables that people save, and writing ones in which text stays text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from grader.errors import WorkingsError
from grader.files import decode, write_atomically

Cell: TypeAlias = str | int | Fraction | None

MOST_ROWS = 100_000
MOST_BYTES = 200_000_000

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;,|"
"""In order of preference: names and decimals hold commas more often than tabs or semicolons."""
_ROWS_SAMPLED = 200
_ROOM_FOR_HEADINGS = 50
_WIDEST_COLUMN = 60
_END = "\uffff"
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[+-]\d+(\.\d+)?")


@dataclass(frozen=True)
class Row:
    line: int
    """Where a person finds it: its first line in a text file, or its row in a workbook."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The text in a column, which is empty where the row is short or there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(path: Path, *, most_rows: int = MOST_ROWS) -> list[Row]:
    """The rows of a CSV, TSV or workbook that are not blank, with each cell trimmed."""
    if path.stat().st_size > MOST_BYTES:
        raise WorkingsError(
            f"{path} is over {MOST_BYTES // 10**6} MB. Save only the columns that are needed."
        )
    data = path.read_bytes()
    if data.startswith(b"%PDF"):
        raise WorkingsError(f"{path} is a PDF. Export the table as CSV or xlsx.")
    if data.startswith(_WORKBOOK_SIGNATURES):
        from workings.support.workbook import workbook_rows

        numbered = workbook_rows(path)
    else:
        numbered = _text_rows(path, decode(data))
    rows = (Row(line, tuple(map(_plain, cells))) for line, cells in numbered)
    filled = list(islice((row for row in rows if any(row.cells)), most_rows + _ROOM_FOR_HEADINGS + 1))
    if len(filled) > most_rows + _ROOM_FOR_HEADINGS:
        raise too_many_rows(path, most_rows)
    return filled


def too_many_rows(path: Path, most_rows: int = MOST_ROWS) -> WorkingsError:
    return WorkingsError(f"{path} has more than {most_rows:,} rows, which is the limit. Split it.")


def _text_rows(path: Path, text: str) -> Iterator[tuple[int, Sequence[str]]]:
    if "\0" in text:
        raise WorkingsError(f"{path} is neither text nor a workbook. Save the table as CSV or xlsx.")
    text = re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:100_000]
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    # A quotation mark that is never closed swallows every later row, and this last one with them.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise WorkingsError(f'{path}, line {line}: a quotation mark (") is never closed. Close it or remove it.')


def _fit(sample: str, separator: str) -> tuple[bool, int]:
    """Whether a separator splits all rows into the same number of columns, and how many it does."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = islice((row for row in reader if row and not row[0].startswith("# ")), _ROWS_SAMPLED)
    widths = Counter(map(len, rows))
    unsplit = widths.pop(1, 0)
    return len(widths) == 1 and not unsplit, max(widths.values(), default=0)


def _plain(cell: str) -> str:
    """A cell without the guards that keep text from being read as a formula or a number."""
    cell = cell.strip().strip("\u200b\u200e\u200f")
    if guarded := re.fullmatch(r'="(.*)"', cell):
        return guarded[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def mark_text(mark: Fraction | int) -> str:
    """A mark to two decimal places at most, with halves rounded up.

    >>> mark_text(Fraction(2, 3)), mark_text(Fraction(1, 8)), mark_text(10)
    ('0.67', '0.13', '10')
    """
    rounded = (Decimal(mark.numerator) / mark.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded.normalize():f}"


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return mark_text(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """CSV in which no text is a formula. `read_rows` gives the same text back."""
    text = io.StringIO()
    csv.writer(text).writerows([_written(cell) for cell in row] for row in rows)
    return text.getvalue()


def xlsx_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook, for people: Excel garbles a plain CSV's accents and drops its ids' leading zeros.

    Text is never a formula, and the same rows always give the same bytes.
    """
    import xlsxwriter

    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        widths: Counter[int] = Counter()
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    sheet.write_string(line, column, cell.encode(errors="replace").decode())
                    widths[column] = max(widths[column], len(cell))
                elif isinstance(cell, int | Fraction):
                    sheet.write_number(line, column, float(mark_text(cell)))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width, _WIDEST_COLUMN) + 2)
    return data.getvalue()


def write_csv(path: Path, rows: Iterable[Sequence[Cell]], *, for_lms: bool = False) -> None:
    """Plain UTF-8, since a byte-order mark would end up in the first heading that a script reads.

    A gradebook `for_lms` has one where it is needed, like the LMS's own, so Excel can open it.
    """
    text = csv_text(rows)
    encoding = "utf-8-sig" if for_lms and not text.isascii() else "utf-8"
    write_atomically(path, text.encode(encoding, errors="replace"))
