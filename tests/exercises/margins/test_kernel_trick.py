import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel

from tests.exercises.models.reading import after, floats
from tests.exercises.support import numbers, seen, variants


def test_the_printed_classifier_agrees_with_scikit_learns_kernel():
    for variant in variants("kernel-trick", 15):
        rows = floats([numbers(" ".join(row[1:])) for row in variant.tables[0][1:]])
        x, signed = rows[:, :2], rows[:, 2] * rows[:, 3]
        query, offset = after(variant, "$q = "), after(variant, r"\cdot z + ")[0]
        kernels = polynomial_kernel([query, [0, 0], [1, 0], [0, 1], [1, 1]], x, 2, 1, offset)
        score, neither, first, second, both = kernels @ signed + after(variant, "$b = ")[0]
        assert variant.value("kernels") == list(kernels[0])
        assert variant.value("score") == pytest.approx(score)
        assert variant.value("coefficient") == pytest.approx(both - first - second + neither)

        def terms(a, b):
            return np.array([a * a, b * b, a * b, a, b, 1])

        constants = variant.value("features") / terms(*query)
        assert min(constants) > 0
        assert [constants * terms(*row) @ variant.value("features") for row in x] == pytest.approx(kernels[0])


def test_the_textbook_machine_for_exclusive_or():
    corners = [[-1, -1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]]
    variant = seen("kernel-trick", examples=corners, alphas=["1/8"] * 4, bias=0, offset=1, query=[2, 3])
    assert (variant.value("score"), variant.value("coefficient")) == (-6, -1)
    assert "labels" in variant.mark("score", 7).message


def test_a_kernel_with_no_constant_has_no_linear_features():
    assert seen("kernel-trick", offset=0, query=[1, 2]).value("features") == pytest.approx(
        [1, 4, 8**0.5, 0, 0, 0]
    )
