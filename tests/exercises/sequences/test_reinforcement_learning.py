"""Value iteration and Q-learning, read back from the sheet and worked again in floating point."""

import re

import numpy as np
import pytest
from pytest import approx

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

RACING = {  # Berkeley's CS188: a car that is cool, warm or overheated, and goes slow or fast.
    "rewards": [[1, 2], [1, -10], [0, 0]],
    "transitions": [[[1, 0, 0], [0.5, 0.5, 0]], [[0.5, 0.5, 0], [0, 0, 1]], [[0, 0, 1], [0, 0, 1]]],
    "discount": 1,
}


def setting(variant, letter):
    return float(re.search(rf"\\{letter} = ([\d.]+)", variant.question)[1])


def sweeps(variant, bonus=0):
    """The action values of three sweeps."""
    rows = variant.tables[0][1:]
    names = [row[0] for row in rows[::2]]
    chances = [dict(re.findall(r"([A-F])\$ \(\$([\d.]+)", row[3])) for row in rows]
    moves = np.array([[row.get(name, 0) for name in names] for row in chances], float)
    rewards, values = np.array([row[2] for row in rows], float) + bonus, np.zeros(len(names))
    for _ in range(3):
        yield (q := (rewards + setting(variant, "gamma") * moves @ values).reshape(-1, 2))
        values = q.max(axis=1)


@pytest.mark.parametrize("options", [{}, {"states": 6}, {"discount": 0}, RACING])
def test_value_iteration_agrees_with_matrix_arithmetic(options):
    for variant in variants("value-iteration", 2, **options):
        first, second, third = sweeps(variant)
        assert variant.value("first") == approx(first.max(axis=1))
        assert variant.value("second") == approx(second.max(axis=1))
        assert variant.exact("policy") == ["ABCDEF"[state] for state in np.flatnonzero(third.argmax(axis=1))]
        bonus, state = re.search(r"larger by (\d).*V_2\((\w)\)", variant.question).groups()
        assert variant.value("raised") == approx(
            list(sweeps(variant, int(bonus)))[1]["ABCDEF".index(state)].max()
        )


def test_the_racing_car_has_its_published_values():
    variant = seen("value-iteration", **RACING)
    assert (variant.value("first"), variant.value("second")) == ([2, 1, 0], [3.5, 2.5, 0])


def learning(variant, first_reward=None):
    """After each step, the row of its state and the action that it took."""
    (header, *rows), (_, *steps) = variant.tables
    q = {state: {row[0]: float(row[i]) for row in rows} for i, state in enumerate(header) if i}
    for number, state, action, reward, after in steps:
        earned = first_reward if number == "1" and first_reward is not None else float(reward)
        target = earned + setting(variant, "gamma") * (0 if after == "end" else max(q[after].values()))
        q[state][action] += setting(variant, "alpha") * (target - q[state][action])
        yield q[state], action


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"values": [[0, 0]] * 4, "rate": 1},
        {"episode": [["E", "left", 0], ["E", "left", 2], ["A", "right", 1]]},
    ],
)
def test_q_learning_agrees_with_replaying_the_episode(options):
    for variant in variants("q-learning", 3, **options):
        for t, (row, action) in enumerate(learning(variant), 1):
            assert variant.value(f"update_{t}") == approx(row[action])
        row, _ = next(learning(variant, variant.value("tipping")))
        assert row["left"] == approx(row["right"])


def test_sarsas_target_is_named():
    episode = [["A", "right", 1], ["B", "left", 0]]
    variant = seen("q-learning", values=[[0, 2], [4, 10]], episode=episode, rate=0.5, discount=0.9)
    assert variant.value("update_1") == 6
    assert "SARSA" in variant.mark("update_1", 3.3).message


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("value-iteration", {"transitions": [[[1, 0, 0], [0, 1, 0]]] * 2}, "each of the 2 states"),
        ("q-learning", {"values": [[0, 0]] * 2, "episode": [["C", "left", 1]]}, "no state 'C'"),
        ("q-learning", {"rate": 0}, "nothing is learnt"),
    ],
)
def test_bad_options_are_refused_with_the_cause(name, options, reason):
    assert_refused(name, options, reason)


def test_reading_the_starting_table_is_marked_right_only_where_it_is_right():
    for variant in variants("q-learning", 15):
        (header, *rows), (_, *steps) = variant.tables
        q = {state: {row[0]: float(row[i]) for row in rows} for i, state in enumerate(header) if i}
        for t, state, action, reward, after in steps[:-1]:
            target = float(reward) + setting(variant, "gamma") * max(q[after].values())
            stale = round(q[state][action] + setting(variant, "alpha") * (target - q[state][action]), 6)
            is_right = stale == approx(variant.value(f"update_{t}"))
            assert (variant.mark(f"update_{t}", stale).verdict == "correct") == is_right
