"""A workbook's cells as the text that its owner sees."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from grader.errors import WorkingsError


def workbook_rows(path: Path) -> Iterator[tuple[int, Sequence[str]]]:
    """The numbered rows of the first visible sheet that holds anything."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            visible = (
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            )
            sheet = next((sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height), None)
            rows = sheet.to_python(skip_empty_area=False) if sheet else []
    except CalamineError as error:
        raise WorkingsError(
            f"{path} cannot be read as a workbook ({error}). Save it as CSV or xlsx."
        ) from None
    for line, cells in enumerate(rows, 1):
        yield line, [_text(cell) for cell in cells]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
