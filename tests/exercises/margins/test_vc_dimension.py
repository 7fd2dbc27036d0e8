import re
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest

from exercises.vetting.guessing import best_fixed_answer
from tests.exercises.models.reading import floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import variants


def givable(points, rectangles):
    """The positive points of every rectangle on the grid, or of half-planes in very many directions."""
    names, x = np.array(list(points)), np.array(list(points.values()))
    if rectangles:
        spans = list(combinations_with_replacement(range(8), 2))
        boxes = (np.transpose(box) for box in product(spans, spans))
        return {frozenset(names[((low <= x) & (x <= high)).all(axis=1)]) for low, high in boxes}
    orders = (names[np.argsort(x @ [np.cos(a), np.sin(a)])] for a in np.arange(0.001, 6.3, 0.01))
    return {frozenset(order[:count]) for order in orders for count in range(len(names) + 1)}


def test_the_printed_points_agree_with_trying_every_hypothesis():
    for variant in variants("vc-dimension", 10):
        (_, *names), *rows = variant.tables[0]
        points = dict(zip(names, floats([row[1:] for row in rows]).T, strict=True))
        possible = givable(points, "rectangle" in variant.question)
        group = set(re.findall("[P-U]", re.search(r"shatter \$(.*?)\$", variant.question)[1]))
        shattered = len({each & group for each in possible}) == 2 ** len(group)
        assert variant.exact("shattered") == shattered
        assert ("at least" if shattered else "None") in variant.exact("conclusion")
        assert variant.value("pairs") == sum(len(each) == 2 for each in possible)
        for positives in (*combinations(names, 2), *combinations(names, 3)):
            assert variant.mark("labelling", ", ".join(positives)).credit == (set(positives) not in possible)


def test_points_with_no_impossible_labelling_are_refused():
    diamond = [[0, 1], [1, 0], [2, 1], [1, 2]]
    assert_refused("vc-dimension", {"points": diamond, "family": "rectangles"}, "every labelling")


def test_a_guess_that_is_one_point_out_counts_for_as_little_as_it_earns():
    sheets = list(variants("vc-dimension", 6))
    guess, score = best_fixed_answer([sheet.part("labelling") for sheet in sheets])
    assert score == pytest.approx(sum(sheet.mark("labelling", guess).credit for sheet in sheets) / 6)
