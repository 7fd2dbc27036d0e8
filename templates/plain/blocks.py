"""Rectangles of text that can stand side by side, as a matrix does in a formula."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len

_TALL = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "⌊": "⎢⎢⎣", "⌋": "⎥⎥⎦", "⌈": "⎡⎢⎢", "⌉": "⎤⎥⎥",
         "{": "⎧⎪⎩", "}": "⎫⎪⎭"}  # fmt: skip


@dataclass(frozen=True)
class Block:
    lines: tuple[str, ...]
    base: int = 0
    """The line that is level with the text around it."""

    @classmethod
    def of(cls, text: str) -> "Block":
        return cls((text,))

    @property
    def width(self) -> int:
        return max(map(cell_len, self.lines))

    @property
    def is_tall(self) -> bool:
        return len(self.lines) > 1

    def __str__(self) -> str:
        return "\n".join(self.lines)


def padded(text: str, width: int, align: str = "l") -> str:
    room = width - cell_len(text)
    left = {"l": 0, "c": room // 2, "r": room}[align]
    return " " * left + text + " " * (room - left)


def beside(*items: Block | str) -> Block:
    lines = [line for item in items for line in (item.lines if isinstance(item, Block) else (item,))]
    if len(lines) == len(items):
        return Block.of("".join(lines))
    blocks = [item if isinstance(item, Block) else Block.of(item) for item in items]
    base = max(block.base for block in blocks)
    columns = [("",) * (base - block.base) + block.lines for block in blocks]
    widths = [block.width for block in blocks]
    return Block(
        tuple("".join(map(padded, row, widths)) for row in zip_longest(*columns, fillvalue="")), base
    )


def stacked(above: str, below: str) -> Block:
    width = max(cell_len(above), cell_len(below))
    return Block((padded(above, width, "c"), "─" * width, padded(below, width, "c")), 1)


def fenced(opening: str, inside: Block, closing: str) -> Block:
    """Between brackets that are as tall as it is."""

    def tall(bracket: str) -> Block:
        top, middle, bottom = list(_TALL.get(bracket, [bracket] * 3))
        return Block((top, *[middle] * (len(inside.lines) - 2), bottom), inside.base)

    if not inside.is_tall:
        return beside(opening, inside, closing)
    return beside(tall(opening), " " * bool(opening), inside, " " * bool(closing), tall(closing))


def grid(rows: Sequence[Sequence[str]], aligns: str, gap: str = "  ") -> Block:
    """Rows with their columns lined up. `aligns` has l, c or r for each column, and is repeated."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = tuple(gap.join(map(padded, row, widths, aligns * len(widths))) for row in rows)
    return Block(lines or ("",), max(len(lines) - 1, 0) // 2)


def filled(words: Iterable[Block], width: int) -> Iterator[Block]:
    """The words in rows of at most `width`, with a space between them."""
    row: Block | None = None
    for word in words:
        if row and row.width + 1 + word.width > width:
            yield row
            row = None
        row = beside(row, " ", word) if row else word
    if row:
        yield row
