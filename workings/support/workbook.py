"""A workbook's cells as the text that its owner sees."""

import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from grader.errors import WorkingsError
from workings.support.headings import ID_HEADINGS, meaning

_MOST_UNPACKED = 500_000_000
_HEADER_WITHIN = 30


def workbook_rows(path: Path) -> Iterator[tuple[int, Sequence[str]]]:
    """The numbered rows of the visible sheet that lists people."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise WorkingsError(
                f"{path} unpacks to over 500 MB. Save only the rows and columns that are needed."
            )
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = (
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            )
            opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
            sheets = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in opened if sheet.height}
    except CalamineError as error:
        raise WorkingsError(
            f"{path} cannot be read as a workbook ({error}). Save it as CSV or xlsx."
        ) from None
    if not sheets:
        return
    name = _with_the_people(path, sheets) if len(sheets) > 1 else next(iter(sheets))
    widths: dict[tuple[int, int], int] = {}
    with suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError), zipfile.ZipFile(path) as archive:
        widths = dict(_padded_cells(archive, name))
    for line, cells in enumerate(sheets[name], 1):
        yield line, [_text(cell, widths.get((line, column), 0)) for column, cell in enumerate(cells, 1)]


@dataclass(frozen=True)
class _Outline:
    """Enough of a sheet to tell a list of people from a note."""

    headings: tuple[str, ...]
    """Empty unless one of them is a heading for ids."""
    ids: list[str]
    """What is under that heading, or else the first cell of each row."""

    @property
    def is_prose(self) -> bool:
        return 2 * sum(" " in cell or cell.endswith(":") for cell in self.ids) > len(self.ids)


def _outline(sheet: Sequence[Sequence[object]]) -> _Outline:
    rows = [row for row in ([_text(cell, 0).strip() for cell in cells] for cells in sheet) if any(row)]
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        headings = tuple(filter(None, row))
        column = next((column for column, cell in enumerate(row) if meaning(cell) in ID_HEADINGS), None)
        # A cover note has the likes of "Students | 120", or a legend with the headings down one side.
        if column is not None and not (len(headings) == 2 and headings[1].isdecimal()):
            ids = [below[column] for below in rows[at + 1 :] if below[column]]
            if ids and not meaning(ids[0]):
                return _Outline(headings, ids)
    return _Outline((), [next(filter(None, row)) for row in rows])


def _with_the_people(path: Path, sheets: Mapping[str, Sequence[Sequence[object]]]) -> str:
    """The first sheet with a heading for ids, or else the first that is no note. Nobody may be lost by it."""
    outlines = {name: _outline(sheet) for name, sheet in sheets.items()}
    lists = [name for name, outline in outlines.items() if outline.ids and not outline.is_prose]
    chosen = next((name for name, outline in outlines.items() if outline.headings), lists[0] if lists else "")
    rivals = list(sheets)
    if mine := outlines.get(chosen):
        earlier = [name for name in rivals[: rivals.index(chosen)] if name in lists]
        rivals = [
            name
            for name, other in outlines.items()
            if name == chosen
            or (name in earlier and len(other.ids) > len(mine.ids))
            or (
                other.headings == mine.headings
                and (mine.headings or name in lists)
                and {*other.ids} - {*mine.ids}
            )
        ]
    if len(rivals) > 1:
        raise WorkingsError(
            f"{path}: the sheets {' and '.join(map(repr, rivals))} could each list the students. "
            "Put them all on one sheet with a column headed 'id', and hide or delete the others."
        )
    return chosen


def _text(cell: object, width: int) -> str:
    return f"{int(cell):0{width}}" if isinstance(cell, float) and cell.is_integer() else str(cell)


def _padded_cells(xlsx: zipfile.ZipFile, sheet_name: str) -> Iterator[tuple[tuple[int, int], int]]:
    """The row, column and width of each cell whose format, such as 000000, gives an id its leading zeros.

    calamine does not report formats.
    """
    styles = ElementTree.fromstring(xlsx.read("xl/styles.xml"))
    zeros = {
        found.attrib["numFmtId"]: len(found.attrib["formatCode"])
        for found in styles.iterfind("{*}numFmts/*")
        if re.fullmatch("00+", found.attrib["formatCode"])
    }
    if not zeros:
        return
    widths = {
        str(at): zeros.get(style.get("numFmtId", ""))
        for at, style in enumerate(styles.iterfind("{*}cellXfs/*"))
    }
    sheets = ElementTree.fromstring(xlsx.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    link = {s.get("name"): value for s in sheets for key, value in s.items() if key.endswith("}id")}[
        sheet_name
    ]
    links = ElementTree.fromstring(xlsx.read("xl/_rels/workbook.xml.rels"))
    target = {found.get("Id"): found.attrib["Target"] for found in links}[link]
    with xlsx.open(target[1:] if target.startswith("/") else f"xl/{target}") as xml:
        for _, cell in ElementTree.iterparse(xml):
            place = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
            if place and (width := widths.get(cell.get("s", ""))):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(place[1][::-1]))
                yield (int(place[2]), column), width
            cell.clear()
