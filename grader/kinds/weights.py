"""Weights and a bias for a threshold unit. Any that give every row its output are right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from grader.errors import Unreadable
from grader.kinds.base import Comparison, Entry, Kind, Reading, Stored
from grader.kinds.number import NumberKind
from grader.kinds.vector import VectorKind
from grader.notation import hurried, normalise, quoted, unwrap
from grader.notation.reals import decimal_text
from grader.notation.statements import is_label, without_full_stop
from grader.notation.stored import stored_number

Numbers: TypeAlias = tuple[Fraction, ...]

_NAME = r"(?:w_?[({]?\d+[)}]?|weights|w|bias|b)"
_NAMING = re.compile(
    rf"(?<![\w^])(?P<names>[(\[]{_NAME}(?:, *{_NAME}){{1,20}}[)\]]|{_NAME}(?:, *{_NAME}){{0,20}}) *[=:] *",
    re.IGNORECASE,
)
_JOINING = re.compile(r"(?:[,;\s]|\b(?:and|with)\b)*")
_EXAMPLE = re.compile(r"^(?:e\.g\.|for example|for instance)[,:]? *", re.IGNORECASE)
_FEWEST_ROWS = 8
"""With fewer, most weights miss one at most."""
_ALIASES = {"weights": "w", "bias": "b", "w0": "b"}


@dataclass(frozen=True, kw_only=True)
class WeightsKind(Kind[Numbers]):
    """Stored as {"rows": inputs, "outputs": 0s and 1s, "at_zero": 0 or 1, "example": weights that work}."""

    name = "weights"

    inputs: int

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (*(f"w{i + 1}" for i in range(self.inputs)), "b")

    def hint(self) -> str:
        return VectorKind(entries=self.names).hint()

    def entry(self) -> Entry:
        return Entry(columns=self.names)

    def read_bare(self, text: str) -> Reading[Numbers]:
        text = unwrap(_EXAMPLE.sub("", without_full_stop(normalise(text))))
        lead, *named = _NAMING.split(text)
        if named[2:] or (named and self._meant(named[0]) != list(self.names[:-1])):
            if lead and not is_label(lead.rstrip(" :,")):
                raise Unreadable(f"{quoted(lead)} has no name. Name every number, or none.")
            numbers = self._by_name(named[::2], named[1::2])
        else:
            numbers = _numbers(text)
        if len(numbers) != len(self.names):
            raise Unreadable(f"This has {len(numbers)} numbers. Give {self.hint()}.")
        shown = ", ".join(f"{name} = {decimal_text(n)}" for name, n in zip(self.names, numbers, strict=True))
        return Reading(numbers, shown)

    def in_full(self, text: str) -> str:
        return hurried.entries(text, (), 0)

    def _meant(self, names: str) -> list[str]:
        keys = (re.sub(r"[\W_]", "", name.lower()) for name in names.split(","))
        meant = (_ALIASES.get(key, key) for key in keys)
        return [each for name in meant for each in (self.names[:-1] if name == "w" else [name])]

    def _by_name(self, labels: Sequence[str], texts: Sequence[str]) -> Numbers:
        given: list[tuple[str, Fraction]] = []
        waiting: list[str] = []
        for label, text in zip(labels, texts, strict=True):
            waiting.append(label)
            if _JOINING.fullmatch(text):  # w1 = w2 = 1
                continue
            text = re.sub(r"\b(?:and|with)$", "", text.strip()).rstrip(",; \n")
            numbers = _numbers(text) if self._meant(label)[1:] else (NumberKind().read(text).value.value,)
            for names in map(self._meant, waiting):
                if len(names) != len(numbers):
                    raise Unreadable(f"The names and numbers do not pair up. Give {self.hint()}.")
                given += zip(names, numbers, strict=True)
            waiting = []
        if waiting or sorted(name for name, _ in given) != sorted(self.names):
            raise Unreadable(f"Give each of {', '.join(self.names)} exactly once.")
        return tuple(dict(given)[name] for name in self.names)

    def compare(self, value: Numbers, expected: Stored) -> Comparison:
        *weights, bias = value
        rows, outputs = expected["rows"], []
        for row in rows:
            total = bias + sum(w * stored_number(x) for w, x in zip(weights, row, strict=True))
            outputs.append(total > 0 if total else expected["at_zero"])
        wrong = [row for row, a, b in zip(rows, outputs, expected["outputs"], strict=True) if a != b]
        if not wrong:
            return Comparison.of(True)
        return self.short(
            f"These weights get {len(wrong)} of the {len(rows)} rows wrong. "
            f"Try them on the input ({', '.join(map(str, wrong[0]))}).",
            nearly=len(wrong) == 1 and len(rows) >= _FEWEST_ROWS and len(set(outputs)) > 1,
        )

    def typed(self, expected: Stored) -> str:
        return VectorKind(exact=True).typed(expected["example"])


def _numbers(text: str) -> Numbers:
    vector = VectorKind()
    table = vector.read(text).value
    if len(table) > 1 or (numbers := vector.numbers(table)) is None:
        raise Unreadable("Give every weight and the bias, in a single list.")
    return tuple(numbers)
