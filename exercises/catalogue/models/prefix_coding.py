from itertools import combinations
from typing import Annotated

from pydantic import Field
from sympy import E, Rational

from exercises import kit
from exercises.kit import Draw, Mistake, Number, Steps, Vector, exercise, given, size
from solutions import coding, information
from solutions.linear import dot

UNWEIGHTED = "The lengths are not weighted. Multiply each by its symbol's probability."


@exercise("prefix-coding", topic="Information theory", title="Prefix codes and entropy")
class PrefixCoding:
    """A prefix code's expected length against the entropy, how to mend it, and any optimal code."""

    probabilities: kit.Shares = given("The probability of each symbol.", shape="symbols")
    lengths: list[Annotated[int, Field(ge=1, le=10)]] = given(
        "The length of each codeword in the code that is shown.", shape="symbols"
    )
    symbols: int = size("The number of symbols, where they are drawn.", 5, (4, 7), pinned=(3, 7))

    def draw(self, rng: Draw) -> None:
        self.probabilities = rng.distribution(self.symbols, parts=50)
        self.lengths = rng.shuffled(rng.choice(coding.full_trees(self.symbols)))
        if not all(self.probabilities):
            raise kit.Refused("a symbol of probability 0 needs no codeword, so leave it out")
        coding.codewords(self.lengths)
        p = self.probabilities
        spare = dot(p, self.lengths) - dot(p, coding.huffman(p)[0])
        kit.prefer(
            spare > max(self._savings().values()) > Rational(1, 10), "one exchange does nothing, or all"
        )

    @property
    def names(self) -> list[str]:
        return list("ABCDEFG"[: len(self.lengths)])

    @property
    def words(self) -> list[str]:
        return coding.codewords(self.lengths)

    def _savings(self) -> dict[tuple[str, str], Rational]:
        pairs = combinations(zip(self.names, self.probabilities, self.lengths, strict=True), 2)
        return {(a, b): (p - q) * (m - n) for (a, p, m), (b, q, n) in pairs}

    def solve(self) -> Steps:
        p, n = self.probabilities, len(self.lengths)
        (best, merges), (pair, saving) = coding.huffman(p), max(self._savings().items(), key=lambda x: x[1])
        yield {"merges": merges, "pair": pair, "saving": saving, "best_words": coding.codewords(best)}
        yield Number("length", dot(p, self.lengths), unit="bits", within=(1, None))
        yield Mistake(Rational(sum(self.lengths), n), UNWEIGHTED)
        yield Mistake(sum(self.lengths), UNWEIGHTED)

        yield Number("entropy", information.entropy(p), unit="bits", log_base=2, alone=True)
        yield Mistake(information.entropy(p, E), "This uses natural logarithms, not base 2.", credit="1/2")
        yield Mistake(information.entropy(p, 10), "This uses log base 10, not base 2.", credit="1/2")

        why = "For each pair, weigh the difference in probability against the difference in length."
        yield Number(
            "exchange", lambda length: length - max(saving, 0), unit="bits", within=(1, None), why=why
        )
        yield Mistake(saving, "This is the saving. Give the expected length that is left.", credit="1/2")

        others = [each for each in coding.optimal_lengths(p) if each != best]
        why = "Merge the two least likely, again and again. A merged pair competes with its total."
        yield Vector(
            "optimal",
            best,
            also=others,
            marks=2,
            entries=self.names,
            exact=True,
            codewords=True,
            alone=True,
            why=why,
        )
        ideal = [(int((1 / chance).ceiling()) - 1).bit_length() for chance in p]
        yield Mistake(ideal, "Rounding up −log p gives a prefix code, but not the best.", sometimes=True)
        yield Mistake([(n - 1).bit_length()] * n, "Likelier symbols can have shorter words.", sometimes=True)

        least = (dot(p, best), None)
        yield Number("shortest", lambda optimal: dot(p, optimal), unit="bits", within=least, exam=True)
        yield Mistake(lambda optimal: sum(optimal) / n, UNWEIGHTED)
        unreached = "This is the entropy. Codewords have whole lengths, so they may not reach it."
        yield Mistake(information.entropy(p), unreached)
