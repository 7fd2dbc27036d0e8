from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import distributions, integers
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def value_iteration(transitions: np.ndarray, rewards: np.ndarray, discount: float) -> np.ndarray:
    """Return the optimal value of each state of a Markov decision process, to within 0.0001.

    States and actions are counted from 0, and every action is open in every state.
    `transitions[s, a, t]` is the probability that action a in state s leads to state t.
    `rewards[s, a]` is earned for taking it, and is not discounted. `discount` is from 0.5
    to 0.99. The optimal values satisfy

        V[s] = max over a of (rewards[s, a] + discount * transitions[s, a] @ V)

    After a sweep that changes no value by more than c, each is within
    `c * discount / (1 - discount)` of its optimal value.
    """
    values = np.zeros(len(rewards))
    while True:
        updated = (rewards + discount * transitions @ values).max(axis=1)
        change, values = abs(updated - values).max(), updated
        if change * discount / (1 - discount) < 1e-6:
            return values


def _solved(transitions: Any, rewards: Any, discount: Any) -> np.ndarray:
    """The best policy's values, from its linear equations."""
    P, R, gamma = np.array(transitions, dtype=float), np.array(rewards, dtype=float), float(discount)
    chosen = np.arange(len(R)), (R + gamma * P @ value_iteration(P, R, gamma)).argmax(axis=1)
    return np.linalg.solve(np.eye(len(R)) - gamma * P[chosen], R[chosen]).round(12) + 0.0


def _sweeping(best: Callable[[np.ndarray], Any], until: float = 1e-8) -> Callable[..., np.ndarray]:
    def wrong(transitions: np.ndarray, rewards: np.ndarray, discount: float) -> np.ndarray:
        values, change = np.zeros(len(rewards)), np.inf
        while change >= until:
            updated = best(rewards + discount * transitions @ values)
            change, values = abs(updated - values).max(), updated
        return values

    return wrong


@exercise("code-value-iteration", topic="Functions", title="Value iteration in Python")
class CodeValueIteration(FunctionExercise):
    """Write `value_iteration(transitions, rewards, discount)`, to a stated accuracy."""

    model = value_iteration
    exact = _solved
    examples = (
        (np.array([[[1.0], [1]]]), np.array([[1.0, 3]]), 0.5),
        (np.array([[[1.0, 0], [0.5, 0.5]], [[0, 1], [1, 0]]]), np.array([[0.0, -1], [2, 0]]), 0.8),
    )
    tolerance = 1e-4
    forbid_calls = ("mdptoolbox.mdp.ValueIteration", "mdptoolbox.mdp.PolicyIteration")
    explanation = (
        r"Each sweep shrinks the largest error by the discount $\gamma$, at least. The changes still to "
        r"come add up to at most $\gamma / (1 - \gamma)$ times the last, which is 99 times it where $\gamma "
        "= 0.99$."
    )
    mistakes = (
        Mistake(lambda P, R, _: R.max(axis=1), "It agrees with making only one sweep."),
        Mistake(
            _sweeping(lambda q: q.mean(axis=1)), "It agrees with the mean over the actions, not the best."
        ),
        Mistake(_sweeping(lambda q: q.max(axis=1, initial=0)), "It agrees with a maximum that starts at 0."),
        Mistake(
            _sweeping(lambda q: q.max(axis=1), until=1e-4),
            "It agrees with stopping at a change below 0.0001, when the error is still larger.",
            credit="1/2",
        ),
        Mistake(
            lambda P, R, g: _solved(P, g * R, g), "It agrees with discounting the reward too.", credit="1/2"
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(states: int, actions: int, discount: float, low: int = 0, *, sure: bool = False) -> Any:
            shape = (states, actions)
            moves = (
                np.eye(states)[integers(rng, shape, 0, states - 1)]
                if sure
                else distributions(rng, *shape, states)
            )
            return moves, integers(rng, shape, low, low + 9).astype(float), discount

        return cls.with_cases(
            {
                "moves that are certain": [case(2, 2, 0.5, sure=True), case(4, 3, 0.5, sure=True)],
                "moves that are left to chance": [case(2, 3, 0.5), case(4, 2, 0.7)],
                "negative rewards": [case(2, 2, 0.5, low=-10), case(3, 2, 0.6, low=-8)],
                "a discount near 1": [case(3, 2, 0.95), case(4, 2, 0.99)],
            }
        )
