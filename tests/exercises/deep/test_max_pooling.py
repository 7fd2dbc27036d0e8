import pytest
from numpy.lib.stride_tricks import sliding_window_view

from tests.exercises.reading_back import assert_refused, matrices
from tests.exercises.support import numbers, seen, variants


@pytest.mark.parametrize("options", [{}, {"window": [3, 2], "stride": [1, 3]}])
def test_numpys_windows_over_the_printed_matrix_give_the_answers(options):
    for variant in variants("max-pooling", 15 if options else 80, **options):
        [image] = matrices(variant.question)
        rows, columns, *strides = map(int, numbers(variant.question.split("Its input")[0]))
        windows = sliding_window_view(image, (rows, columns))[:: strides[0], :: strides[-1]]
        assert variant.exact("shape") == list(windows.shape[:2])
        assert variant.value("pooled") == windows.max(axis=(2, 3)).tolist()


def test_a_mean_and_a_wrong_stride_are_recognised():
    variant = seen("max-pooling", image=[[1, 3, 2, 4], [5, 7, 6, 8]], window=2)
    assert "mean" in variant.mark("pooled", "[[4, 5]]").message
    assert "stride" in variant.mark("pooled", "[[7, 7, 8]]").message


def test_a_window_larger_than_the_input_is_refused():
    assert_refused("max-pooling", {"image": [[1, 2]], "window": 2}, "larger than its input")


def test_another_stride_costs_the_shape_and_not_the_entries_too():
    variant = seen("max-pooling", image=[[1, 3, 2, 4], [5, 7, 6, 8]], window=2)
    assert variant.mark("pooled", "[[7, 7, 8]]", shape="(1, 3)").credit == 1
    assert variant.mark("pooled", "[[7, 7, 8]]", shape="(1, 2)").credit < 1


def test_an_overhanging_window_costs_the_shape_and_not_the_entries_too():
    variant = seen("max-pooling", image=[[1, 3, 2, 4, -2], [5, 7, 6, 8, -1]], window=2)
    assert variant.mark("pooled", "[[7, 8, -1]]", shape="(1, 3)").credit == 1
    assert variant.mark("pooled", "[[7, 8, -1]]", shape="(1, 2)").credit == 0
