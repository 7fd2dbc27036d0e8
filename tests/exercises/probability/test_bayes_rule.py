import re
from fractions import Fraction

import numpy as np
import pyagrum as gum
import pytest

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import figures, numbers, seen, variants


def printed(variant):
    if variant.tables:
        _, prior, likelihoods = np.array(variant.tables[0][1:], dtype=float).T
        return prior, likelihoods, int(re.search(r"Find \$P\(H_(\d)", variant.question)[1]) - 1
    prior, *likelihoods = map(float, numbers(variant.question))
    return [prior, 1 - prior], likelihoods, 0


@pytest.mark.parametrize("hypotheses", [2, 4])
def test_the_posteriors_are_pyagrums_and_survive_rounding(hypotheses):
    for variant in variants("bayes-rule", 50, hypotheses=hypotheses):
        prior, likelihoods, asked = printed(variant)
        network = gum.fastBN(f"H[{hypotheses}]->E")
        network.cpt("H").fillWith(list(prior))
        network.cpt("E").fillWith([p for chance in likelihoods for p in (1 - chance, chance)])
        evidence = gum.getPosterior(network, target="E", evs={})[1]
        assert variant.value("evidence") == pytest.approx(evidence)
        for name, state in (("posterior", 1), ("posterior_without", 0)):
            assert variant.value(name) == pytest.approx(
                gum.getPosterior(network, target="H", evs={"E": state})[asked]
            )
        by_hand = figures(prior[asked] * likelihoods[asked], 4) / figures(evidence, 4)
        assert variant.mark("posterior", figures(by_hand, 3)).credit == 1


def test_an_ignored_prior_is_recognised():
    variant = seen("bayes-rule", prior=0.01, likelihoods=[0.9, 0.2])
    assert variant.exact("posterior") == Fraction(1, 23)
    assert "prior" in variant.mark("posterior", "0.9/1.1").message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"prior": [0.5, 0.6]}, "sum to 1.1"),
        ({"prior": 0.5, "likelihoods": [0.1, 0.2, 0.3]}, "2 in prior, 3 in likelihoods"),
        ({"likelihoods": [0, 0]}, "probability 0"),
        ({"likelihoods": [2, 0.5]}, "between 0 and 1"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("bayes-rule", options, reason)
