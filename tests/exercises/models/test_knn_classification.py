from fractions import Fraction

import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from solutions.neighbours import knn_classify
from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

COURSE = {
    "points": [[182, 87, 11.3], [189, 92, 12.3], [178, 79, 10.6], [183, 90, 12.7]],
    "labels": ["No", "Yes", "Yes", "No"],
    "query": [185, 91, 13.0],
}


def test_the_printed_table_gives_scikit_learns_neighbours_and_votes():
    for variant in variants("knn-classification", 25):
        rows, query = variant.tables[0][1:], [after(variant, "The query is $")]
        points, labels = floats([row[1:-1] for row in rows]), [row[-1] for row in rows]
        for metric, scipys in (("euclidean", "sqeuclidean"), ("manhattan", "cityblock")):
            model = KNeighborsClassifier(3, metric=metric).fit(points, labels)
            assert variant.value(f"{metric}_distances") == list(cdist(query, points, scipys)[0])
            assert variant.exact(f"{metric}_neighbours") == sorted(
                map(str, model.kneighbors(query)[1][0] + 1)
            )
            assert variant.exact(f"{metric}_vote") == model.predict(query)[0]
        assert variant.exact("nearest_class") == labels[cdist(query, points).argmin()]
        assert knn_classify(points.astype(int), labels, query[0].astype(int), 3) == variant.exact(
            "euclidean_vote"
        )


def test_the_courses_example_says_no_for_one_neighbour_and_for_three():
    variant = seen("knn-classification", **COURSE)
    assert variant.exact("euclidean_distances") == list(map(Fraction, ["27.89", "17.49", "198.76", "5.09"]))
    assert (variant.exact("nearest_class"), variant.exact("euclidean_vote")) == ("No", "No")
    assert seen("knn-classification", **COURSE, k=1).exact("euclidean_vote") == "No"


def test_neighbours_and_votes_follow_from_the_students_own_distances():
    variant, own = seen("knn-classification", **COURSE), [27.89, 17.49, 1.98, 5.09]
    assert followed(variant, "euclidean_neighbours", "2, 3, 4", euclidean_distances=own)
    assert followed(variant, "euclidean_vote", "yes", euclidean_neighbours="2, 3, 4")
    assert followed(variant, "nearest_class", "yes", euclidean_distances=own)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (COURSE | {"k": 2}, "vote is tied"),
        (COURSE | {"k": 5}, "only 4 examples"),
        (COURSE | {"query": [1, 2]}, "3 in points, 2 in query"),
        (COURSE | {"labels": ["a", "b"]}, "4 in points, 2 in labels"),
        ({"points": [[0], [2], [9]], "query": [1]}, "neighbours is tied"),
        ({"points": [[0], [2, 1], [9]]}, "differ in length"),
        ({"k": 6}, "every example votes"),
        ({"labels": ["a", "a", "a"]}, "two classes"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("knn-classification", options, reason)


def test_the_two_metrics_pick_different_neighbours():
    drawn = variants("knn-classification", 10)
    assert all(v.exact("euclidean_neighbours") != v.exact("manhattan_neighbours") for v in drawn)
