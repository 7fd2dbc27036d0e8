from collections.abc import Callable
from math import prod
from typing import Any, Self

import numpy as np
from sympy import Rational

from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import table_learning


def learn_table(data: np.ndarray, states: tuple[int, ...], alpha: float) -> np.ndarray:
    """Return the table of P(X | its parents), estimated from data.

    `data` is a two-dimensional array of integers with a row for each example. It has a
    column for each parent, if there are any, and a last column for X. `states` is a
    tuple of how many states each column has. They are counted from 0, and some may
    never occur. The result has the shape `states`: with two parents, its entry
    `[a, b, x]` is P(X = x | first parent = a, second parent = b).

    Add the prior count `alpha` to the count for every entry before you normalise, so
    that 0 gives the maximum-likelihood estimate. For a combination of the parents'
    states that never occurs, give every state of X the same probability.
    """
    counts = np.full(states, float(alpha))
    for row in data:
        counts[tuple(row)] += 1
    counts[counts.sum(axis=-1) == 0] = 1
    counts /= counts.sum(axis=-1, keepdims=True)
    return counts


def _counts(data: Any, states: tuple[int, ...]) -> np.ndarray:
    cells = np.ravel_multi_index(tuple(np.transpose(data)), states)
    return np.bincount(cells, minlength=prod(states)).reshape(states)


def _totals(data: np.ndarray, states: tuple[int, ...]) -> np.ndarray:
    return np.array(_counts(data, states).sum(axis=-1, keepdims=True))


def _solved(data: list[list[int]], states: tuple[int, ...], alpha: Rational) -> np.ndarray:
    rows = [
        row if any(row) else [1] * len(row) for row in _counts(data, states).reshape(-1, states[-1]).tolist()
    ]
    return np.array(table_learning.learn_table(rows, alpha), dtype=float).reshape(states)


def _dividing_by(total: Callable[[np.ndarray, float], np.ndarray]) -> Callable[..., np.ndarray]:
    """The counts with their prior, over what `total` makes of them and of the prior count."""

    def wrong(data: np.ndarray, states: tuple[int, ...], alpha: float) -> np.ndarray:
        counts = _counts(data, states) + alpha
        divisor = total(counts, alpha)
        return np.where(divisor > 0, counts / divisor, 1 / states[-1])

    return wrong


@exercise("code-cpt-learning", topic="Functions", title="Learning a table in Python")
class CodeCptLearning(FunctionExercise):
    """Write `learn_table(data, states, alpha)`, by maximum likelihood or with prior counts."""

    model = learn_table
    exact = _solved
    examples = (
        (np.array([[0, 0], [0, 1], [0, 1], [0, 1], [1, 0]]), (2, 2), 0.0),
        (np.array([[2], [0]]), (3,), 1.0),
    )
    explanation = (
        r"For parents' states $u$, $P(x \mid u) = (N(u, x) + \alpha) / (N(u) + k \alpha)$, where $X$ has $k$ "
        r"states. Adding $\alpha$ first and then normalising along the last axis does both."
    )
    mistakes = (
        Mistake(
            lambda data, states, alpha: _counts(data, states) + alpha,
            "It agrees with counts, not normalised.",
        ),
        Mistake(
            _dividing_by(lambda counts, _: counts.sum()),
            "It agrees with dividing by the grand total.",
            credit="1/2",
        ),
        Mistake(
            _dividing_by(lambda counts, _: counts.sum(axis=0)),
            "It agrees with normalising along the first axis.",
        ),
        Mistake(
            _dividing_by(lambda counts, alpha: (counts - alpha).sum(axis=-1, keepdims=True) + alpha),
            "It agrees with adding the prior count to each total once, not once for each state.",
        ),
        Mistake(
            lambda data, states, _: learn_table(data, states, 0), "It agrees with the prior count left out."
        ),
        Mistake(
            lambda data, states, a: (_counts(data, states) + a) / (_totals(data, states) + a * states[-1]),
            "It agrees with dividing by zero where the parents' states never occur.",
        ),
        Mistake(
            lambda data, _, alpha: learn_table(data, tuple(data.max(axis=0) + 1), alpha),
            "It agrees with taking the numbers of states from the data.",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(
            states: tuple[int, ...], alpha: float = 0.0, seen: tuple[int, ...] = ()
        ) -> tuple[np.ndarray, tuple[int, ...], float]:
            """Only the first `seen` states of each column occur, and they do in every combination."""
            cells = list(np.ndindex(seen or states))
            extra = [rng.choice(cells) for _ in range(len(cells) + 1)]
            return np.array(rng.shuffled(cells + extra)), states, alpha

        return cls.with_cases(
            {
                "one parent and no prior count": [case((2, 2)), case((2, 3)), case((4, 2))],
                "a prior count": [
                    case((2, 2), 1.0),
                    case((3, 2), 0.5),
                    case((2, 3), float(rng.integer(2, 5))),
                ],
                "no parents or several": [case((3,)), case((2,)), case((2, 2, 2)), case((3, 2, 3))],
                "states that never occur": [
                    case((2, 3), seen=(2, 2)),
                    case((3, 2), seen=(2, 2)),
                    case((2, 3), 1.0, seen=(1, 2)),
                    case((2, 2, 3), seen=(2, 1, 3)),
                ],
            }
        )
