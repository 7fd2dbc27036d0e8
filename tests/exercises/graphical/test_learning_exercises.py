"""Learning from data, against numpy and scipy."""

import re

import numpy as np
import pytest
from scipy.stats import binom

from grader.marking.answer import mark_answer
from tests.exercises.graphical import printed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import rounded, seen, variants


def is_right(variant, part, value):
    return variant.mark(part, rounded(value, 3).tolist()).verdict == "correct"


@pytest.mark.parametrize("network", ["student-random", "random"])
def test_tables_are_the_printed_counts_frequencies(network):
    for variant in variants("cpt-learning", 40, network=network):
        (header, *rows), cases = variant.tables[0], []
        for condition, *counts in rows:
            for state, count in zip(header[1:], counts, strict=True):
                cases += [set(printed.names(f"{condition} {state}"))] * int(count)
        wanted, conditions, states = re.search(
            r"of \$(P.*?)\$ as.*\n(.*) and the columns (.*)", variant.question
        ).groups()
        child, *parents = printed.names(wanted)
        assert set(parents) == set(printed.graph(variant).pred[child])
        counts = np.array(
            [
                [
                    sum({*printed.names(row), state} <= case for case in cases)
                    for state in printed.in_maths(states)
                ]
                for row in re.findall(r"\$(.*?)\$", conditions)
            ]
        )
        prior = int(re.search(r"prior count of \$(\d)", variant.question)[1])
        for part, table in (("maximum_likelihood", counts), ("with_prior", counts + prior)):
            assert np.allclose(variant.value(part), table / table.sum(axis=1, keepdims=True))


def test_pinned_counts_give_laplaces_estimate_and_the_grand_total_is_recognised():
    variant = seen("cpt-learning", variable="S", counts=[[3, 0], [1, 4]], prior=1)
    assert variant.part("with_prior").answer == [["4/5", "1/5"], ["2/7", "5/7"]]
    assert "grand total" in variant.mark("maximum_likelihood", "3/8 0; 1/8 4/8").message


def test_the_prediction_averages_over_the_posterior_of_the_printed_data():
    for variant in variants("bayesian-prediction", 80):
        priors, chances = printed.grid(variant.tables[0]).T
        success = re.search(r"text\{(\w+)\}", variant.tables[0][0][2])[1]
        outcomes = re.search(r"in order: (.*)\.", variant.question)[1].split(", ")
        assert success in printed.prompt(variant, "prediction")
        likelihoods = binom.pmf(outcomes.count(success), len(outcomes), chances)
        posterior = priors * likelihoods / (priors @ likelihoods)
        assert variant.exact("maximum_likelihood") == f"h{likelihoods.argmax() + 1}"
        assert variant.exact("map") == f"h{posterior.argmax() + 1}"
        assert variant.value("posterior") == pytest.approx(posterior)
        assert variant.value("prediction") == pytest.approx(posterior @ chances)
        assert is_right(variant, "prediction", rounded(posterior, 4) @ chances)
        assert "MAP" in variant.mark("prediction", chances[posterior.argmax()]).message


def test_russell_and_norvigs_sweets():
    chances, priors = [0, 0.25, 0.5, 0.75, 1], [0.1, 0.2, 0.4, 0.2, 0.1]
    variant = seen("bayesian-prediction", chances=chances, priors=priors, successes=3, failures=0)
    assert (variant.exact("map"), round(variant.value("prediction"), 1)) == ("h5", 0.8)


def m_step(shares, counts, cases):
    expected = np.array([shares, 1 - shares]) * counts
    return expected[0].sum() / counts.sum(), expected @ cases / expected.sum(axis=1, keepdims=True)


def test_an_em_step_is_numpys_and_survives_rounding():
    for variant in variants("em-step", 50):
        prior = float(re.search(r"P\(H = 1\) = ([\d.]+)", variant.question)[1])
        chances, counts = printed.grid(variant.tables[0]), printed.grid(variant.tables[1])[:, 0]
        cases = np.array([re.findall(r"\d", row[0]) for row in variant.tables[1][1:]], dtype=int)
        joint = binom.pmf(cases[:, None], 1, chances).prod(axis=2) * [prior, 1 - prior]
        shares = joint[:, 0] / joint.sum(axis=1)
        assert variant.value("responsibilities") == pytest.approx(shares)
        assert "wholly" in variant.mark("responsibilities", [int(p > 0.5001) for p in shares]).message
        for part, exact, worked in zip(
            ("prior", "chances"),
            m_step(shares, counts, cases),
            m_step(rounded(shares, 4), counts, cases),
            strict=True,
        ):
            assert np.allclose(variant.value(part), exact)
            assert is_right(variant, part, worked)


def test_a_round_of_fitting_is_numpys_and_survives_rounding():
    for variant in variants("ipf-step", 50):
        start, rows, columns = map(printed.grid, variant.tables)
        half = start * rows / start.sum(axis=1, keepdims=True)
        assert np.allclose(variant.value("after_rows"), half)
        assert np.allclose(variant.value("after_columns"), half * columns.T / half.sum(axis=0))
        whole = rounded(half, 4) * rounded(columns.T / rounded(half, 4).sum(axis=0), 4)
        assert is_right(variant, "after_columns", whole)
        assert is_right(variant, "row_sums", rounded(whole, 4).sum(axis=1))


def test_an_elimination_follows_through_from_a_wrong_factor():
    variant = seen(
        "variable-elimination", network="student", query="L", evidence={"D": "d0"}, order=["I", "G"]
    )
    earlier = [(variant.part("values_1"), "0.5, 0.3, 0.2")]
    assert mark_answer(variant.part("values_2"), "0.368, 0.632", earlier).followed


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("cpt-learning", {"counts": [[1, 2]]}, "need a pinned variable"),
        ("cpt-learning", {"variable": "S", "counts": [[1, 2], [0, 0]]}, "no row all 0"),
        ("cpt-learning", {"prior": 0}, "above 0"),
        ("bayesian-prediction", {"priors": [0.5, 0.6]}, "sum to 1.1"),
        (
            "bayesian-prediction",
            {"priors": [0.5, 0.5], "chances": [0.1, 0.2, 0.3]},
            "3 in chances, 2 in priors",
        ),
        ("bayesian-prediction", {"chances": [0.4, 0.6], "successes": 1, "failures": 1}, "tie"),
        ("em-step", {"prior": 1}, "below 1"),
        ("em-step", {"counts": [0, 0, 0, 0]}, "all 0"),
        ("ipf-step", {"table": [[0.5, 0.5], [0, 0]]}, "is 0"),
        (
            "ipf-step",
            {"table": [[0.25, 0.25], [0.25, 0.25]], "row_targets": [0.2, 0.3, 0.5]},
            "number of rows differs",
        ),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(name, options, reason):
    assert_refused(name, options, reason)
