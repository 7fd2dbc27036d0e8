"""Formatted text as the lines that a student would have typed, with whatever is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby, pairwise
from typing import Literal

from grader.errors import Unreadable

PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
LARGEST_MARKUP = 10_000_000
MOST_TAGS = 200_000

_ROMAN = ["x" * tens + units for tens in range(4) for units in ["", *"i ii iii iv v vi vii viii ix".split()]]


class Doubt(StrEnum):
    """Each follows "The answers file". Markers' decisions are stored against these words."""

    BOX = "has text in a box or a shape, which could belong to any part"
    COVERED = "has text that is crossed out or drawn over"
    EMPHASIS = "changes its type inside a number, where a * may have been lost"
    EQUATION = "has an equation that cannot be read with certainty"
    FORMATTING = "has formatting that may change its meaning, such as raised text or a table"
    NOTES = "has comments, footnotes or notes, which are not read"
    NUMBERING = "has automatic numbering that cannot be worked out"
    ORDER = "has text whose order on the page is unclear"
    PICTURE = "has a picture in a line of text"
    SCAN = "is a scan, whose text a program has guessed"
    SYMBOL = "has a symbol that cannot be read"
    TABLE = "has a table whose layout is unclear"


@dataclass(frozen=True)
class Look:
    shift: Literal["", "^", "_"] = ""
    is_bold: bool = False
    is_italic: bool = False
    is_withdrawn: bool = False
    """Struck through, or hidden."""


PLAIN = Look()


@dataclass
class Transcript:
    lines: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    """The lines of headers and footers."""
    doubts: set[Doubt] = field(default_factory=set)
    has_pictures: bool = False
    """Besides those that `PICTURE` stands for in the lines."""
    is_in_line: bool = False
    _runs: list[tuple[str, Look]] = field(default_factory=list)

    def add(self, text: str, look: Look = PLAIN) -> None:
        if text and not look.is_withdrawn:
            self._runs.append((text, look))
            self.is_in_line |= not text.isspace()

    def end_line(self) -> None:
        runs, self._runs, self.is_in_line = self._runs, [], False
        for (before, one), (after, other) in pairwise(runs):
            if one != other and one.shift == other.shift and (before[-1] + after[0]).isdecimal():
                self.doubts.add(Doubt.EMPHASIS)
        self.lines.append(spelled(runs).rstrip())

    def close_line(self) -> None:
        """End the line, if one was begun."""
        if self.is_in_line:
            self.end_line()
        self._runs = []

    def inner(self) -> "Transcript":
        """One for a table's cell, whose doubts count here."""
        return Transcript(doubts=self.doubts)


def check_markup(size: int, tags: int) -> None:
    if size > LARGEST_MARKUP or tags > MOST_TAGS:
        raise Unreadable(f"is over the limit of 10 MB of formatted text, or of {MOST_TAGS:,} tags")


def spelled(runs: Sequence[tuple[str, Look]]) -> str:
    """One line, with raised and lowered text as it is typed.

    >>> spelled([("10", PLAIN), ("-3", Look("^")), (" log", PLAIN), ("2", Look("_")), ("8", PLAIN)])
    '10^(-3) log_2 8'
    >>> spelled([("x", PLAIN), ("2", Look("^")), ("1", Look("_"))])
    'x_1^(2)'
    """
    pieces = [
        (shift, "".join(text for text, _ in same)) for shift, same in groupby(runs, lambda r: r[1].shift)
    ]
    for place in range(len(pieces) - 1):
        if (pieces[place][0], pieces[place + 1][0]) == ("^", "_"):  # An index is typed before a power.
            pieces[place : place + 2] = pieces[place + 1], pieces[place]
    line = []
    for (shift, text), (next_shift, following) in pairwise([*pieces, ("", "")]):
        inside = text.strip()
        if not shift or not inside or inside in ("st", "nd", "rd", "th"):
            line.append(text)
        elif shift == "^":
            line.append(f"^({inside})" + text[len(text.rstrip()) :])
        else:
            runs_on = text[-1].isspace() or (following[:1].isalnum() and not next_shift)
            line.append((f"_{inside}" if inside.isalnum() else f"_{{{inside}}}") + " " * runs_on)
    return "".join(line)


def counted_as(style: str, count: int) -> str | None:
    """A list's number in the style whose first is `style`, if we can write it.

    >>> [counted_as(style, 4) for style in "1aI*"]
    ['4', 'd', 'IV', None]
    """
    if style == "1":
        return str(count)
    series = {"a": " abcdefghijklmnopqrstuvwxyz", "i": _ROMAN}.get(style.lower(), "")
    if not 0 < count < len(series):
        return None
    return series[count].upper() if style.isupper() else series[count]


def bullet(sign: str) -> str:
    """Only a dash is kept: a word processor makes a bullet of a minus sign that starts a line."""
    return "- " if re.fullmatch("[-–−]", sign) else ""
