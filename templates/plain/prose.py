"""Markdown as text: paragraphs, lists, tables, code, and pictures through their descriptions."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from shutil import get_terminal_size

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from templates.documents.markdown import lift
from templates.plain.blocks import Block, beside, filled, grid
from templates.plain.maths import MathsStyle, in_pieces, on_one_line

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_LIFTED = re.compile("([\U000f0000-\U0010ffff])")
_PICTURE = re.compile(r"!\[((?:\\.|[^\]\\])*)\]\(([^()\s]+)\)")
_WIDEST = 100
_INDENT = "    "


def _parsed(prose: str) -> Node:
    return Node(_PARSER.parse(prose))


def _words(node: Node) -> str:
    """The text under a node, with formulas and pictures still lifted out."""
    if node.type == "code_inline":
        return f"`{node.content}`"
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_words, node.children)) if node.children or node.type == "inline" else node.content


class _Text:
    def __init__(self, markdown: str) -> None:
        self._lifted = lift(markdown)
        self._markdown = markdown
        self.prose = self._lifted.prose

    def _description(self, mark: str) -> str:
        name = self._lifted.figures[self._lifted.figures_in(mark)[0]]
        alt = next(alt for alt, found in _PICTURE.findall(self._markdown) if found == name)
        return re.sub(r"\\(\W|_)", r"\1", alt)

    def line(self, words: str, style: MathsStyle, *, pictures: bool = True) -> str:
        maths = iter(on_one_line([formula.tex for formula in self._lifted.formulas_in(words)], style))

        def written(mark: re.Match[str]) -> str:
            if not self._lifted.figures or not self._lifted.figures_in(mark[0]):
                return next(maths)
            return f"[Picture: {self._description(mark[0])}]" if pictures else ""

        return _LIFTED.sub(written, words)

    def blocks(self, nodes: Sequence[Node], width: int) -> list[str]:
        lines: list[str] = []
        for node in nodes:
            lines += [""] * bool(lines) + self._block(node, width)
        return lines

    def _block(self, node: Node, width: int) -> list[str]:
        if node.type in ("fence", "code_block"):
            return [_INDENT + line for line in node.content.rstrip("\n").split("\n")]
        if node.type == "table":
            return self._table(node, width)
        if node.type.endswith("_list"):
            return list(self._list(node, width))
        if node.type == "blockquote":
            return [_INDENT + line for line in self.blocks(node.children, width - len(_INDENT))]
        return self._paragraph(_words(node), width) if node.children else []

    def _list(self, node: Node, width: int) -> Iterator[str]:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            lead = f"{number:>3}. " if node.type == "ordered_list" else "  • "
            for line in self.blocks(item.children, width - len(lead)):
                yield lead + line
                lead = " " * len(lead)

    def _table(self, node: Node, width: int) -> list[str]:
        cells = [row.children for section in node.children for row in section.children]
        head, *body = [[self.line(_words(cell), MathsStyle.LINE) for cell in row] for row in cells]
        aligns = "".join("l" if "left" in str(cell.attrs.get("style", "left")) else "r" for cell in cells[0])
        if any(head):
            rule = [
                "─" * grid([[cell] for cell in column], "l").width for column in zip(head, *body, strict=True)
            ]
            body = [head, rule, *body]
        whole = grid(body, aligns)
        if whole.width + 2 <= width or len(head) < 3:
            return ["  " + line for line in whole.lines]
        return _in_slices(body, aligns, width)

    def _paragraph(self, prose: str, width: int) -> list[str]:
        """Displayed formulas and pictures stand apart from the words around them."""
        groups, words = [], ""
        for position, piece in enumerate(_LIFTED.split(prose)):
            formulas = self._lifted.formulas_in(piece)
            if position % 2 == 0 or (formulas and not formulas[0].displayed):
                words += piece
                continue
            room = width - len(_INDENT)
            if formulas:
                apart = _spread(filled(in_pieces(formulas[0].tex, MathsStyle.DISPLAYED, room), room))
            else:
                apart = _picture(self._description(piece), room)
            groups += [self._wrapped(words, width), [_INDENT + line for line in apart]]
            words = ""
        groups.append(self._wrapped(words, width))
        return [line for group in groups if group for line in ["", *group]][1:]

    def _wrapped(self, prose: str, width: int) -> list[str]:
        words: list[Block] = []
        for word in re.findall(r"(?:`[^`]{1,40}`|\S)+", prose):
            words.append(Block.of(""))
            for piece in _LIFTED.split(word):
                if formulas := self._lifted.formulas_in(piece):
                    first, *rest = in_pieces(formulas[0].tex, MathsStyle.INLINE, width // 2) or [Block.of("")]
                else:
                    first, rest = Block.of(piece), []
                words[-1:] = [beside(words[-1], first), *rest]
        return _spread(filled(words, width))


def _spread(rows: Iterator[Block]) -> list[str]:
    """The rows' lines, with a blank one above and below any that is tall."""
    lines: list[str] = []
    was_tall = False
    for row in rows:
        lines += [""] * bool(lines and (was_tall or row.is_tall)) + list(row.lines)
        was_tall = row.is_tall
    return lines


def _in_slices(rows: list[list[str]], aligns: str, width: int) -> list[str]:
    """A wide table, a few columns at a time. Each slice repeats the first column."""

    def sliced(start: int, end: int) -> Block:
        return grid([[row[0], *row[start:end]] for row in rows], aligns[0] + aligns[start:end])

    lines: list[str] = []
    start = 1
    for end in range(2, len(aligns) + 1):
        if end == len(aligns) or sliced(start, end + 1).width + 2 > width:
            lines += [""] * bool(lines) + ["  " + line for line in sliced(start, end).lines]
            start = end
    return lines


def _picture(description: str, width: int) -> list[str]:
    """A sentence to a line, since each is a list to look things up in."""
    lines: list[str] = []
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", f"Picture: {description}"):
        if sentence.startswith("Arrows: "):
            sentence = sentence.replace(" to ", " → ")
        items = re.findall(
            r"(?:\([^()]{0,20}\)|\S)+(?: (?:→|to|with) \S+|(?<![,:]) \([^()]{0,20}\)\S*)?", sentence
        )
        first, *rest = map(str, filled(map(Block.of, items), width - 4))
        lines += [f"│ {first}", *(f"│   {line}" for line in rest)]
    return lines


def _passages(node: Node, left_out: tuple[str, ...]) -> Iterator[Node]:
    if node.type == "inline" or not node.children:
        yield node
    else:
        for child in node.children:
            if child.type not in left_out:
                yield from _passages(child, left_out)


@lru_cache(maxsize=1024)
def _run_together(prose: str, left_out: tuple[str, ...]) -> str:
    root = _parsed(prose)
    return " ".join(map(_words, _passages(root, left_out))) if root.children else ""


def _flat(markdown: str, *, whole: bool) -> str:
    text = _Text(markdown)
    words = _run_together(text.prose, () if whole else ("table",))
    return " ".join(text.line(words, MathsStyle.TYPED, pictures=whole).split())


@lru_cache(maxsize=4096)
def plain(markdown: str) -> str:
    r"""All of the text on one line, with maths as a student might type it.

    >>> plain(r"Find *just* $P(X_{1} \mid \text{rain}) \times \frac{1}{\sqrt{2}} + \lVert x \rVert_\infty$.")
    'Find just P(X_1 | rain) × 1/√2 + ‖x‖_∞.'
    """
    return _flat(markdown, whole=True)


@lru_cache(maxsize=4096)
def one_line(markdown: str) -> str:
    """A prompt without its tables and pictures, which only the sheet can show."""
    return _flat(markdown, whole=False)


def terminal_width() -> int:
    return max(30, min(get_terminal_size().columns - 1, _WIDEST))


def for_terminal(markdown: str, width: int | None = None) -> str:
    """Wrapped text, with tables and matrices lined up and code left as it is."""
    text = _Text(markdown)
    return "\n".join(
        line.rstrip() for line in text.blocks(_parsed(text.prose).children, width or terminal_width())
    )
