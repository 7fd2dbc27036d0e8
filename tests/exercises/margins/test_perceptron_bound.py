import numpy as np
import pytest

from tests.exercises.models.reading import after, floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def bound(x, y, u):
    return max(np.linalg.norm(x, axis=1)) ** 2 * (u @ u) / min(y * (x @ u)) ** 2


def test_the_printed_examples_give_a_bound_that_a_real_perceptron_keeps():
    for variant in variants("perceptron-bound", 12):
        (_, *names), *rows = variant.tables[0]
        *columns, y = floats([row[1:] for row in rows])
        x, u = np.transpose(columns), after(variant, "where $u = ")
        assert variant.value("radius") == pytest.approx(max(np.linalg.norm(x, axis=1)))
        assert variant.value("margin") == pytest.approx(min(y * (x @ u)) / np.linalg.norm(u))
        assert variant.value("bound") == pytest.approx(bound(x, y, u))
        without = np.array([bound(np.delete(x, i, 0), np.delete(y, i), u) for i in range(len(y))])
        assert set(variant.exact("decisive")) == set(np.array(names)[without < bound(x, y, u)])
        w, mistakes = np.zeros(2), 0
        while (wrong := np.flatnonzero(y * (x @ w) <= 0)).size:
            w, mistakes = w + y[wrong[0]] * x[wrong[0]], mistakes + 1
        assert mistakes <= variant.value("bound")


def test_an_unsquared_ratio_is_named_and_a_line_that_does_not_separate_is_refused():
    examples = [[3, 4, 1], [0, -2, -1]]
    variant = seen("perceptron-bound", examples=examples, separator=[0, 1])
    assert "not squared" in variant.mark("bound", 2.5).message
    assert_refused("perceptron-bound", {"examples": examples, "separator": [1, 0]}, "not positive")
