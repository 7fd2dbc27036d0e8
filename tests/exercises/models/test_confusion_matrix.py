import pytest
from sklearn import metrics

from tests.exercises.models.reading import followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_labels_give_scikit_learns_matrix_and_scores():
    for variant in variants("confusion-matrix", 50):
        actual, predicted = (list(map(int, row[1:])) for row in variant.tables[0][1:])
        assert variant.exact("matrix") == metrics.confusion_matrix(actual, predicted, labels=[1, 0]).tolist()
        assert variant.value("error") == pytest.approx(metrics.zero_one_loss(actual, predicted))
        for name in ("accuracy", "precision", "recall"):
            assert variant.value(name) == pytest.approx(getattr(metrics, f"{name}_score")(actual, predicted))


def test_swapped_errors_are_named_and_then_followed_through():
    variant, swapped = seen("confusion-matrix", matrix=[[6, 2], [4, 18]]), "6 4; 2 18"
    assert sum(len(table[1]) - 1 for table in variant.tables) == 30
    assert "swapped" in variant.mark("matrix", swapped).message
    assert variant.mark("matrix", "TP = 6, FP = 4, FN = 2, TN = 18").verdict == "correct"
    assert followed(variant, "precision", 0.75, matrix=swapped)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"actual": [1, 0], "predicted": [0, 0]}, "precision is undefined"),
        ({"matrix": [[0, 0], [2, 3]]}, "recall is undefined"),
        ({"actual": [1, 0], "predicted": [1, 0, 1]}, "differs"),
        ({"actual": [1, 0], "matrix": [[1, 1], [1, 1]]}, "either"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("confusion-matrix", options, reason)
