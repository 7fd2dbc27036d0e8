"""How near a number must be."""

from dataclasses import dataclass, replace
from fractions import Fraction

from grader.notation.quantities import Quantity
from grader.notation.reals import decimal_text, rounded

RELATIVE = Fraction(1, 100)
CANCELLATION = Fraction(2, 1000)
CARRIED = Fraction(1, 1000)
"""How far working to four figures can move a result."""
NOISE = Fraction(1, 10**12)


@dataclass(frozen=True)
class Tolerance:
    absolute: Fraction | None = None
    """Replaces the default of 1%."""
    cancels: bool = False
    exact: bool = False
    strict: bool = False
    """Whether 1% stops short of another whole number, as in 480 for 479, and of 1 for 0.995."""

    def allowance(self, expected: Fraction) -> Fraction:
        if self.exact:
            # Python prints three times 0.2 as 0.6000000000000001.
            return Fraction(0) if expected.denominator == 1 else abs(expected) * NOISE
        if self.absolute is not None:
            allowed = self.absolute
        else:
            allowed = abs(expected) * RELATIVE if expected else NOISE
            if self._is_whole(expected):
                to_three_figures = abs(Fraction(rounded(expected, 3)) - expected)
                allowed = min(allowed, max(Fraction(1, 2), abs(expected) * CARRIED, to_three_figures))
        return max(allowed, CANCELLATION) if self.cancels else allowed

    def _is_far(self, value: Fraction, expected: Fraction) -> bool:
        """Whether they are well beyond the usual allowances. It is quick, since it makes no fraction."""
        (a, b), (c, d) = value.as_integer_ratio(), expected.as_integer_ratio()
        gap = abs(a * d - c * b)
        if self.absolute is not None or ((self.cancels or not c) and gap * 100 <= b * d):
            return False
        return gap * 50 > abs(a * d) + abs(c * b)

    def accepts(self, value: Fraction, expected: Fraction) -> bool:
        if value.as_integer_ratio() == expected.as_integer_ratio():
            return True
        if self._is_far(value, expected) or abs(value - expected) > self.allowance(expected):
            return False
        if value != expected and value.denominator == 1 and self._is_whole(expected):
            return value == rounded(expected, max(3, len(str(abs(value)).rstrip("0"))))
        return value < 1 or not self._is_short_of_one(expected)

    def intervals(self, expected: Fraction) -> list[tuple[Fraction, Fraction]]:
        """What is right, as centres and distances, for a system that knows no other rule."""
        allowed = self.allowance(expected)
        if not self._is_short_of_one(expected):
            return [(expected, allowed)]
        return [(expected, (1 - expected) * Fraction(9, 10)), (expected - allowed / 2, allowed / 2)]

    def _is_whole(self, expected: Fraction) -> bool:
        return self.strict and self.absolute is None and expected.denominator == 1

    def _is_short_of_one(self, expected: Fraction) -> bool:
        is_near = self.strict and expected < 1 <= expected * (1 + RELATIVE)
        return is_near and self.absolute is None and not self.cancels and rounded(expected, 3) < 1

    def agree(self, one: Quantity, other: Quantity) -> bool:
        """Whether two steps of working are the same number, but for rounding."""
        usual = self if self.exact else Tolerance()
        pairs = ((one.value, other.value), (other.value, one.value))
        return any(rule.accepts(*pair) for rule in (self, usual) for pair in pairs)

    def over_rounded(self, given: Quantity, expected: Fraction) -> bool:
        """Whether a refused number is the right one with too few digits."""
        if given.step is None or not given.value or (self.exact and given.step >= 1):
            return False
        if self._is_whole(expected) and abs(expected) < 1000:
            return False  # there was nothing to round
        step = given.step
        while step >= 1 and given.value % (10 * step) == 0:  # the last zero of 140 may be rounding
            step *= 10
        return abs(given.value - expected) <= step / 2

    def confusable(self, other: Fraction, expected: Fraction) -> bool:
        """Whether `other` might be accepted once it is rounded, either way, to three figures."""
        if (is_equal := other == expected) or self._is_far(other, expected):
            return is_equal
        margin = 0 if self.exact or not other else Fraction(10) ** (rounded(other, 3).adjusted() - 2) / 2
        return abs(other - expected) <= replace(self, strict=False).allowance(expected) + margin

    def model_answer(self, expected: Fraction) -> str:
        """A short decimal in full, or else four figures, or as many more as are needed."""
        if rounded(expected, 6).as_integer_ratio() == expected.as_integer_ratio():
            return decimal_text(expected)
        if not self.exact:
            for figures in range(4, 46):
                if self.accepts(Fraction(text := decimal_text(expected, figures)), expected):
                    return text
        return (
            str(expected) if expected.denominator < 10**15 or not self.exact else decimal_text(expected, 15)
        )
