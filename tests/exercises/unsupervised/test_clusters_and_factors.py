import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.stats import norm
from sklearn.mixture import GaussianMixture

from tests.exercises.models.reading import after, floats
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants


def one_em_step(xs, weights, means, variances):
    start = {"weights_init": weights, "means_init": means[:, None], "precisions_init": 1 / variances}
    model = GaussianMixture(2, covariance_type="spherical", max_iter=1, init_params="random", **start)
    return model.fit(xs[:, None])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_printed_mixture_takes_scikit_learns_step():
    for variant in variants("gaussian-mixture", 4):
        xs, (_, weights, means, variances) = floats(variant.tables[0][1][1:]), floats(variant.tables[1][1:]).T
        joints = weights * norm.pdf(xs[:, None], means, variances**0.5)
        assert np.allclose(variant.value("responsibilities"), joints[:, 0] / joints.sum(axis=1))
        model = one_em_step(xs, weights, means, variances)
        assert np.allclose(variant.value("weights"), model.weights_)
        assert np.allclose(variant.value("means"), model.means_.ravel())
        narrow = one_em_step(xs, weights, means, np.full(2, 0.01))
        assert np.allclose(variant.value("limit"), narrow.means_.ravel())
        assert "wholly" in variant.mark("means", variant.value("limit")).message


def test_the_printed_distances_give_scipys_merges():
    for variant in variants("hierarchical-clustering", 15):
        table = floats([row[1:] for row in variant.tables[0][1:]])
        for method in ("single", "complete"):
            tree = linkage(squareform(table), method)
            assert variant.value(method) == list(tree[:, 2])
            two = fcluster(tree, 2, "maxclust")
            assert variant.exact(f"{method}_cluster") == ["ABCDE"[i] for i in np.flatnonzero(two == two[0])]
        i, j = map("ABCDE".index, re.search(r"between \$(.)\$ and \$(.)\$", variant.question).groups())
        for less, is_same in ((0, True), (0.01, False)):
            table[i, j] = table[j, i] = variant.value("limit") - less
            assert (list(linkage(squareform(table), "single")[:, 2]) == variant.value("single")) == is_same


def test_equal_distances_bring_a_rule_for_ties_and_swapped_linkages_are_named():
    variant = seen("hierarchical-clustering", distances=[[0, 1, 2], [1, 0, 1], [2, 1, 0]])
    assert "alphabetically" in variant.question
    assert variant.exact("complete_cluster") == ["A", "B"]
    assert "swapped" in variant.mark("single", "1, 2").message


def test_the_printed_ratings_give_the_loss_and_its_numerical_gradient():
    for variant in variants("matrix-factorisation", 15):
        _, vectors, *body = variant.tables[0]
        items, users = floats(list(map(numbers, vectors[2:]))), floats([numbers(row[1]) for row in body])
        ratings = floats([[cell.replace("?", "nan") for cell in row[2:]] for row in body])
        i, j = (int(n) - 1 for n in re.search(r"user (\d) gives to item (\d)", variant.question).groups())
        errors = ratings - users @ items.T
        assert np.isnan(ratings[i, j])
        assert variant.value("prediction") == pytest.approx(users[i] @ items[j])
        assert np.allclose(variant.value("errors"), errors[~np.isnan(errors)])
        assert variant.value("loss") == pytest.approx(np.nansum(errors**2))
        up, down = (np.nansum((errors[i] - h * items.T) ** 2, axis=1) for h in (0.5, -0.5))
        assert np.allclose(variant.value("update"), users[i] - after(variant, r"\eta = ") * (up - down))
        mix = int(re.search(r"increased by (\d)", variant.question)[1])
        assert np.allclose(np.array([[1, 0], [mix, 1]]) @ variant.value("same"), items[j])
        assert (
            "missing" in variant.mark("loss", ((np.nan_to_num(ratings) - users @ items.T) ** 2).sum()).message
        )


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("gaussian-mixture", {"data": [1, 2], "means": [3, 9]}, "nearer one to some point"),
        ("gaussian-mixture", {"means": [1, 2, 3]}, "number of components"),
        ("hierarchical-clustering", {"distances": [[0, 1, 2], [1, 0, 3], [2, 4, 0]]}, "row 2, column 3"),
        ("hierarchical-clustering", {"distances": [[0, 1], [1, 0], [2, 4]]}, "square"),
        ("matrix-factorisation", {"ratings": [[1, 2], [3, 4]]}, "missing one"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)


def test_the_errors_of_the_ratings_may_be_typed_in_rows():
    variant = seen("matrix-factorisation")
    errors = variant.value("errors")
    assert variant.mark("errors", [errors[:2], errors[2:]]).verdict == "correct"
