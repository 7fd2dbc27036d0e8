import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused, matrices
from tests.exercises.support import seen, variants


def test_the_printed_points_give_scikit_learns_component_in_either_sign():
    for variant in variants("pca", 10):
        fitted = PCA().fit(floats([row[1:] for row in variant.tables[0][1:]]).T)
        assert np.array(variant.value("covariance")) == pytest.approx(fitted.get_covariance())
        assert variant.value("eigenvalues") == pytest.approx(fitted.explained_variance_)
        assert variant.value("share") == pytest.approx(fitted.explained_variance_ratio_[0])
        score = fitted.transform([after(variant, "new point $")])[0, 0]
        for sign in (1, -1):
            assert variant.mark("component", (sign * fitted.components_[0]).round(4).tolist()).credit == 1
            assert variant.mark("projection", round(sign * score, 4)).credit == 1
        assert (
            "smaller eigenvalue" in variant.mark("component", fitted.components_[1].round(4).tolist()).message
        )
        noisy = np.linalg.eigvalsh(fitted.get_covariance() + after(variant, "of variance $") * np.eye(2))
        assert variant.value("noisy") == pytest.approx(noisy[1] / noisy.sum())


@pytest.mark.parametrize(
    "covariance", [[[2, 1], [1, 2]], [[1, 0], [0, 4]], [[4, 0], [0, 1]], [[3, -1], [-1, 2]]]
)
def test_a_pinned_covariance_gives_numpys_eigenvectors(covariance):
    variant = seen("pca", covariance=covariance)
    values, vectors = np.linalg.eigh(matrices(variant.question)[0])
    assert variant.value("eigenvalues") == pytest.approx(values[::-1])
    assert abs(vectors[:, 1] @ variant.value("component")) == pytest.approx(1)


def test_a_direction_of_the_wrong_length_earns_half_and_own_eigenvalues_are_followed():
    variant = seen("pca", covariance=[[5, 2], [2, 2]])
    assert variant.mark("component", [2, 1]).credit == variant.mark("component", [-2, -1]).credit == 0.5
    assert followed(variant, "share", "5/7", eigenvalues=[5, 2.0])


@pytest.mark.parametrize(
    ("covariance", "reason"),
    [([[1, 2], [3, 9]], "symmetric"), ([[1, 2], [2, 1]], "negative"), ([[2, 0], [0, 2]], "equal")],
)
def test_a_matrix_without_a_first_component_is_refused(covariance, reason):
    assert_refused("pca", {"covariance": covariance}, reason)
