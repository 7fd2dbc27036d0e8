import pytest
from sklearn.neighbors import KNeighborsRegressor

from solutions.neighbours import knn_regress
from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

LINE = {"points": [[1], [2], [4], [9]], "targets": [10, 20, 60, 70], "query": [0], "k": 2}


def test_the_printed_table_gives_scikit_learns_neighbours_and_prediction():
    metrics = set()
    for variant in variants("knn-regression", 30):
        rows, query = floats(variant.tables[0][1:]), [after(variant, "the query is $")]
        metrics.add(metric := "manhattan" if "Manhattan" in variant.question else "euclidean")
        model = KNeighborsRegressor(3, metric=metric).fit(rows[:, 1:-1], rows[:, -1])
        assert variant.exact("neighbours") == sorted(map(str, model.kneighbors(query)[1][0] + 1))
        assert variant.value("prediction") == pytest.approx(model.predict(query)[0])
    assert len(metrics) == 2


def test_the_mean_of_all_is_recognised_and_own_neighbours_are_followed():
    variant = seen("knn-regression", **LINE)
    assert variant.exact("prediction") == knn_regress(**LINE) == 15
    assert "all the rows" in variant.mark("prediction", 40).message
    assert followed(variant, "neighbours", "1, 3", distances=[1, 40, 16, 81])
    assert followed(variant, "prediction", 35, neighbours="1, 3")


@pytest.mark.parametrize(
    ("neighbours", "prediction"), [("3", 30), ("3", 60), ("1, 2, 3", 45), ("1, 3, 4", 35)]
)
def test_nothing_follows_from_the_wrong_number_of_neighbours(neighbours, prediction):
    variant = seen("knn-regression", **LINE | {"targets": [10, 20, 60, 0]})
    assert not followed(variant, "prediction", prediction, neighbours=neighbours)


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"query": [3], "k": 1}, "tied"), ({"k": 5}, "only 4"), ({"targets": [1, 2]}, "differs")],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("knn-regression", LINE | options, reason)


def test_a_tie_among_ones_own_distances_may_be_broken_either_way():
    variant = seen("knn-regression", **LINE)
    for neighbours in ("1, 3", "1, 4"):
        assert followed(variant, "neighbours", neighbours, distances=[1, 40, 16, 16])


def test_the_storys_unit_is_read_and_another_goes_to_review():
    variant = next(each for each in variants("knn-regression", 30) if "minutes" in each.question)
    answer = variant.exact("prediction")
    verdicts = [variant.mark("prediction", f"{answer} {unit}").verdict for unit in ("min", "hours")]
    assert verdicts == ["correct", "unreadable"]
