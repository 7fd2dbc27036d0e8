"""The names that a written question's formulas can use: what was drawn, and the answers so far."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from sympy import Rational

from exercises.parts.basic import following
from exercises.written.formulas import symbolic, value_at
from grader.notation.formula import Formula

_EXACT = 10**20
"""The grader gives an irrational number as a fraction, with a far larger denominator than this."""


@dataclass
class Scope:
    drawn: Mapping[str, Fraction | str]
    answers: dict[str, tuple[str, int | None]] = field(default_factory=dict)
    """For each name that stands for an answer: its part, and which entry of a vector it is."""
    point: dict[str, Fraction] = field(init=False)
    exact: dict[str, Any] = field(init=False)
    """The same numbers in sympy."""

    def __post_init__(self) -> None:
        self.point = {name: value for name, value in self.drawn.items() if isinstance(value, Fraction)}
        self.exact = {name: Rational(value) for name, value in self.point.items()}

    def number(self, formula: Formula) -> Any:
        value = value_at(formula, self.point)
        return Rational(value) if value.denominator < _EXACT else symbolic(formula, self.exact)

    def add(self, name: str, formula: Formula, part: str, entry: int | None) -> None:
        self.exact[name], self.point[name] = self.number(formula), value_at(formula, self.point)
        self.answers[name] = part, entry

    def following(
        self, names: Collection[str], work: Callable[[Mapping[str, Any]], Any]
    ) -> Callable[..., Any] | None:
        """`work`, which uses these names, as a function of the earlier parts among them, if there are any."""
        used = {name: source for name, source in self.answers.items() if name in names}
        parts, known = list(dict.fromkeys(part for part, _ in used.values())), dict(self.exact)

        def from_earlier(*answers: Any) -> Any:
            own = dict(zip(parts, answers, strict=True))
            return work(known | {name: own[p] if i is None else own[p][i] for name, (p, i) in used.items()})

        return following(parts, from_earlier) if parts else None
