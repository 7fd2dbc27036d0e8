"""What `draw:` says of each name: a range, a list or a formula."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from exercises.draw import Draw
from exercises.values import exact
from exercises.written.formulas import BadFormula, Point, names_in, nodes, read_formula, value_at
from exercises.written.model import Fault
from grader.notation.formula import Formula, Negative, Numeral, Sum, whole_number

_RANGE = re.compile(r"(?P<low>.+?)\s*\.\.\s*(?P<high>[^.].*?)(?:,?\s+(?:step|by)\s+(?P<step>.+))?")


@dataclass(frozen=True)
class Range:
    low: Formula
    high: Formula
    step: Formula

    def drawn(self, rng: Draw, point: Point) -> Fraction:
        low, high, step = (value_at(each, point) for each in (self.low, self.high, self.step))
        if step <= 0 or high < low:
            raise ValueError("its range is empty. Write low..high, with any step above 0")
        return low + step * rng.integer(0, (high - low) // step)


@dataclass(frozen=True)
class Numbers:
    formulas: tuple[Formula, ...]

    def drawn(self, rng: Draw, point: Point) -> Fraction:
        return value_at(rng.choice(self.formulas), point)


@dataclass(frozen=True)
class Words:
    """They can be printed, and are no use in a formula."""

    words: tuple[str, ...]

    def drawn(self, rng: Draw, point: Point) -> str:
        return rng.choice(self.words)


Source: TypeAlias = Range | Numbers | Words


def read_range(text: str, names: Collection[str] = ()) -> Range | None:
    """Without a step, it goes up by the last decimal place of its ends: 0.10..0.50 by 0.01."""
    if not (found := _RANGE.fullmatch(text)):
        return None
    low, high = (read_formula(found[end], names) for end in ("low", "high"))
    if found["step"]:
        return Range(low, high, read_formula(found["step"], names))
    decimals = [node for end in (low, high) for node in nodes(end) if isinstance(node, Numeral)]
    step = min((node.step for node in decimals if node.step < 1), default=None)
    if not step and any(not names_in(end) and value_at(end, {}).denominator > 1 for end in (low, high)):
        raise BadFormula(f"{text!r} needs a step, as in 1/4..3/4 step 1/4.")
    return Range(low, high, Numeral(step, str(step), step) if step else whole_number(1))


def _is_number(text: str) -> bool:
    with suppress(ValueError):
        return exact(text) is not None
    return False


def _source(written: str | Sequence[str], names: Collection[str]) -> Source:
    if isinstance(written, str):
        if found := read_range(written, names):
            return found
        match formula := read_formula(written, names):
            case Sum((Numeral(), Negative(Numeral()))):
                raise BadFormula(
                    f"{written!r} is a subtraction. A range is written {written.replace('-', '..')}."
                )
        return Numbers((formula,))
    if not written:
        raise BadFormula("the list is empty.")
    if any(map(_RANGE.fullmatch, written)):
        raise BadFormula("write a range without [ and ].")
    if any(map(_is_number, written)):
        return Numbers(tuple(read_formula(each, names) for each in written))
    return Words(tuple(written))


def read_sources(draw: Mapping[str, str | Sequence[str]]) -> dict[str, Source]:
    """Each may use the numbers that are drawn before it."""
    sources: dict[str, Source] = {}
    for name, written in draw.items():
        try:
            sources[name] = _source(written, numeric(sources))
        except (ArithmeticError, ValueError) as problem:
            raise Fault(("draw", name), f"for {name}, {problem}") from None
    return sources


def numeric(sources: Mapping[str, Source]) -> list[str]:
    return [name for name, source in sources.items() if not isinstance(source, Words)]
