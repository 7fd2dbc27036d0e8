from fractions import Fraction
from math import log2

import pytest
from scipy.stats import entropy

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, seen, variants


def test_printed_counts_give_scipys_entropy_and_rounded_working_is_right():
    sizes, zeros = set(), 0
    for variant in variants("entropy", 60):
        counts = [int(cell) for cell in variant.tables[0][1][1:]]
        assert variant.exact("distribution") == [Fraction(count, sum(counts)) for count in counts]
        assert variant.value("entropy") == pytest.approx(entropy(counts, base=2), rel=1e-12)
        shares = [figures(count / sum(counts), 4) for count in counts if count]
        by_hand = -sum(figures(p * figures(log2(p), 4), 4) for p in shares)
        assert variant.mark("entropy", figures(by_hand, 3)).verdict == "correct"
        sizes.add(len(shares))
        zeros += 0 in counts
    assert sizes == {3}
    assert zeros > 5


def test_nine_against_five_is_the_textbooks_0_940_bits():
    assert seen("entropy", counts=[9, 5]).value("entropy") == pytest.approx(0.940, abs=5e-4)


def test_pinned_probabilities_give_an_exact_answer():
    assert seen("entropy", probabilities=["0.5", "1/4", 0.25, 0]).part("entropy").answer == "3/2"


def test_a_certain_outcome_has_no_entropy_and_no_mistake_shares_that_answer():
    part = seen("entropy", counts=[7, 0]).part("entropy")
    assert (part.answer, part.mistakes) == ("0", ())


def test_nats_are_recognised():
    assert "natural logarithm" in seen("entropy", counts=[9, 5]).mark("entropy", "0.652").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"probabilities": [0.5, 0.4]}, "sum to 0.9, not 1"),
        ({"probabilities": [1.5, -0.5]}, "negative"),
        ({"counts": [0, 0]}, "all zero"),
        ({"counts": [3, -1]}, "greater than or equal to 0"),
        ({"counts": [1, 2], "probabilities": [0.5, 0.5]}, "only one of"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("entropy", options, reason)
