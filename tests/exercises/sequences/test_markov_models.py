"""Chains and hidden Markov models, read back from the sheet and checked with numpy and hmmlearn."""

import re
from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from pytest import approx

from grader.marking.answer import mark_answer
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants

UMBRELLA = {
    "initial": [0.5, 0.5],
    "transition": [[0.7, 0.3], [0.3, 0.7]],
    "emission": [[0.9, 0.1], [0.2, 0.8]],
}
FEVER = {
    "initial": [0.6, 0.4],
    "transition": [[0.7, 0.3], [0.4, 0.6]],
    "emission": [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]],
    "observations": [0, 1, 2],
}


def start_and_rows(variant):
    start = numbers(re.search(r"\\left\((.*?)\\right", variant.question)[1])
    return np.array(start, float), np.array([row[1:] for row in variant.tables[0][1:]], float)


def long_run(matrix):
    return np.linalg.matrix_power(matrix, 4096)[0]


def printed_model(variant):
    start, rows = start_and_rows(variant)
    model = CategoricalHMM(count := len(start))
    model.startprob_, model.transmat_, model.emissionprob_ = start, rows[:, :count], rows[:, count:]
    symbols = variant.tables[0][0][count + 1 :]
    observed = re.search(r"in order: (.*?)\.", variant.question)[1].split(", ")
    return model, [[symbols.index(symbol)] for symbol in observed]


def joints(model, observed):
    """Of every path, by brute force."""
    return {
        path: model.startprob_[path[0]]
        * model.transmat_[path[:-1], path[1:]].prod()
        * model.emissionprob_[path, np.ravel(observed)].prod()
        for path in product(range(model.n_components), repeat=len(observed))
    }


@pytest.mark.parametrize("states", [2, 3, 4])
def test_a_chain_agrees_with_powers_of_its_matrix(states):
    for variant in variants("markov-chain", 3, states=states):
        start, matrix = start_and_rows(variant)
        assert variant.value("after_1") == approx(start @ matrix)
        assert variant.value("after_2") == approx(start @ matrix @ matrix)
        assert variant.value("stationary") == approx(long_run(matrix))
        state, slowing = map(int, re.search(r"state (\d) to another .*? by (\d)", variant.question).groups())
        matrix[state - 1] /= slowing
        matrix[state - 1, state - 1] += 1 - 1 / slowing
        assert variant.value("slowed") == approx(long_run(matrix)[state - 1])


def test_the_land_of_oz_has_the_published_stationary_distribution():
    weather = [[0.5, 0.25, 0.25], [0.5, 0, 0.5], [0.25, 0.25, 0.5]]  # Grinstead and Snell, chapter 11
    assert seen("markov-chain", transition=weather).value("stationary") == approx([0.4, 0.2, 0.4])


@pytest.mark.parametrize("options", [{}, {"states": 3}, {"observations": [4, 0, 1]}, FEVER])
def test_filtering_agrees_with_hmmlearn(options):
    for variant in variants("hmm-filtering", 2, **options):
        model, observed = printed_model(variant)
        for t in range(1, 4):
            forward = model.predict_proba(observed[:t])[-1] * np.exp(model.score(observed[:t]))
            assert variant.value(f"forward_{t}") == approx(forward)
        assert variant.value("likelihood") == approx(np.exp(model.score(observed)))
        assert variant.value("filtered") == approx(model.predict_proba(observed)[-1])
        assert variant.value("lost") == approx(model.predict_proba(observed[:-1])[-1] @ model.transmat_)


@pytest.mark.parametrize(("observations", "rain"), [([0], 0.818), ([0, 0], 0.883)])
def test_filtering_gives_russell_and_norvigs_figures(observations, rain):
    variant = seen("hmm-filtering", observations=observations, **UMBRELLA)
    assert variant.value("filtered")[0] == approx(rain, abs=5e-4)


@pytest.mark.parametrize("options", [{}, {"states": 3}, {"observations": [1]}, FEVER])
def test_viterbi_agrees_with_hmmlearn_and_with_trying_every_path(options):
    for variant in variants("viterbi", 2, **options):
        model, observed = printed_model(variant)
        for t in range(1, len(observed) + 1):
            paths, states = joints(model, observed[:t]), range(model.n_components)
            column = [max(p for path, p in paths.items() if path[-1] == state) for state in states]
            assert variant.value(f"delta_{t}") == approx(column)
        log_joint, path = model.decode(observed)
        assert variant.value("path") == list(path + 1)
        assert variant.value("joint") == approx(np.exp(log_joint))
        assert variant.value("runner_up") == approx(sorted(paths.values())[-2])


def test_viterbi_gives_the_published_paths():
    fever = seen("viterbi", **FEVER)
    assert (fever.value("path"), fever.value("joint")) == ([1, 1, 2], approx(0.01512))
    assert seen("viterbi", observations=[0, 0, 1, 0, 0], **UMBRELLA).value("path") == [1, 1, 2, 1, 1]


@pytest.mark.parametrize("between", [", ", " ", " → ", "->", "-", " to ", ""])
def test_a_path_is_read_however_it_is_joined_and_marked_as_a_whole(between):
    fever = seen("viterbi", **FEVER)
    assert [fever.mark("path", between.join(path)).credit for path in ("112", "122")] == [1, 0]


def test_each_of_two_tied_paths_is_right():
    tied = seen("viterbi", **UMBRELLA | {"emission": [[0.5, 0.5]] * 2, "observations": [0, 1]})
    assert [tied.mark("path", path).credit == 1 for path in ("1, 1", "2, 2", "1, 2")] == [True, True, False]


def test_a_path_is_traced_back_through_the_students_own_trellis():
    fever = seen("viterbi", **FEVER)
    own = [
        (fever.part(f"delta_{t}"), text)
        for t, text in enumerate(["0.03, 0.4", "0.064, 0.072", "0.004, 0.03"], 1)
    ]
    assert mark_answer(fever.part("path"), "2, 2, 2", own).followed


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("markov-chain", {"transition": [[1, 0], [0, 1]]}, "several stationary"),
        ("markov-chain", {"transition": [[0.5, 0.6], [0.5, 0.4]]}, "sum to 1.1"),
        ("viterbi", UMBRELLA | {"observations": [1, 2]}, "from 0 to 1"),
        ("viterbi", FEVER | {"initial": [0.2, 0.3, 0.5]}, "number of states differs"),
        ("hmm-filtering", {"emission": [[1, 0], [1, 0]], "observations": [1]}, "cannot emit"),
    ],
)
def test_bad_options_are_refused_with_the_cause(name, options, reason):
    assert_refused(name, options, reason)
