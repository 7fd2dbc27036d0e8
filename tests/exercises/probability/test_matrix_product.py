import pytest

from tests.exercises.reading_back import assert_refused, matrices
from tests.exercises.support import seen, variants


@pytest.mark.parametrize(
    "options", [{}, {"size": 3}, {"a": [[1, 2, 3], [4, 5, 6]]}, {"b": [[1], [2], [3]]}, {"c": [[1, 2]]}]
)
def test_the_printed_matrices_have_numpys_products(options):
    for variant in variants("matrix-product", 10 if options else 60, **options):
        a, b, c = matrices(variant.question)
        assert variant.value("product") == (a @ b).tolist()
        assert variant.value("transposed") == c.T.tolist()
        assert variant.value("transposed_product") == (c.T @ a).tolist()


def test_an_element_wise_product_is_recognised():
    variant = seen("matrix-product", a=[[1, 2], [3, 4]], b=[[5, 6], [7, 8]])
    assert "element-wise" in variant.mark("product", "[[5, 12], [21, 32]]").message


def test_an_element_wise_product_earns_nothing_for_entries_that_match():
    variant = seen("matrix-product", a=[[1, 0], [3, 4]], b=[[5, 6], [7, 8]])
    assert variant.mark("product", "[[5, 0], [21, 32]]").credit == 0
    assert variant.mark("product", "[[5, 6], [43, 51]]").credit > 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"a": [[1, 2]], "b": [[1, 2]]}, "cannot multiply"), ({"a": [[1, 2], [3]]}, "differ in length")],
)
def test_shapes_that_do_not_fit_are_refused(options, reason):
    assert_refused("matrix-product", options, reason)
