import re
from itertools import permutations

import numpy as np
import pytest
from scipy import stats
from sklearn.naive_bayes import GaussianNB

from grader.notation import evaluate
from tests.exercises.models.reading import after, floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants

FAMILIES = {
    "bernoulli": (lambda x, t: stats.bernoulli.logpmf(x, t), np.mean),
    "poisson": (lambda x, t: stats.poisson.logpmf(x, t), np.mean),
    "exponential": (
        lambda x, t: stats.expon.logpdf(x, scale=1 / t),
        lambda x: 1 / stats.expon.fit(x, floc=0)[1],
    ),
    "gaussian": (lambda x, t: stats.norm.logpdf(x, x.mean(), t**0.5), lambda x: stats.norm.fit(x)[1] ** 2),
}


def rows(variant):
    return [floats(row[1:]) for row in variant.tables[0][1:]]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_printed_observations_give_scipys_likelihood_and_fit(family):
    log_density, fit = FAMILIES[family]
    for variant in variants("maximum-likelihood", 4, family=family):
        data = floats(numbers(re.search(r":\n\n(.*)", variant.question)[1]))
        formula = variant.part("log_likelihood").answer
        for theta in ("0.3", "0.8"):
            value = evaluate(formula, {"theta": evaluate(theta)})
            assert float(value) == pytest.approx(log_density(data, float(theta)).sum())
        assert variant.value("estimate") == pytest.approx(fit(data))
        extra, target = int(variant.exact("extra")), after(variant, "becomes $")
        added = {"bernoulli": [1] * extra, "gaussian": [data.mean()] * extra}.get(family, [extra])
        assert fit(np.append(data, added)) == pytest.approx(target[0] / target[1:].prod())


def test_an_estimate_follows_from_the_students_own_log_likelihood():
    variant = seen("maximum-likelihood", family="exponential", data=[1, 2, 5])
    assert variant.mark("log_likelihood", "3 ln θ - 8θ").credit == 1
    assert followed(variant, "estimate", "3/7", log_likelihood="3 ln(theta) - 7 theta")
    assert "reciprocal" in variant.mark("estimate", "8/3").message
    assert (
        "n − 1" in seen("maximum-likelihood", family="gaussian", data=[1, 2, 6]).mark("estimate", 7).message
    )


def test_the_printed_examples_give_scikit_learns_gaussian_naive_bayes():
    for variant in variants("gaussian-naive-bayes", 5):
        *columns, labels = rows(variant)
        inputs, query = np.transpose(columns), after(variant, "has $x = ")
        model = GaussianNB(var_smoothing=0).fit(inputs, labels)
        assert np.allclose(variant.value("means"), model.theta_)
        assert np.allclose(variant.value("variances"), model.var_)
        assert np.allclose(variant.value("densities"), stats.norm.pdf(query, model.theta_, model.var_**0.5))
        assert variant.value("posterior") == pytest.approx(model.predict_proba([query])[0, 1])
        prior = variant.value("tipping")
        moved = GaussianNB(priors=[1 - prior, prior], var_smoothing=0).fit(inputs, labels)
        assert np.allclose(moved.predict_proba([query]), 0.5)


def test_the_printed_distributions_give_scipys_divergences():
    for variant in variants("kl-divergence", 10):
        p, q = rows(variant)
        assert variant.value("cross_entropy") == pytest.approx(-p @ np.log2(q))
        assert variant.value("divergence") == pytest.approx(stats.entropy(p, q, base=2))
        assert variant.value("reverse") == pytest.approx(stats.entropy(q, p, base=2))
        least = min(stats.entropy(p, r, base=2) for r in permutations(q))
        assert variant.value("least") == pytest.approx(least)


def test_cover_and_thomass_divergences_differ_by_direction():
    variant = seen("kl-divergence", p=[0.5, 0.5], q=[0.75, 0.25])
    assert [round(variant.value(name), 4) for name in ("divergence", "reverse")] == [0.2075, 0.1887]
    assert "swapped" in variant.mark("divergence", 0.1887).message


def test_an_infinite_reverse_divergence_is_not_asked():
    variant = seen("kl-divergence", p=[0, 1, 0], q=[0.5, 0.25, 0.25])
    assert {part.name: variant.value(part.name) for part in variant.shown.parts} == {
        "cross_entropy": 2,
        "divergence": 2,
        "least": 1,
    }


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("maximum-likelihood", {"data": [1, 2]}, "which `family`"),
        ("maximum-likelihood", {"family": "bernoulli", "data": [1, 1]}, "need both"),
        ("maximum-likelihood", {"family": "poisson", "data": [1, 2.5]}, "whole numbers"),
        ("maximum-likelihood", {"family": "exponential", "data": [1, -2]}, "above 0"),
        ("maximum-likelihood", {"family": "gaussian", "data": [3, 3]}, "all equal"),
        ("gaussian-naive-bayes", {"labels": [0, 0, 0, 1]}, "two examples or more"),
        ("gaussian-naive-bayes", {"inputs": [[1], [1], [2], [3]], "labels": [0, 0, 1, 1]}, "does not vary"),
        ("kl-divergence", {"p": [0.5, 0.5], "q": [1, 0]}, "infinite"),
        ("kl-divergence", {"p": [0.5, 0.4]}, "sum to 0.9"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)


def test_the_constant_of_a_log_likelihood_may_be_rounded_but_not_dropped():
    variant = seen("maximum-likelihood", family="poisson", data=[1, 2, 3])
    answers = [f"6 ln theta - 3 theta{constant}" for constant in (" - ln 12", " - 2.485", "", " - 2.4")]
    assert [variant.mark("log_likelihood", answer).credit for answer in answers] == [1, 1, 0.5, 0]


def test_a_waiting_time_may_be_given_in_the_unit_of_its_story():
    for variant in variants("maximum-likelihood", 6, family="exponential"):
        for unit in ("minutes", "seconds"):
            outcome = variant.mark("extra", f"{variant.exact('extra')} {unit}")
            assert outcome.verdict == (
                "correct" if f"the {unit} between" in variant.question else "unreadable"
            )
