"""A worked step for feedback, which is read in any font and has no pictures."""

import re

from templates.plain.prose import one_line

_ITEM = re.compile(r"\n(?= *(?:[-*]|\d+\.) )")
_BAR = re.compile(r"(?<!\\)\|")


def as_lines(markdown: str) -> str:
    r"""A line for each paragraph, item of a list and row of a table.

    >>> print(as_lines("So:\n\n- $x^2$\n- two\n\n| a | b |\n| :-: | :-: |\n| $1$ | $\\frac{1}{2}$ |"))
    So:
    x^2
    two
    a; b
    1; 1/2
    """
    lines: list[str] = []
    for block in markdown.split("\n\n"):
        if block.startswith("|"):
            header, _, *rows = (_BAR.split(row)[1:-1] for row in [*block.splitlines(), ""])
            lines += ("; ".join(filter(None, map(_cell, row))) for row in (header, *rows))
        else:
            lines += map(one_line, _ITEM.split(block))
    return "\n".join(filter(None, lines))


def _cell(markdown: str) -> str:
    """A lone + or - is no list here."""
    text = markdown.strip()
    return one_line(text) or text
