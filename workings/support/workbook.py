"""A workbook's cells as the text that its owner sees."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from grader.errors import WorkingsError

_MOST_UNPACKED = 500_000_000


def workbook_rows(path: Path) -> Iterator[tuple[int, Sequence[str]]]:
    """The numbered rows of the first visible sheet that holds anything."""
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
            sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
            sheet = next((sheet for sheet in sheets if sheet.height), None)
            if sheet is None:
                return
            rows = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise WorkingsError(
            f"{path} cannot be read as a workbook ({error}). Save it as CSV or xlsx."
        ) from None
    widths: dict[tuple[int, int], int] = {}
    with suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError), zipfile.ZipFile(path) as archive:
        widths = dict(_padded_cells(archive, sheet.name))
    for line, cells in enumerate(rows, 1):
        yield line, [_text(cell, widths.get((line, column), 0)) for column, cell in enumerate(cells, 1)]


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
