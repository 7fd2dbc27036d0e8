"""Telling what is inside brackets from what is outside."""

import re

from grader.errors import Unreadable
from grader.notation.limits import check_depth

CLOSER = {"(": ")", "[": "]", "{": "}"}
HIDDEN = "\0"
_BRACKET = re.compile(r"[][(){}]")


def outline(text: str) -> str:
    """The text with whatever is in brackets hidden, each character in its place. Brackets must pair up.

    >>> outline("P(A=1) = 2").replace(HIDDEN, ".")
    'P(...) = 2'
    """
    pieces: list[str] = []
    awaited: list[str] = []
    start = 0
    for match in _BRACKET.finditer(text):
        bracket = match[0]
        if bracket in CLOSER:
            if not awaited:
                pieces.append(text[start : match.end()])
                start = match.end()
            awaited.append(CLOSER[bracket])
            check_depth(len(awaited))
        elif not awaited:
            raise Unreadable(f'The bracket "{bracket}" closes nothing.')
        elif (closer := awaited.pop()) != bracket:
            raise Unreadable(f'There is a "{bracket}" where a "{closer}" should close a bracket.')
        elif not awaited:
            pieces.append(HIDDEN * (match.start() - start))
            start = match.start()
    if awaited:
        raise Unreadable(f'A bracket is left open: a "{awaited[-1]}" is missing.')
    return "".join(pieces) + text[start:]


def split_outside(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split at the separators that no bracket encloses, and trim the pieces."""
    if not separator.search(text):
        return [text.strip()]
    pieces = []
    start = 0
    for match in separator.finditer(outline(text)):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]


def is_enclosed(text: str) -> bool:
    """Whether one pair of brackets holds all of the text."""
    return text[:1] in CLOSER and text[-1] == CLOSER[text[0]] and not outline(text)[1:-1].strip(HIDDEN)


def unwrap(text: str) -> str:
    """The text without any brackets that hold all of it."""
    while is_enclosed(text):
        text = text[1:-1].strip()
    return text
