from collections import Counter
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, Self

import numpy as np

from exercises.kit import AnyOf, Draw, FunctionExercise, Mistake, exercise, exposing
from solutions.extremes import argmax

Query = tuple[np.ndarray, list[int], dict[int, int]]


def map_assignment(joint: np.ndarray, query: list[int], evidence: dict[int, int]) -> tuple[int, ...]:
    """Return the most probable assignment to the query variables, given the evidence.

    Variables and their states are counted from 0. `joint` is an array with an axis for
    each variable: with three, `joint[a, b, c]` is P(X0 = a, X1 = b, X2 = c). `query`
    is a list of one or more variables. `evidence` is a dictionary from other variables
    to their observed states. It may be empty, and its probability is never 0. Any
    variable in neither is summed out.

    Return a tuple with a state for each variable of `query`, in that list's order,
    even if there is only one. If several tuples are most probable, any one is right.
    """
    totals = np.zeros([joint.shape[variable] for variable in query])
    for states in np.ndindex(joint.shape):
        if all(states[variable] == seen for variable, seen in evidence.items()):
            totals[tuple(states[variable] for variable in query)] += joint[states]
    return tuple(map(int, np.unravel_index(totals.argmax(), totals.shape)))


def _solved(joint: Any, query: list[int], evidence: dict[int, int]) -> AnyOf:
    totals: Counter[tuple[int, ...]] = Counter()
    for states, probability in np.ndenumerate(np.array(joint, dtype=object)):
        if evidence.items() <= dict(enumerate(states)).items():
            totals[tuple(states[variable] for variable in query)] += probability
    return AnyOf(argmax(totals))


def _best(joint: np.ndarray, query: list[int], evidence: dict[int, int]) -> AnyOf:
    """In thousandths, so that a tie is found exactly."""
    return _solved(np.rint(joint * 1000), query, evidence)


def _each_alone(joint: np.ndarray, query: list[int], evidence: dict[int, int]) -> list[int]:
    return [map_assignment(joint, [variable], evidence)[0] for variable in query]


def _not_summed(joint: np.ndarray, query: list[int], evidence: dict[int, int]) -> list[int]:
    states = map_assignment(joint, list(range(joint.ndim)), evidence)
    return [states[variable] for variable in query]


def _no_evidence(joint: np.ndarray, query: list[int], _: dict[int, int]) -> tuple[int, ...]:
    return map_assignment(joint, query, {})


def _in_axis_order(joint: np.ndarray, query: list[int], evidence: dict[int, int]) -> tuple[int, ...]:
    return map_assignment(joint, sorted(query), evidence)


@exercise("code-map-assignment", topic="Functions", title="A MAP assignment in Python")
class CodeMapAssignment(FunctionExercise):
    """Write `map_assignment(joint, query, evidence)`, for both MAP and marginal MAP."""

    model = map_assignment
    exact = _solved
    examples = (
        (np.array([[0.04, 0.36], [0.32, 0.28]]), [0, 1], {}),
        (np.array([[0.04, 0.36], [0.32, 0.28]]), [0], {}),
        (np.array([[[0.1, 0.2], [0.3, 0.05]], [[0.05, 0.1], [0.05, 0.15]]]), [2, 0], {1: 0}),
    )
    explanation = (
        "Keep the entries that agree with the evidence, add up those with the same states of the query, and "
        "take the largest total. Dividing by the probability of the evidence would not change which that is."
    )
    mistakes = (
        Mistake(_each_alone, "It agrees with maximising each variable alone."),
        Mistake(
            _not_summed, "It agrees with maximising over the other variables, which should be summed out."
        ),
        Mistake(_no_evidence, "It agrees with the evidence ignored."),
        Mistake(_in_axis_order, "It agrees with states in the order of the axes, not that of `query`."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def group(
            *roles: str, wrong: Sequence[Callable[..., Any]] = (), tied: bool = False, backwards: bool = False
        ) -> list[Any]:
            """In a role, each letter is a variable that is queried, evidence or summed out."""

            def case(role: str) -> Query:
                axes = rng.shuffled(role)
                shape = rng.shuffled([3, rng.integer(2, 3), 2, 2][: len(role)])
                query = sorted((i for i, axis in enumerate(axes) if axis == "q"), reverse=backwards)
                evidence = {i: rng.integer(0, shape[i] - 1) for i, axis in enumerate(axes) if axis == "e"}
                total = 40 if tied else 200
                while True:
                    joint = np.reshape(rng.counts(prod(shape), total), shape) / total
                    # A tie between single entries would let a bug that does not sum pass by luck.
                    questions = [query] if tied else [query, list(range(joint.ndim))]
                    if all((len(_best(joint, asked, evidence).values) > 1) == tied for asked in questions):
                        return joint, query, evidence

            return exposing(case, roles, _best, [*wrong, lambda _, query, __: [0] * len(query)])

        return cls.with_cases(
            {
                "every variable in the query": group("q", "qq", "qqq", wrong=[_each_alone]),
                "evidence": group("qe", "qqe", "qqee", wrong=[_each_alone, _no_evidence]),
                "variables to sum out": group("qs", "qqs", "qse", wrong=[_each_alone, _not_summed]),
                "a query that is not in rising order": group(
                    "qq", "qqe", "qqqs", wrong=[_in_axis_order], backwards=True
                ),
                "a tie": group("qq", "qs", "qqe", tied=True),
            }
        )
