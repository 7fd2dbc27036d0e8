"""How near a number must be."""

from dataclasses import dataclass
from fractions import Fraction

from grader.notation.quantities import Quantity
from grader.notation.reals import decimal_text, rounded

RELATIVE = Fraction(1, 100)
CANCELLATION = Fraction(2, 1000)
NOISE = Fraction(1, 10**12)


@dataclass(frozen=True)
class Tolerance:
    absolute: Fraction | None = None
    """Replaces the default of 1%."""
    cancels: bool = False
    exact: bool = False

    def allowance(self, expected: Fraction) -> Fraction:
        if self.exact:
            # Python prints three times 0.2 as 0.6000000000000001.
            return Fraction(0) if expected.denominator == 1 else abs(expected) * NOISE
        if self.absolute is not None:
            allowed = self.absolute
        else:
            allowed = abs(expected) * RELATIVE if expected else NOISE
        return max(allowed, CANCELLATION) if self.cancels else allowed

    def accepts(self, value: Fraction, expected: Fraction) -> bool:
        return abs(value - expected) <= self.allowance(expected)

    def agree(self, one: Quantity, other: Quantity) -> bool:
        """Whether two steps of working are the same number, but for rounding."""
        usual = self if self.exact else Tolerance()
        pairs = ((one.value, other.value), (other.value, one.value))
        return any(rule.accepts(*pair) for rule in (self, usual) for pair in pairs)

    def over_rounded(self, given: Quantity, expected: Fraction) -> bool:
        """Whether a refused number is the right one with too few digits."""
        if given.step is None or not given.value or (self.exact and given.step >= 1):
            return False
        step = given.step
        while step >= 1 and given.value % (10 * step) == 0:  # the last zero of 140 may be rounding
            step *= 10
        return abs(given.value - expected) <= step / 2

    def confusable(self, other: Fraction, expected: Fraction) -> bool:
        """Whether `other` might be accepted once it is rounded, either way, to three figures."""
        margin = 0 if self.exact or not other else Fraction(10) ** (rounded(other, 3).adjusted() - 2) / 2
        return abs(other - expected) <= self.allowance(expected) + margin

    def model_answer(self, expected: Fraction) -> str:
        """A short decimal in full, or else four figures, or as many more as are needed."""
        if rounded(expected, 6) == expected:
            return decimal_text(expected)
        if not self.exact:
            for figures in range(4, 46):
                if self.accepts(Fraction(text := decimal_text(expected, figures)), expected):
                    return text
        return (
            str(expected) if expected.denominator < 10**15 or not self.exact else decimal_text(expected, 15)
        )
