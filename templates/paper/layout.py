"""Parts' blocks, set on pages in the order of the questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.errors import WorkingsError
from grader.records.key import PublicPart
from grader.records.paper import Box, Page, Paper
from templates.paper.blocks import GUTTER, WIDTH, Block, Caption, block_for, id_block

_A4, _LETTER = (210.0, 297.0), (215.9, 279.4)
_TOP, _BOTTOM, _GAP = 28.5, 27.0, 3.0


@dataclass(frozen=True)
class Layout:
    paper: Paper
    captions: tuple[tuple[Caption, ...], ...]
    """For each page."""


def lay_out(parts: Sequence[PublicPart], size: str, id_digits: int = 0) -> Layout:
    """With `id_digits`, each page has a grid for an id, so that a page on its own is still somebody's."""
    if code := next((part for part in parts if part.is_code), None):
        raise WorkingsError(
            f"Question {code.label} is answered with code that is run, so it cannot be on paper. "
            "Remove it, or ask for the code in a question that a person marks."
        )
    width, height = _LETTER if size == "letter" else _A4
    first = [id_block(id_digits)] if id_digits else []
    name_box = Box(x=round(width - 28 - 62, 2), y=13.5, width=62, height=11)
    waiting, pages, captions = list(map(block_for, parts)), [], []
    while waiting:
        placed = list(_placed([*first, *waiting], round((width - WIDTH) / 2, 2), height - _BOTTOM))
        fields = [block.field for block in placed]
        own = tuple(fields[len(first) :])
        pages.append(Page(name_box=name_box, id_field=fields[0] if first else None, fields=own))
        captions.append(tuple(caption for block in placed for caption in block.captions))
        waiting = waiting[len(own) :]
    return Layout(Paper(width=width, height=height, pages=tuple(pages)), tuple(captions))


def _placed(blocks: Sequence[Block], left: float, bottom: float) -> Iterator[Block]:
    """As many as one page holds, in rows. Short blocks are stacked beside a tall one."""
    top = row_end = stack_end = _TOP
    x = right = 0.0
    for block in blocks:
        width, height = block.field.area.width, block.field.area.height
        if stack_end + height <= row_end - _GAP + 0.01 and x + width <= WIDTH:
            y = stack_end
        elif right + width <= WIDTH and top + height <= bottom:
            x, y = right, top
        else:
            x, right, top, y = 0, 0, row_end, row_end
        if y + height > bottom:
            return
        yield block.at(left + x, y)
        right, stack_end = max(right, x + width + GUTTER), y + height + _GAP
        row_end = max(row_end, stack_end)
