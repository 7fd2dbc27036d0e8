"""The pages of a PDF hold only glyphs and their places, so whatever is not plainly a line is in doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.handin.formats.pdf_lines import Glyph, Line, Shape, lines_of
from grader.handin.formats.transcript import Doubt, Transcript
from grader.handin.labels import any_label

_BROWSERS = re.compile(r"(file|https?)://|about:blank|\d+[/.-]\d+[/.-]\d+,? \d+:\d\d")
"""The address and the time, which a browser prints on every page."""
_BULLET = re.compile("^[•◦▪●○■\uf0b7\uf0a7] *")
_HEADING_ROW = re.compile(r"(?i)(question|part|problem) +(my |your )?answers?")
"""A table repeats it on each page."""
_FIRST_CELL = re.compile(r"^(\d{1,3}[a-z]?)(?:  |$)")


@dataclass(frozen=True)
class Drawing:
    """What is on one page."""

    box: tuple[float, float, float, float]
    glyphs: Sequence[Glyph]
    shapes: Sequence[Shape]
    has_notes: bool


@dataclass(frozen=True)
class _Page:
    number: int
    box: tuple[float, float, float, float]
    lines: list[Line]


def transcribe(drawings: Iterable[Drawing]) -> Transcript:
    transcript, pages = Transcript(), []
    for number, drawn in enumerate(drawings, 1):
        pages.append(_Page(number, drawn.box, lines_of(drawn.glyphs, drawn.shapes)))
        transcript.has_pictures |= any(shape.is_picture for shape in drawn.shapes)
        if drawn.has_notes:
            transcript.doubts.add(Doubt.NOTES)
        if any(glyph.is_invisible for glyph in drawn.glyphs) or _has_backdrop(drawn.box, drawn.shapes):
            transcript.doubts.add(Doubt.SCAN)
    edges = Counter(text for page in pages for text in {_unnumbered(line, page) for line in _edges(page)})
    bodies = []
    for page in pages:
        margins = [line for line in _edges(page) if _is_margin(line, page, edges)]
        transcript.margins += [line.text for line in margins]
        bodies.append(
            [line for line in page.lines if line not in margins and not _HEADING_ROW.fullmatch(line.text)]
        )
        if any(line in bodies[-1][-1:] and _may_be_footer(line, page) for line in _edges(page)):
            transcript.doubts.add(Doubt.ORDER)
    _write([column for body in bodies for column in _columns(body, transcript.doubts)], transcript)
    return transcript


def _has_backdrop(box: Sequence[float], shapes: Sequence[Shape]) -> bool:
    area = (box[2] - box[0]) * (box[3] - box[1])
    return any(s.kind == "image" and (s.right - s.left) * (s.top - s.bottom) > 0.85 * area for s in shapes)


def _height(line: Line, page: _Page) -> float:
    return (line.baseline - page.box[1]) / (page.box[3] - page.box[1])


def _edges(page: _Page) -> Iterator[Line]:
    """The lines at the very top and the very foot, if they have no label."""
    heights = [line.baseline for line in page.lines]
    ends = (min(heights), max(heights)) if heights else ()
    for line in page.lines:
        is_outermost = any(abs(line.baseline - end) < 2 for end in ends)
        label = any_label(line.text)
        if is_outermost and not 0.2 < _height(line, page) < 0.88 and not (label and label.is_certain):
            yield line


def _clearance(line: Line, page: _Page) -> float:
    """How far the nearest line above or below is, in ems."""
    distances = (abs(other.baseline - line.baseline) for other in page.lines)
    return min((distance for distance in distances if distance >= 2), default=1000) / line.size


def _unnumbered(line: Line, page: _Page) -> str:
    return re.sub(rf"\b{page.number}\b", "", line.text)


def _is_margin(line: Line, page: _Page, edges: Counter[str]) -> bool:
    """Whether a line at the edge is surely a page number, a header or a footer."""
    if _clearance(line, page) < 1.7:
        return bool(_BROWSERS.search(line.text)) and not 0.04 < _height(line, page) < 0.96
    if _BROWSERS.search(line.text) or re.search(rf"(?i)\bpage {page.number}\b", line.text):
        return True
    if re.fullmatch(rf"[-– ]*{page.number}( ?(/|of) ?\d+)?[-– ]*", line.text):
        is_off_the_left = line.left - page.box[0] > 0.4 * (page.box[2] - page.box[0])
        return is_off_the_left or not 0.07 < _height(line, page) < 0.93
    return edges[_unnumbered(line, page)] > 1 and sum(map(str.isalpha, line.text)) > 5


def _may_be_footer(line: Line, page: _Page) -> bool:
    return _height(line, page) < 0.2 and _clearance(line, page) > 3 and not line.text.startswith("#")


def _columns(lines: Sequence[Line], doubts: set[Doubt]) -> Iterator[list[Line]]:
    """Text may go back up the page only to start a new column with a new part."""
    column: list[Line] = []
    for line in lines:
        if column and line.baseline > column[-1].baseline:
            beside = [other for other in column if other.baseline < line.baseline + line.size / 2]
            starts_a_part = any_label(line.text) or line.text.startswith("#")
            if starts_a_part and all(other.right < line.left for other in beside):
                yield column
                column = []
            else:
                doubts.add(Doubt.ORDER)
        column.append(line)
    if column:
        yield column


def _write(columns: Sequence[Sequence[Line]], transcript: Transcript) -> None:
    cells = [(line.left, _FIRST_CELL.match(line.text)) for column in columns for line in column]
    label_cells = {round(left) for left, cell in cells if cell and not cell[1].isdecimal()}
    for column in columns:
        margin = min(line.left for line in column)
        for above, line in zip([column[0], *column], column, strict=False):
            if above.baseline - line.baseline > 2.1 * line.size:
                transcript.lines.append("")
            # A character outside the basic plane comes in two halves.
            text = _BULLET.sub("", line.text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if round(line.left) in label_cells:
                text = _FIRST_CELL.sub(r"\1: ", text)
            transcript.lines.append(" " * min(int(2 * (line.left - margin) / line.size + 0.1), 80) + text)
            if not text.startswith("#"):
                transcript.doubts |= line.doubts
