import pytest

from tests.exercises.support import seen


@pytest.mark.parametrize(
    ("name", "options", "printed"),
    [
        ("boolean-tree", {"size": 5}, "E"),
        ("id3", {"features": 4, "examples": 11}, "| 11 |"),
        ("knn-classification", {"labels": list("uvwuv"), "metric": "manhattan"}, "| w |"),
        ("knn-classification", {"points": [[1.5, 2], [4, 7], [0, 9], [8, 1]]}, "1.5"),
        ("knn-regression", {"query": [70]}, "70"),
        ("k-means", {"centres": [[1, 1, 1], [20, 20, 20]]}, "x_3"),
        ("k-means", {"centres": [[0], [4]]}, "x_1"),
        ("stratified-sampling", {"shares": ["1/3", "1/2", "1/6"]}, r"50\%"),
        ("stratified-sampling", {"counts": [15, 25]}, r"60\%"),
        ("sigmoid", {"x": 90}, "x = 90"),
        ("early-stopping", {"training": [9, 5, 3, 2, 1.9, 1.9, 1.85, 1.85]}, "1.85"),
        ("early-stopping", {"validation": [9, 5, 3, 4, 5, 6.5]}, "6.5"),
        ("confusion-matrix", {"predicted": [1, 1, 0, 0, 1]}, "5 test examples"),
        ("regression-loss", {"weights": [1, 2, 3, 0.25]}, "x_3"),
        ("least-squares", {"query": 2.5}, "x = 2.5"),
        ("gradient", {"point": [0, 0.5]}, "0.5"),
        ("gradient-descent", {"steps": 1, "rate": 0.01}, "0.01"),
        ("naive-bayes", {"prior": [0.2, 0.3, 0.5]}, "c_{2}"),
        ("sigmoid", {"bias": 0, "weight": 1}, r"\sigma(x)"),
        ("logistic-regression", {"labels": [1, 1, 0, 0]}, "| 4 |"),
        ("conditional-likelihood", {"data": [[0, 1], [1, 1]]}, "2 independent"),
    ],
)
def test_what_is_not_pinned_is_drawn_to_fit(name, options, printed):
    assert printed in seen(name, **options).question
