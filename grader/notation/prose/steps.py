"""The steps of an argument, each of which follows from those before it."""

import re
from collections.abc import Iterator

from grader.notation.brackets import outline
from grader.notation.cues import CONCLUSION, any_of
from grader.notation.prose.spans import LONG_WORD, WORD

_ROUNDS = r"\bround(?:s|ed|ing)?(?: it| that)?(?: up| down| off)? to\b"
STEP = re.compile(rf"(?!so that\b)(?:{CONCLUSION.pattern}|\bi\.e\.?|{_ROUNDS})", re.IGNORECASE)
REASON = any_of(
    "because|since|bc|b/c|coz|so that|which|that is|using|assuming|where|whereas|while"
    r"|(?<=[,;] )[\d.]+ (?:only|would|is too|is not|isn't)"
)
_WORKED_IN_WORDS = re.compile(r"(?=.*\d).*(?:[-+*/×]|\b(?:minus|plus|times|over|divided|less|of)\b)")
_UNKNOWN = re.compile(r"(?<![^\W\d])[^\W\daA-Z](?![^\W\d])")
_EQUALS = re.compile(r"[=≈](?!>)")
_OPENS_WITH_WORDS = re.compile(r"[A-Za-z][a-z]+ [a-z]{2}")


def steps(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends.

    >>> steps("2x = 4, so x = 2")
    [(0, 8), (10, 16)]
    """
    outside = outline(text)
    turns = sorted([*STEP.finditer(outside), *_ends_of_working(outside)], key=re.Match.start)
    starts, ends = [0, *(turn.end() for turn in turns)], [*(turn.start() for turn in turns), len(text)]
    return list(zip(starts, ends, strict=True))


def leads_up(text: str) -> bool:
    """Whether the first value is only a step: "the total is 26, so it was 5", "8 here + 9 there = 17"."""
    return bool(_OPENS_WITH_WORDS.match(text) or any(_ends_of_working(outline(text))))


def _ends_of_working(outside: str) -> Iterator[re.Match[str]]:
    """Each equals sign after working that is partly in words: "1 - accuracy = 0.3", but not "1 - p = 0.3"."""
    for sign in _EQUALS.finditer(REASON.split(outside)[0]):
        side = re.split(f"[,;:=≈]|{STEP.pattern}", outside[: sign.start()])[-1]
        has_word = any(map(WORD.fullmatch, LONG_WORD.findall(side)))
        if has_word and _WORKED_IN_WORDS.match(side) and not _UNKNOWN.search(side):
            yield sign
