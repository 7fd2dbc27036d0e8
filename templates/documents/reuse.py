"""Converting each text once for a class. Sheets share most of theirs, or differ only in the numbers."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

R = TypeVar("R")

# Digits that are joined to a name, as in x_1 and 2em, are a part of the shape.
_DIGITS = re.compile(r"([0-9](?<![\w^].)[0-9]*+)(?![A-Za-z])")
_FIRST_STAND_IN = 7_391_000
_STAND_IN = re.compile("7391([0-9]{3})")


class Remembered(Generic[R]):
    """A conversion of many texts at once, which is given only those that it has not seen lately."""

    def __init__(self, convert: Callable[[Sequence[str]], Sequence[R]], most: int = 5000) -> None:
        self._convert, self._most = convert, most
        self._known: dict[str, R] = {}

    def __call__(self, texts: Sequence[str]) -> list[R]:
        if len(self._known) > self._most:
            self._known = {}
        known = self._known
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self._convert(new), strict=True))
        return [known[text] for text in texts]


class ByShape:
    """A conversion that copies numbers as they are, and so is done once with stand-ins in their places.

    Where a stand-in does not come through once and whole, as in bold, the text itself is converted.

    >>> ByShape(lambda texts: [text.replace("+", "plus") for text in texts])(["1 + 2.5", "30 + 4.1"])
    ['1 plus 2.5', '30 plus 4.1']
    """

    def __init__(self, convert: Callable[[Sequence[str]], Sequence[str]]) -> None:
        self._directly = Remembered(convert)
        self._forms = Remembered(
            lambda shapes: list(map(_form, shapes, convert(list(map(_with_stand_ins, shapes)))))
        )

    def __call__(self, texts: Sequence[str]) -> list[str]:
        split = [_DIGITS.split(text) if "\0" not in text else [""] for text in texts]
        forms = self._forms(["\0".join(pieces[::2]) for pieces in split])
        others = iter(self._directly([text for text, form in zip(texts, forms, strict=True) if not form]))
        return [
            form.format(*pieces[1::2]) if form else next(others)
            for form, pieces in zip(forms, split, strict=True)
        ]


def _with_stand_ins(shape: str) -> str:
    first, *rest = shape.split("\0")
    return first + "".join(f"{number}{piece}" for number, piece in enumerate(rest, _FIRST_STAND_IN))


def _form(shape: str, converted: str) -> str:
    """For `str.format`, or empty if the stand-ins cannot be trusted."""
    if not shape or sorted(map(int, _STAND_IN.findall(converted))) != [*range(shape.count("\0"))]:
        return ""
    return _STAND_IN.sub(r"{\1}", converted.replace("{", "{{").replace("}", "}}"))
