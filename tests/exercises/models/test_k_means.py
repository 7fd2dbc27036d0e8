import numpy as np
import pytest
from scipy.cluster.vq import kmeans2

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, rounded, seen, variants


@pytest.mark.parametrize("k", [2, 3])
def test_the_printed_points_give_scipys_step_and_rounded_working_is_right(k):
    for variant in variants("k-means", 25, k=k):
        points = floats([row[1:] for row in variant.tables[0][1:]]).T
        start = np.array([after(variant, f"${name} = ") for name in "ABC"[:k]])
        centres, clusters = kmeans2(points, start, iter=1, minit="matrix")
        assert variant.exact("cluster_a") == [str(i + 1) for i in np.flatnonzero(clusters == 0)]
        assert np.allclose(variant.value("centres"), centres)
        assert variant.value("cost") == pytest.approx(((points - centres[clusters]) ** 2).sum())
        by_hand = ((points - rounded(centres, 4)[clusters]) ** 2).sum()
        assert variant.mark("cost", figures(by_hand, 3)).verdict == "correct"


@pytest.mark.parametrize(
    ("centres", "reason"),
    [
        ([[0], [4]], "point 2 is equally near"),
        ([[3], [3]], "centres are the same"),
        ([[0], [99]], "nearest to centre B"),
        ([[0, 0], [1, 1]], "differs"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(centres, reason):
    assert_refused("k-means", {"points": [[1], [2], [5]], "centres": centres}, reason)


def test_centres_and_cost_follow_from_the_students_own_clusters():
    variant = seen("k-means", points=[[1], [2], [6], [9], [13]], centres=[[0], [10]])
    assert followed(variant, "centres", [[3], [11]], cluster_a="1, 2, 3")
    assert followed(variant, "cost", 22, cluster_a="1, 2, 3", centres=[[3], [11]])
    assert followed(variant, "cost", 26, cluster_a="1, 2", centres=[[2], [9]])
    assert not followed(variant, "centres", [[0], [6.2]], cluster_a="{}")
    assert not followed(variant, "centres", [[6.2], [0]], cluster_a="1, 2, 3, 4, 5")


@pytest.mark.parametrize("cluster", ["1, 2", "1, 2, 3, 4"])
def test_one_misplaced_point_earns_half(cluster):
    variant = seen("k-means", points=[[1], [2], [4], [6], [9], [13]], centres=[[0], [10]])
    assert variant.mark("cluster_a", cluster).credit == 0.5


def test_a_misplaced_point_that_manhattan_distance_would_explain_earns_as_much():
    variant = seen("k-means", points=[[3, 3], [0, 1], [1, 0], [9, 3]], centres=[[0, 0], [8, 3]])
    outcome = variant.mark("cluster_a", "2, 3")
    assert (outcome.credit, outcome.message[:9]) == (0.5, "Manhattan")
