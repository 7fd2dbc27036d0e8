import re
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from scipy import stats

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_estimates_are_those_of_prior_times_likelihood_on_a_grid():
    theta = np.linspace(0, 1, 2001)
    for variant in variants("beta-posterior", 12):
        a, b = after(variant, r"prior $\mathrm{Beta}")
        h, t = map(int, re.findall(r"\$(\d+)\$ (?:success|failure)", variant.question))
        likelihood = stats.binom.pmf(h, h + t, theta)
        belief = stats.beta.pdf(theta, a, b) * likelihood
        stored = stats.beta.pdf(theta, *variant.value("posterior"))
        assert stored / stored.sum() == pytest.approx(belief / belief.sum())
        assert variant.value("ml") == pytest.approx(theta[likelihood.argmax()], abs=1e-3)
        assert variant.value("map") == pytest.approx(theta[belief.argmax()], abs=1e-3)
        assert variant.value("predictive") == pytest.approx(np.average(theta, weights=belief))
        [target] = after(variant, "strictly above $")
        run = next(n for n in count() if stats.beta.mean(a + h + n, b + t) > target + 1e-9)
        assert variant.value("run") == run


def test_a_flat_prior_gives_laplaces_rule_of_succession():
    variant = seen("beta-posterior", prior=[1, 1], heads=3, tails=0)
    assert [variant.exact(name) for name in ("ml", "map", "predictive")] == [1, 1, Fraction(4, 5)]
    assert "mode" in variant.mark("map", 0.8).message
    assert followed(variant, "predictive", "2/3", posterior=[4, 2])


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"heads": 0, "tails": 0}, "no trials"), ({"prior": [0.5, 0.5], "tails": 0}, "no MAP")],
)
def test_data_without_an_estimate_are_refused(options, reason):
    assert_refused("beta-posterior", options, reason)


def test_the_posterior_may_be_written_as_a_distribution():
    variant = seen("beta-posterior", prior=[9, 9], heads=1, tails=6)
    for typed in ("Beta(10, 15)", "θ ~ beta(10,15)", "Beta(b=15, a=10)"):
        assert variant.mark("posterior", typed).verdict == "correct"
    assert variant.mark("posterior", "Gamma(10, 15)").verdict == "unreadable"
