import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def rows(variant):
    return [floats(row[1:]) for row in variant.tables[0]]


def test_the_terms_of_the_printed_models_add_up_to_their_error_over_all_noise():
    for variant in variants("bias-variance", 20):
        ys, [truth], [deviation] = rows(variant)[1], after(variant, "$f(x) = "), after(variant, "deviation $")
        assert variant.value("bias") == pytest.approx((ys.mean() - truth) ** 2)
        assert variant.value("variance") == pytest.approx(ys.var())
        observations = truth + np.array([[-deviation], [deviation]])
        assert variant.value("error") == pytest.approx(((observations - ys) ** 2).mean())
        spread = 1
        if "averages" in variant.question:
            [spread] = after(variant, "trains $")
        elif "shrunk" in variant.question:
            ys = ys * after(variant, "shrunk to $")
        else:
            ys = ys + after(variant, "ed by $") * (1 if "raised" in variant.question else -1)
        assert np.allclose(
            variant.value("changed"), [(ys.mean() - truth) ** 2, ys.var() / spread, deviation**2]
        )


def test_an_unsquared_bias_is_named_and_followed():
    variant = seen("bias-variance", predictions=[11, 15], truth=10, deviation=2)
    assert "squared" in variant.mark("bias", 3).message
    assert followed(variant, "error", 11, bias=3, variance=4)


def test_the_printed_points_give_scikit_learns_cross_validation():
    for variant in variants("cross-validation", 3):
        _, xs, ys, folds = rows(variant)
        inputs, scoring = xs[:, None], "neg_mean_squared_error"
        runs = [(1, PredefinedSplit(folds)), (1, LeaveOneOut()), (2, LeaveOneOut())]
        by_fold, one, two = (
            -cross_val_score(KNeighborsRegressor(k), inputs, ys, cv=cv, scoring=scoring) for k, cv in runs
        )
        assert np.allclose(variant.value("folds"), by_fold)
        assert np.allclose([variant.value("error_1"), variant.value("error_2")], [one.mean(), two.mean()])
        assert variant.exact("best") == ("1" if one.mean() < two.mean() else "2")
        fitted = KNeighborsRegressor(2).fit(inputs, ys).predict(inputs)
        assert variant.value("leaked") == pytest.approx(metrics.mean_squared_error(ys, fitted))
        assert "own neighbour" in variant.mark("error_2", variant.exact("leaked")).message


def test_of_equally_near_points_the_lower_number_is_the_neighbour():
    assert seen("cross-validation", inputs=[1, 2, 3], targets=[0, 3, 9]).exact("error_1") == 18


def test_equal_errors_choose_the_smaller_k():
    assert seen("cross-validation", targets=[1, 1, 1]).exact("best") == "1"


def test_the_printed_scores_give_scikit_learns_rates_and_areas():
    tied = seen("roc-curve", scores=[0.9, 0.5, 0.5, 0.5, 0.1], labels=[1, 1, 0, 1, 0])
    for variant in [tied, *variants("roc-curve", 10)]:
        scores, labels = rows(variant)
        called = scores >= after(variant, "the threshold, $")
        tn, fp, fn, tp = metrics.confusion_matrix(labels, called).ravel()
        assert variant.value("counts") == [tp, fp, fn, tn]
        assert np.allclose(variant.value("rates"), [called[labels == 1].mean(), called[labels == 0].mean()])
        assert variant.value("f1") == pytest.approx(metrics.f1_score(labels, called))
        assert variant.value("area") == pytest.approx(metrics.roc_auc_score(labels, scores))
        joined = metrics.roc_auc_score([*labels, 0], [*scores, *after(variant, "with the score $")])
        assert variant.value("new_area") == pytest.approx(joined)


def test_the_example_in_scikit_learns_manual_has_its_area_and_precision_is_no_false_positive_rate():
    variant = seen("roc-curve", scores=[0.1, 0.4, 0.35, 0.8], labels=[0, 0, 1, 1], threshold=0.35)
    assert variant.value("area") == 0.75
    assert "precision" in variant.mark("rates", "1, 2/3").message


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("bias-variance", {"deviation": -1}, "above 0"),
        ("cross-validation", {"inputs": [1, 1, 2]}, "same input"),
        ("cross-validation", {"folds": [1, 1, 3]}, "no gap"),
        ("roc-curve", {"labels": [1, 1, 1]}, "a positive and a negative"),
        ("roc-curve", {"scores": [1, 2, 3], "labels": [1, 0]}, "number of examples differs"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)
