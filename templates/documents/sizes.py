"""Generous guesses at printed sizes, in ems.

Typst measures a thing by setting it a second time, which would triple the cost of a PDF. So it is asked to
measure only what these guesses cannot show to fit.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, zip_longest
from math import ceil

from templates.content import QuestionText, SheetText
from templates.documents.markdown import Lifted, lift
from templates.documents.maths import Formula, length, steps
from templates.documents.style import Layouts
from templates.figures import Exhibit

_PAPERS = {"a4": (595, 842), "a5": (420, 595), "letter": (612, 792)}
_LETTER, _LINE, _PARAGRAPH = 0.56, 1.35, 0.4
_AROUND_A_BLOCK = 3
"""For a heading, a hint or the frame of an answer."""
_TALL = re.compile(r"\\(?:[dt]?frac|binom|sum|prod|int|under|over|substack)")
_WIDE_LETTER = re.compile("[\u2e80-\uffff]")

_Size = tuple[float, float]


@dataclass(frozen=True)
class Page:
    width: float
    """Of the narrowest column of text, which is a part's."""
    height: float
    points_per_em: int

    @classmethod
    @cache
    def of(cls, layouts: Layouts) -> "Page":
        style = layouts.style
        width, height = _PAPERS[style.paper]
        # Another font or layout may need more room than we can know.
        trust = 0.7 if style.font or any(map(layouts.is_replaced, ("sheet.typ.j2", "macros.typ"))) else 1
        em = style.font_size / trust
        return cls(0.8 * width / em - 7, (height - 122) / em, style.font_size)

    def holds_each(self, markdown: str, figures: Mapping[str, Exhibit]) -> bool:
        """Whether every table and figure is surely smaller than the page."""
        drawn = (figures[name].frame[3] / self.points_per_em for name in lift(markdown).figures)
        return self._size(markdown, figures)[0] <= self.width and max(drawn, default=0) <= 0.85 * self.height

    def holds_each_step(self, markdown: str) -> bool:
        """Whether a line surely holds any one step of a displayed chain of equations."""
        chains = (formula.tex for formula in lift(markdown).formulas if formula.displayed)
        return all(length(tex) <= self.width or max(map(length, steps(tex))) <= self.width for tex in chains)

    def fitting(self, sheet: SheetText) -> Iterator[int | str]:
        """What surely fits a page: stems by number, parts by label, and a sheet's "first question" whole."""
        for question in sheet.questions:
            if self._holds(question, [[question.stem]]):
                yield question.number
            for part in question.parts:
                before = question.working if part is question.parts[0] else ""
                worked = [[part.working, part.answer, part.meaning]] if sheet.is_solution else []
                if self._holds(question, [[before, part.prompt, *part.options], *worked]):
                    yield part.label
        for first in () if sheet.is_solution else sheet.questions[:1]:
            if self._holds(first, [[first.stem], *([part.prompt, *part.options] for part in first.parts)]):
                yield "first question"

    def _holds(self, question: QuestionText, blocks: list[list[str]]) -> bool:
        heights = (self._size(text, question.figures)[1] for texts in blocks for text in texts if text)
        return sum(heights) + _AROUND_A_BLOCK * len(blocks) <= self.height

    def _size(self, markdown: str, figures: Mapping[str, Exhibit]) -> _Size:
        if "![" not in markdown:
            return _size(markdown, (), self.width)
        frames = [figures[name].frame for name in lift(markdown).figures if name in figures]
        pictures = tuple((w / self.points_per_em, h / self.points_per_em) for *_, w, h in frames)
        return _size(markdown, pictures, self.width)


def has_level_rows(markdown: str) -> bool:
    """Whether no formula makes a table's row taller than a line of text."""
    piece = lift(markdown)
    rows = "".join(line for line in piece.prose.splitlines() if "|" in line)
    return not any(
        _TALL.search(formula.tex) or r"\begin" in formula.tex for formula in piece.formulas_in(rows)
    )


@lru_cache(maxsize=4096)
def _formula(formula: Formula, room: float) -> _Size:
    lines = formula.tex.count(r"\\") + 1
    height = lines * (1.4 * _LINE if not _TALL.search(formula.tex) else 2.8 if formula.displayed else 2)
    width = length(formula.tex)
    return (0, height * ceil(width / room + 0.3) + 1) if formula.displayed else (width, height)


def _run(text: str, piece: Lifted, room: float) -> _Size:
    """The length of some text, and the height that its formulas add to plain lines."""
    sizes = [_formula(formula, room) for formula in piece.formulas_in(text)]
    extra = sum(height - 1.4 * _LINE if width else height + _LINE for width, height in sizes)
    wide = len(_WIDE_LETTER.findall(text))
    return (len(text) + wide) * _LETTER + sum(width for width, _ in sizes), extra


def _table(lines: list[str], piece: Lifted, room: float) -> _Size:
    rows = [
        [_run(cell.strip(), piece, room) for cell in line.strip(" |").split("|")]
        for line in lines[:1] + lines[2:]
    ]
    width = sum(max(w for w, _ in column) + 1.2 for column in zip_longest(*rows, fillvalue=(0, 0)))
    height = sum(1.6 + max(extra for _, extra in row) for row in rows) + 0.5
    return width, height if width <= room else height * (1 + width / room)


def _side_by_side(sizes: list[_Size], room: float) -> float:
    heights, used = [0.0], 0.0
    for width, height in sizes:
        if used and used + width > room:
            heights.append(0)
            used = 0
        used += width + 1.6
        heights[-1] = max(heights[-1], height + 1.2)
    return sum(heights)


@lru_cache(maxsize=512)
def _size(markdown: str, pictures: tuple[_Size, ...], room: float) -> _Size:
    """The widest table or figure, and the whole height."""
    piece = lift(markdown)
    exhibits: list[_Size] = []
    widest, height = max((width for width, _ in pictures), default=0), 0.0
    for is_table, group in groupby(piece.prose.splitlines(), lambda line: "|" in line):
        lines = list(group)
        if is_table and lines[1:]:
            exhibits.append(_table(lines, piece, room))
            widest = max(widest, exhibits[-1][0])
            continue
        for line in lines:
            if drawn := piece.figures_in(line):
                exhibits += [pictures[index] for index in drawn if index < len(pictures)]
            if len(line.strip()) > len(drawn):
                width, extra = _run(line, piece, room)
                height += _side_by_side(exhibits, room) + ceil(width / room) * _LINE + extra + _PARAGRAPH
                exhibits = []
    return widest, height + _side_by_side(exhibits, room)
