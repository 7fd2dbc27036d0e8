"""The ways people write a part's label at the start of a line: `1a:`, `1 a)`, `Q1(a) =`, `1A.`, `b)`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_GAP = r"\s{0,8}"
_BOLD = r"[*_]{0,2}"
_WORD = r"(?P<word>(?:answer|ans|question|problem|exercise|part|qn|q)\.?" + _GAP + ")?"
_START = rf"(?:[-*•>]\s{{1,8}})?{_BOLD}{_WORD}"
_NUMBER = r"(?P<open>[(\[])?(?P<number>\d{1,3})"
_LETTER = r"[(\[]?(?P<letter>[a-z]{1,2})"
# A full stop or a dash that touches a digit is part of a number: `2.5`, `1e-3`.
_END = (
    rf"(?P<close>\.?[)\]])?{_BOLD}"
    rf"(?:\.?{_GAP}(?P<sign>[:：]=?|=>?|->|→)|(?P<stop>\.)(?!\d)|{_GAP}(?P<dash>[-–—])\s|(?P<space>\s|$)|(?<=[)\]]))"
    r"(?:\*\*|__)?(?P<rest>.*)"
)
_WITH_LETTER = re.compile(
    rf"{_START}{_NUMBER}(?P<joint>[.:)_-]?{_GAP}(?:part\s)?){_LETTER}{_END}", re.IGNORECASE
)
_NUMBER_ONLY = re.compile(_START + _NUMBER + _END, re.IGNORECASE)
_LETTER_ONLY = re.compile(_START + _LETTER + _END, re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    question: str
    letter: str
    part: str
    """The sheet's own label. Empty for a question's heading, or where the sheet has no such part."""
    end: str
    """The punctuation after it."""
    is_certain: bool
    """False where the line could as well be a value, such as the table row `2 3`."""
    numbered: bool
    rest: str


class Labels:
    def __init__(self, labels: Iterable[str]) -> None:
        self._parts = set(labels)
        self._questions = {re.sub(r"\D+$", "", label) for label in self._parts}

    def has_question(self, question: str) -> bool:
        return question in self._questions

    def at_start(self, line: str, question: str) -> Label | None:
        """The label that starts a line. A letter alone is a part of `question`.

        >>> labels = Labels(["1a", "1b", "2"])
        >>> [labels.at_start(line, "1").part for line in ["Q1(a) = 3", "b) 4", "2. B"]]
        ['1a', '1b', '2']
        >>> labels.at_start("2.5", "1"), labels.at_start("2", "1")
        (None, None)
        """
        lettered = _WITH_LETTER.match(line)
        if lettered:
            label = self._label(lettered, question)
            if label.part:
                return label
            # `2a:` for a question's only part. In `2. A` or `2 (a)` the letter is the answer.
            if label.letter == "a" and label.question in self._parts and not lettered["joint"] and label.rest:
                return self._label(lettered, question, part=label.question)
        if found := _NUMBER_ONLY.match(line):
            label = self._label(found, question)
            if label.is_certain or (label.part and (label.rest or label.end != " ")):
                return label
            if self.has_question(label.question) and label.end == "." and not label.rest:
                return label
        elif lettered and lettered["sign"] in (":", "："):
            return self._label(lettered, question)
        elif (found := _LETTER_ONLY.match(line)) and (label := self._label(found, question)).part:
            return label if label.end in (":", ")", ".") else None
        return None

    def _label(self, found: re.Match[str], question: str, part: str = "") -> Label:
        groups = found.groupdict()
        number, letter = groups.get("number"), (groups.get("letter") or "").lower()
        question = str(int(number)) if number else question
        rest = found["rest"].strip()
        if found["sign"] and found["sign"][0] in ":：":
            end = ":"
        elif found["close"]:
            end = ")"
        else:
            end = found["sign"] or found["stop"] or ("-" if found["dash"] else " ")
        is_certain = bool(
            found["word"]
            or end == ":"
            or (end == ")" and (letter or not groups.get("open")) and (letter or rest))
            or (end == "." and (letter or rest[:1].isalpha()))
        )
        if not part and question + letter in self._parts:
            part = question + letter
        return Label(question, letter, part, end, is_certain, bool(number), rest)


def any_label(line: str) -> Label | None:
    """The numbered label that starts a line, where the sheet is not known.

    >>> [each and each.question + each.letter for each in map(any_label, ["Problem 1a: 3", "2. B", "2.5"])]
    ['1a', '2', None]
    """
    line = line.strip().partition("\n")[0]
    lettered = _WITH_LETTER.match(line)
    if lettered and len(lettered["letter"]) == 1 and (not lettered["joint"] or lettered["letter"].islower()):
        return Labels([f"{int(lettered['number'])}{lettered['letter'].lower()}"]).at_start(line, "")
    found = _NUMBER_ONLY.match(line)
    return Labels([str(int(found["number"]))]).at_start(line, "") if found else None
