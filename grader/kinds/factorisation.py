"""A product of conditional probabilities, in any order.

Stored: [[variable, [parent, ...]], ...].
"""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from grader.kinds._nodes import Names, OverNodes
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation import normalise, split_outside
from grader.notation.statements import is_label, without_full_stop

_EQUALS = re.compile(r":?=|:|\bis\b|\bfactori[sz]es as\b")
_FACTOR = re.compile(r"\b(?:prob|pr|p) ?[(\[]|\|", re.IGNORECASE)
_JOINT = re.compile(r"\\?(?:prob|pr|p)?\s*(?:[(\[][^|()\[\]]*[)\]])?", re.IGNORECASE)

Product: TypeAlias = Counter[tuple[Names, Names]]


@dataclass(frozen=True, kw_only=True)
class FactorisationKind(OverNodes[Product]):
    name = "factorisation"

    def hint(self) -> str:
        return "a product of probabilities, written like P(X) P(Y|X,Z) ..."

    def read_bare(self, text: str) -> Reading[Product]:
        sides = split_outside(without_full_stop(normalise(text)), _EQUALS)
        if len(sides) > 1 and _JOINT.fullmatch(sides[-1]) and sides[-1] and "|" in sides[-2]:
            sides.pop()
        # Earlier sides name the joint, or are working such as the chain rule.
        for side in sides[:-1]:
            if not _JOINT.fullmatch(side) and ("(" in side or not is_label(side)):
                self.terms(side)
        terms = self.terms(sides[-1])
        return Reading(Counter(terms), " ".join(self._term(*term) for term in terms))

    def clashes(self, reading: Reading[Product], remark: str) -> bool:
        return bool(_FACTOR.search(remark))

    def _term(self, nodes: Names, given: Names) -> str:
        return f"P({self.listed(nodes)}{' | ' * bool(given)}{self.listed(given)})"

    def compare(self, value: Product, expected: Stored) -> Comparison:
        right = Counter(_stored(expected))
        if value == right:
            return Comparison.of(True)
        faulty = {name for nodes, _ in (value - right) + (right - value) for name in nodes}
        counts = Counter(nodes for nodes, _ in value.elements())
        if miscounted := [name for name in faulty if counts[frozenset([name])] != 1]:
            message = f"There must be exactly one factor for each variable. Check {self.listed(miscounted)}."
        else:
            message = f"Check what {min(faulty, key=self.universe.index)} is conditioned on."
        # Factors with no parents are right in any guess.
        nearly = 3 * len(faulty) <= len(right) and any(given for _, given in value & right)
        return self.short(message, nearly=nearly, share=1 - Fraction(len(faulty), len(right)))

    def probe(self, value: Product, place: dict[str, str]) -> Fraction:
        """Whether the one factor `of` a variable is `given` another."""
        [parents] = [given for nodes, given in value.elements() if nodes == {place["of"]}]
        return Fraction(place["given"] in parents)

    def leaves_work(self, value: Product) -> bool:
        return any(given for _, given in value)

    def derived(self, numbers: Any) -> Stored | None:
        """A row for each variable, which is positive for its parents."""
        return [[name, self.positive(row)] for name, row in zip(self.universe, numbers, strict=True)]

    def typed(self, expected: Stored) -> str:
        return " ".join(self._term(*term) for term in _stored(expected))


def _stored(expected: Stored) -> list[tuple[Names, Names]]:
    return [(frozenset([name]), frozenset(parents)) for name, parents in expected]
