"""Options that are formulas."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from sympy import Add, Expr, Rational, Symbol, expand, nan, oo, sympify, zoo

from exercises.choices.family import Family, printed_length
from exercises.draw import Draw
from grader.notation import evaluate


def _places(formula: Expr, path: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Where a slip could be made: in the whole, in any term of a sum, or in a whole power."""
    if not path:
        yield path
    for i, inner in enumerate(formula.args):
        if formula.is_Add or (formula.is_Pow and i == 1 and inner.is_Integer and abs(inner) > 1):
            yield (*path, i)
        yield from _places(inner, (*path, i))


def _slipped(formula: Expr, path: Sequence[int], rng: Draw) -> Expr:
    if path:
        inner = list(formula.args)
        is_power = formula.is_Pow and path == (1,)
        inner[path[0]] = (
            inner[1] + rng.nonzero(-1, 1) if is_power else _slipped(inner[path[0]], path[1:], rng)
        )
        return formula.func(*inner)
    factor, rest = formula.as_coeff_Mul()
    nudged = factor + Rational(rng.nonzero(-3, 3), factor.q) * (1 if factor.p % 2 else 2)
    halved = factor / 2 if factor.p % 2 == 0 else -factor
    return rng.choice([-factor, 2 * factor, 3 * factor, halved, nudged, nudged]) * rest


class Formulas(Family[Expr]):
    part: Any

    def __init__(self, part: Any, givens: Any) -> None:
        super().__init__(part, givens)
        self._text = cache(part.show)
        self._values = cache(self._sampled)

    @cached_property
    def _is_expanded(self) -> bool:
        answer = sympify(self.part.answer, strict=True)
        return bool(answer.is_polynomial() and expand(answer) == answer)

    @cached_property
    def _variables(self) -> list[Symbol]:
        """The author's own symbols, which may carry assumptions."""
        own = {symbol.name: symbol for symbol in sympify(self.part.answer, strict=True).free_symbols}
        return [own.get(name, Symbol(name)) for name in self.part.domain]

    def value(self, answer: Any) -> Expr:
        formula = sympify(answer, strict=True)
        return expand(formula) if self._is_expanded else formula

    def varied(self, value: Expr, rng: Draw) -> Expr:
        if value == 0 or (self._is_expanded and rng.chance(40)):
            # A term that it lacks, so that some wrong formulas are longer than the right one.
            terms = [term.as_coeff_Mul()[1] for term in Add.make_args(value)]
            near = [1, *self._variables, *(term * each for term in terms for each in self._variables)]
            lacking = [term for term in near if term not in terms] or near
            return value + rng.nonzero(-6, 6) * rng.choice(lacking[:3])
        return _slipped(value, rng.choice(_places(value)), rng)

    def _sampled(self, formula: Expr) -> tuple[float, ...]:
        """Its values at a few points of the domain, or nothing where it is undefined."""
        if formula.has(nan, zoo, oo, -oo):
            return ()
        points = [
            {
                name: evaluate(f"{low + (high - low) * ((share + 0.29 * i) % 1):.6f}")
                for i, (name, (low, high)) in enumerate(self.part.domain.items())
            }
            for share in (0.37, 0.83)
        ]
        try:
            text = self.part.store(formula)
            return tuple(float(f"{float(evaluate(text, point)):.8e}") for point in points)
        except ArithmeticError:
            return ()

    def is_possible(self, value: Expr) -> bool:
        return bool(self._values(value))

    def is_among(self, value: Expr, others: Sequence[Expr]) -> bool:
        return self._values(value) in map(self._values, others)

    def shown(self, values: Sequence[Expr]) -> list[str]:
        # In the line, a fraction of exponentials is too small to read.
        texts = [self._text(value) for value in values]
        return [rf"$\displaystyle {text[1:]}" for text in texts] if r"\frac" in "".join(texts) else texts

    def length(self, value: Expr) -> int:
        return printed_length(self._text(value))

    def pieces(self, value: Expr) -> Iterable[Hashable]:
        return re.findall(r"-?[\d.]+|[a-z]+", self._text(value).replace("- ", "-"))

    def measures(self, value: Expr) -> Sequence[float]:
        text = self._text(value)
        numbers = [int(number) for number in re.findall(r"-?\d+", text.replace("- ", "-"))]
        return [sum(numbers[:1]), sum(numbers), sum(self._values(value)[:1]), text.count("-")]

    def partners(self, value: Expr) -> Sequence[Expr]:
        return [-value, 2 * value]
