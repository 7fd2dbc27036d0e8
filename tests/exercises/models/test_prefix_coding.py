from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy.stats import entropy

from tests.exercises.models.reading import floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

POSSIBLE = np.array([each for each in product(range(1, 5), repeat=5) if sum(0.5**n for n in each) <= 1])


def test_every_optimal_code_and_no_other_is_in_the_key():
    for variant in variants("prefix-coding", 25):
        p, words = floats(variant.tables[0][1][1:]), variant.tables[0][2][1:]
        assert not any(a.startswith(b) for a, b in permutations(words, 2))
        lengths, costs = np.array(list(map(len, words))), POSSIBLE @ p
        assert variant.value("length") == pytest.approx(p @ lengths)
        assert variant.value("entropy") == pytest.approx(entropy(p, base=2))
        swaps = [[{i: j, j: i}.get(k, k) for k in range(5)] for i, j in combinations(range(5), 2)]
        assert variant.value("exchange") == pytest.approx(min(lengths[swaps] @ p))
        assert variant.value("shortest") == pytest.approx(costs.min())
        part = variant.part("optimal")
        assert (
            sorted(floats([part.answer, *part.also]).tolist())
            == POSSIBLE[costs < costs.min() + 1e-9].tolist()
        )


def test_cover_and_thomass_example_has_an_optimal_length_of_2_point_3():
    variant = seen("prefix-coding", probabilities=[0.25, 0.25, 0.2, 0.15, 0.15], lengths=[1, 2, 3, 4, 4])
    assert variant.value("shortest") == 2.3
    assert variant.mark("optimal", [2, 2, 2, 3, 3]).credit == 1
    assert "not weighted" in variant.mark("length", 2.8).message


def test_lengths_that_no_prefix_code_has_are_refused():
    assert_refused("prefix-coding", {"lengths": [1, 1, 2]}, "no prefix code")


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("0, 10, 110, 111", "correct"),
        ("0,10,110,111", "correct"),
        ("1, 01, 000, 001", "correct"),
        ("[1 01 001 000]", "correct"),
        ("D = 111, C = 110, B = 10, A = 0", "correct"),
        ("A: 0\nB: 10\nC: 110\nD: 111", "correct"),
        ("1, 2, 3, 3", "correct"),
        ("00, 01, 10, 11", "incorrect"),
        ("1, 1, 1, 1", "incorrect"),
        ("0, 01, 110, 111", "unreadable"),
        ("0, 10, 110, 112", "unreadable"),
        ("0, 10, 110", "unreadable"),
        ("0, 10, 110, 111; 1, 2, 3, 3", "unreadable"),
    ],
)
def test_codewords_are_marked_on_their_lengths_or_go_to_a_person(typed, verdict):
    variant = seen("prefix-coding", probabilities=[0.6, 0.25, 0.1, 0.05], lengths=[3, 3, 2, 1])
    assert variant.mark("optimal", typed).verdict == verdict
