import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tests.exercises.models.reading import after
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants


def parameters(channels, layers):
    total = 0
    for window, _, filters in layers:
        if filters:
            total, channels = total + np.empty((filters, channels, *window)).size + filters, filters
    return total


def test_the_printed_stack_agrees_with_sliding_its_windows():
    for variant in variants("cnn-parameters", 15):
        *sides, channels = map(int, after(variant, "of shape $"))
        rows = variant.tables[0][1:]
        layers = [(list(map(int, numbers(row[2]))), int(row[3]), int(row[4] or 0)) for row in rows]
        furthest = np.indices(sides) + 1
        for window, stride, _ in layers:
            furthest = sliding_window_view(furthest, window, (1, 2))[:, ::stride, ::stride].max(axis=(3, 4))
        assert variant.value("parameters") == parameters(channels, layers[:1])
        assert variant.exact("output") == [*furthest.shape[1:], layers[-1][2]]
        assert variant.exact("field") == list(furthest[:, 0, 0])
        doubled = [(*layers[0][:2], 2 * layers[0][2]), *layers[1:]]
        assert variant.value("added") == parameters(channels, doubled) - parameters(channels, layers)


def test_the_first_layer_of_lenet_5_has_156_parameters():
    variant = seen("cnn-parameters", channels=1, kernel=[5, 5], filters=6)
    assert variant.value("parameters") == 156
    assert "biases" in variant.mark("parameters", 150).message
    assert_refused("cnn-parameters", {"input": 4}, "too small")
