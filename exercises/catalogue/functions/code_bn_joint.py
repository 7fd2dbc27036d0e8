import math
from typing import Any, Self

import numpy as np
from sympy import Rational

from exercises.catalogue.functions._cases import ruling_out
from exercises.catalogue.functions._networks import (
    CHAIN,
    COLLIDER,
    Parents,
    Tables,
    draw_network,
    draw_states,
    exact_network,
    named_states,
    reordered,
)
from exercises.kit import Draw, FunctionExercise, Mistake, exercise, exposing


def joint_probability(
    parents: dict[str, list[str]], tables: dict[str, np.ndarray], assignment: dict[str, int]
) -> float:
    """Return the probability of a full assignment in a Bayesian network.

    Each argument is a dictionary with a key for every variable's name, in any order.
    `parents` gives a list of its parents' names, and `assignment` its state,
    counted from 0. `tables` gives an array with an axis for each parent, in the
    order of that list, and a last axis for the variable itself. So if
    `parents["C"]` is `["B", "A"]`, then `tables["C"][b, a, c]` is
    P(C = c | B = b, A = a).
    """
    probability = 1.0
    for name, table in tables.items():
        states = [assignment[member] for member in [*parents[name], name]]
        probability *= table[tuple(states)]
    return probability


def _solved(parents: Parents, tables: dict[str, Any], assignment: dict[str, int]) -> Rational:
    return exact_network(parents, tables).joint(named_states(assignment))


def _factors(parents: Parents, tables: Tables, assignment: dict[str, int]) -> dict[str, float]:
    return {name: tables[name][tuple(assignment[n] for n in [*parents[name], name])] for name in parents}


def _sorted_parents(parents: Parents, tables: Tables, assignment: dict[str, int]) -> float:
    return joint_probability({name: sorted(above) for name, above in parents.items()}, tables, assignment)


def _own_state_first(parents: Parents, tables: Tables, assignment: dict[str, int]) -> float:
    return joint_probability(parents, {n: np.moveaxis(t, 0, -1) for n, t in tables.items()}, assignment)


@exercise("code-bn-joint", topic="Functions", title="A joint probability in Python")
class CodeBnJoint(FunctionExercise):
    """Write `joint_probability(parents, tables, assignment)` for a Bayesian network."""

    model = joint_probability
    exact = _solved
    examples = ((*CHAIN, {"A": 0, "B": 1}), (*COLLIDER, {"A": 0, "B": 1, "C": 1}))
    tolerance = 1e-14  # A right answer can be below the usual allowance.
    explanation = (
        r"$P(x_1, \ldots, x_n) = \prod_i P(x_i \mid \text{parents of } x_i)$: one entry from each table. "
        "The index must be a tuple, as numpy reads a list as several rows."
    )
    mistakes = (
        Mistake(lambda *case: sum(_factors(*case).values()), "It agrees with adding the factors."),
        Mistake(
            lambda parents, *rest: math.prod(p for n, p in _factors(parents, *rest).items() if parents[n]),
            "It agrees with leaving out the variables that have no parents.",
        ),
        Mistake(
            lambda *case: math.prod(p for p in _factors(*case).values() if p),
            "It agrees with skipping a factor that is zero.",
        ),
        Mistake(_sorted_parents, "It agrees with taking the parents in alphabetical order."),
        Mistake(_own_state_first, "It agrees with using the first axis for the variable's own state."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(families: str, states: str = "") -> tuple[Parents, Tables, dict[str, int]]:
            parents, tables, _ = draw_network(rng, families, states)
            return parents, tables, draw_states(rng, tables, tables)

        def with_zero(families: str, *, used: bool) -> tuple[Parents, Tables, dict[str, int]]:
            parents, tables, assignment = case(families)
            name = rng.choice(parents)
            row = tuple(assignment[parent] for parent in parents[name])
            tables[name][row] = ruling_out(tables[name][row], assignment[name] ^ (not used))
            return parents, tables, assignment

        def jumbled(families: str, states: str = "") -> tuple[Parents, Tables, dict[str, int]]:
            parents, tables, assignment = case(families, states)
            return dict(reversed(parents.items())), reordered(rng, tables), reordered(rng, assignment)

        return cls.with_cases(
            {
                "at most one parent to a variable": [
                    case("a", "3"),
                    case("a b:a"),
                    case("a b:a c:b d:a", "2323"),
                ],
                "several parents": [
                    *exposing(case, ["a b:a c:ba"], joint_probability, [_sorted_parents]),
                    case("a b c:ab d:b e:c", "223"),
                    case("a b c d:bca", "232"),
                ],
                "a zero in a table": [
                    with_zero("a b:a", used=True),
                    with_zero("a b:a c:b", used=False),
                    with_zero("a b c:ab", used=True),
                ],
                "children listed before their parents": [
                    jumbled("a b:a", "32"),
                    jumbled("a b c:ab d:c", "223"),
                    jumbled("a b c:ab d:a e:cd f g:fe h:g", "2322"),
                ],
            }
        )
