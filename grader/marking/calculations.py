"""The arithmetic in a text, such as a worked step, in a form that can be worked again on other numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from grader.errors import Unreadable
from grader.marking.substitution import with_leaves
from grader.notation import normalise
from grader.notation.evaluation import value_of
from grader.notation.formula import Call, Formula, Negative, Numeral, Power, Product, Sum, Unknown
from grader.notation.grammar import parse
from grader.notation.reals import Real, settled
from grader.notation.tokens import Dialect

_FUNCTION = r"(?:ln|log(?:_?\d+)?|exp|sqrt|ReLU|relu|tanh|e(?=\^)|x(?= ?[\d.(]))"
_RUN = re.compile(rf"(?<![\w^.])(?:\d*\.\d+|\d+|[-−+*×·/÷^()\[\]√π²% ]|(?<![^\W\d]){_FUNCTION})++")
_OPERATION = re.compile(r"[\d)\]] ?[-−+*×·/÷^²x(\[]|[√a-z]")
_MOST_CALCULATIONS = 40
_LONGEST = 300

Slot: TypeAlias = str
"""The name of one place where a number is written."""


@dataclass(frozen=True)
class Calculation:
    formula: Formula
    """With an unknown in each slot."""
    written: Mapping[Slot, Numeral]
    carried: Mapping[Slot, "Calculation"]
    """The slots whose number is the result of an earlier calculation, but for its sign."""
    value: Fraction

    def inputs(self) -> dict[Slot, Numeral]:
        """The numbers that it starts from, in its own slots and in those of what it carries."""
        own = {slot: number for slot, number in self.written.items() if slot not in self.carried}
        return own | {slot: n for earlier in self.carried.values() for slot, n in earlier.inputs().items()}

    def met_on_the_way(self) -> set[Fraction]:
        """The size of each number in it, and of each of its terms and brackets."""
        point = {slot: number.value for slot, number in self.written.items()}
        met = set()
        for piece in _pieces(self.formula):
            with suppress(ArithmeticError, ValueError):  # 0 log 0 has a value, and its log has none.
                met.add(abs(settled(value_of(piece, point))))
        return met

    def depth(self) -> int:
        return 1 + sum(earlier.depth() for earlier in self.carried.values())

    def worked_with(self, changes: Mapping[Slot, Fraction]) -> Real:
        """Raises `ArithmeticError` or `ValueError` where it then has no value."""
        point = {slot: number.value for slot, number in self.written.items()}
        for slot, earlier in self.carried.items():
            point[slot] = earlier.worked_with(changes) * (1 if earlier.value > 0 else -1)
        return value_of(self.formula, {**point, **changes})


def calculations(text: str, dialect: Dialect) -> list[Calculation]:
    """Each run of numbers and operators that our grammar reads, in order. Words are passed over.

    >>> first, second = calculations("The sum is 2 + 4 = 6, so the mean is 6/2.", Dialect())
    >>> second.value, [number.text for number in second.inputs().values()]
    (Fraction(3, 1), ['2', '2', '4'])
    """
    found: list[Calculation] = []
    for run in list(_runs(text))[:_MOST_CALCULATIONS]:
        with suppress(Unreadable, ArithmeticError, ValueError):
            found.append(_calculation(parse(normalise(run), dialect), found))
    return found


def _runs(text: str) -> Iterator[str]:
    for match in _RUN.finditer(text):
        run = match[0].strip()
        # The bracket of a list, or of a remark, may open or close at a run's end.
        spare = sum(map(run.count, "([")) - sum(map(run.count, ")]"))
        run = re.sub(rf"^[(\[]{{{spare}}}", "", run) if spare > 0 else run[: len(run) + spare]
        if len(run) <= _LONGEST and _OPERATION.search(run):
            yield run


def _calculation(formula: Formula, earlier: list[Calculation]) -> Calculation:
    written: dict[Slot, Numeral] = {}

    def slot_for(leaf: Numeral | Unknown) -> Formula:
        assert isinstance(leaf, Numeral)
        written[slot := f"{len(earlier)}.{len(written)}"] = leaf
        return Unknown(slot)

    slotted = with_leaves(formula, slot_for)
    sources = [each for each in earlier if each.value and each.depth() < _MOST_CALCULATIONS // 4]
    carried = {slot: each for each in sources for slot, number in written.items() if _gives(each, number)}
    return Calculation(slotted, written, carried, settled(value_of(formula, {})))


def _pieces(formula: Formula) -> Iterator[Formula]:
    yield formula
    inner: Sequence[Formula] = ()
    match formula:
        case Negative(operand) | Power(operand):
            inner = [operand]
        case Sum(terms) | Call(arguments=terms):
            inner = terms
        case Product(first, rest):
            inner = [first, *(factor for _, factor in rest)]
    for each in inner:
        yield from _pieces(each)


def _gives(calculation: Calculation, number: Numeral) -> bool:
    is_rounded = number.step < 1 and number.value >= 100 * number.step
    return abs(abs(calculation.value) - number.value) <= (number.step if is_rounded else 0)
