"""An order of names. Any order that keeps the stored pairs the right way round is right.

Stored: {"order": one right order, "before": [[earlier, later], ...]}.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from grader.errors import Unreadable
from grader.kinds._nodes import OverNodes
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation import find_name, normalise, split_outside, strip_lead_in, unwrap
from grader.notation.statements import without_full_stop

_THEN = re.compile(
    r"[,;]?\s*(?:[-=]+>|[→↦≺<\n]|\s-+\s|\b(?:and )?then\b|\\longrightarrow)\s*|[,;]\s*(?:and\s)?"
)
_NUMBERING = re.compile(r"(?:^|(?<=[\s,;]))(\d+)[.):]\s+")
_FEWEST_ARROWS = 4
"""With fewer, most orders break one at most."""
_REVERSED = re.compile("revers|backwards|last to first|right to left", re.IGNORECASE)
_BACKWARDS = re.compile(r"←|<-|(?<![-=])>")


@dataclass(frozen=True, kw_only=True)
class OrderKind(OverNodes[tuple[str, ...]]):
    name = "order"

    def hint(self) -> str:
        return "all the names, from first to last, with commas between them"

    def read_bare(self, text: str) -> Reading[tuple[str, ...]]:
        text = normalise(_unnumbered(text))
        if _BACKWARDS.search(text):
            raise Unreadable(
                "It is unclear which end comes first. List the names from first to last, with commas."
            )
        try:
            order = self._names(without_full_stop(text))
        except Unreadable:
            order = self._names(strip_lead_in(re.sub("=+>|->|<", "→", text)))
        if len(order) > len(self.universe):
            raise Unreadable(
                "This has more names than there are to order. Give one order, with each name once."
            )
        return Reading(order, ", ".join(order))

    def same(self, one: Reading[tuple[str, ...]], other: Reading[tuple[str, ...]]) -> bool:
        """A few names in a remark are no second order."""
        return one.value == other.value or len(one.value) < len(other.value)

    def stands_out(self, reading: Reading[tuple[str, ...]], text: str) -> bool:
        return len(reading.value) == len(self.universe)

    def clashes(self, reading: Reading[tuple[str, ...]], remark: str) -> bool:
        return len(reading.value) < len(self.universe) or bool(_REVERSED.search(remark))

    def _names(self, text: str) -> tuple[str, ...]:
        items = split_outside(unwrap(text), re.compile(","))
        if not all(find_name(item, self.universe) for item in items):
            items = split_outside(unwrap(text), _THEN)
        if len(items) == 1 and not any("-" in name for name in self.universe):
            items = split_outside(items[0], re.compile("-"))
        if len(items) > 1 and any(item[:1] == "{" and not find_name(item, self.universe) for item in items):
            raise Unreadable("A group in braces leaves its order open. Give one order.")
        return tuple(name for item in items for name in self.node_list(item))

    def compare(self, value: tuple[str, ...], expected: Stored) -> Comparison:
        if miscounted := [name for name in expected["order"] if value.count(name) != 1]:
            return self.short(f"Every name must appear exactly once. Check {self.listed(miscounted)}.")
        if len(value) != len(expected["order"]):
            return self.short("This has a name that is not to be ordered.")
        place = {name: i for i, name in enumerate(value)}
        broken = [(earlier, later) for earlier, later in expected["before"] if place[earlier] > place[later]]
        if not broken:
            return Comparison.of(True)
        nearly = len(broken) == 1 and len(expected["before"]) >= _FEWEST_ARROWS
        return self.short(f"This order goes against the arrow {' → '.join(broken[0])}.", nearly=nearly)

    def probe(self, value: tuple[str, ...], place: dict[str, str]) -> Fraction:
        return Fraction(value.index(place["position"]))

    def typed(self, expected: Stored) -> str:
        return ", ".join(expected["order"])


def _unnumbered(text: str) -> str:
    """The text without numbers that count its items: 1. A 2. B."""
    numbers = _NUMBERING.findall(text)
    counts = len(numbers) > 1 and numbers == [str(i + 1) for i in range(len(numbers))]
    return _NUMBERING.sub(" ", text) if counts else text
