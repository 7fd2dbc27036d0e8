import numpy as np
import pytest
from scipy.cluster.vq import kmeans2

from tests.exercises.models.reading import after, floats
from tests.exercises.support import figures, seen, variants
from workings import WorkingsError


@pytest.mark.parametrize("k", [2, 3])
def test_the_printed_points_give_scipys_step_and_rounded_working_is_right(k):
    for variant in variants("k-means", 25, k=k):
        points = floats([row[1:] for row in variant.tables[0][1:]]).T
        start = np.array([after(variant, f"${name} = ") for name in "ABC"[:k]])
        centres, clusters = kmeans2(points, start, iter=1, minit="matrix")
        assert variant.exact("cluster_a") == [str(i + 1) for i in np.flatnonzero(clusters == 0)]
        assert np.allclose(variant.value("centres"), centres)
        assert variant.value("cost") == pytest.approx(((points - centres[clusters]) ** 2).sum())
        by_hand = ((points - np.vectorize(figures)(centres, 4)[clusters]) ** 2).sum()
        assert variant.mark("cost", figures(by_hand, 3)).verdict == "correct"


@pytest.mark.parametrize(
    ("centres", "reason"),
    [
        ([[0], [4]], "point 2 is equally near"),
        ([[0], [99]], "nearest to centre B"),
        ([[0, 0], [1, 1]], "differs"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(centres, reason):
    with pytest.raises(WorkingsError, match=reason):
        seen("k-means", points=[[1], [2], [5]], centres=centres)
