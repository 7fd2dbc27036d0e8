import itertools
from typing import Any, ClassVar, Self

import numpy as np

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
from exercises.kit import Draw, FunctionExercise, Mistake, exercise
from solutions import elimination

Query = tuple[Parents, Tables, str, dict[str, int]]


def posterior(
    parents: dict[str, list[str]], tables: dict[str, np.ndarray], query: str, evidence: dict[str, int]
) -> np.ndarray:
    """Return P(query | evidence) in a Bayesian network, with an entry for each state.

    `parents` and `tables` are dictionaries keyed by the variables' names, in any order.
    `parents` gives a list of its parents' names. `tables` gives an array with an axis
    for each parent, in the order of that list, and a last axis for the variable
    itself. So if `parents["C"]` is `["B", "A"]`, then `tables["C"][b, a, c]` is
    P(C = c | B = b, A = a).

    `query` is a name. `evidence` is a dictionary from other names to their observed
    states, counted from 0. It may be empty, and its probability is never 0. There are
    at most seven variables, so you can sum over every assignment.
    """
    sizes = {name: table.shape[-1] for name, table in tables.items()}
    choices = [[evidence[n]] if n in evidence else range(sizes[n]) for n in tables]
    totals = np.zeros(sizes[query])
    for states in itertools.product(*choices):
        state = dict(zip(tables, states, strict=True))
        probability = 1.0
        for name, table in tables.items():
            probability *= table[tuple(state[n] for n in [*parents[name], name])]
        totals[state[query]] += probability
    totals /= totals.sum()
    return totals


def _solved(parents: Parents, tables: dict[str, Any], query: str, evidence: dict[str, int]) -> np.ndarray:
    factor = elimination.posterior(exact_network(parents, tables), [query], named_states(evidence))
    return np.array(factor.values, dtype=float)


def _not_normalised(parents: Parents, tables: Tables, query: str, evidence: dict[str, int]) -> np.ndarray:
    axis = {name: i for i, name in enumerate(parents)}
    factors = [x for name in parents for x in (tables[name], [axis[n] for n in [*parents[name], name]])]
    seen = [x for name, s in evidence.items() for x in (np.eye(tables[name].shape[-1])[s], [axis[name]])]
    return np.array(np.einsum(*factors, *seen, [axis[query]]))


def _tables_of_evidence_left_out(
    parents: Parents, tables: Tables, query: str, evidence: dict[str, int]
) -> np.ndarray:
    flat = {name: np.ones_like(table) if name in evidence else table for name, table in tables.items()}
    return posterior(parents, flat, query, evidence)


@exercise("code-posterior", topic="Functions", title="A posterior in Python")
class CodePosterior(FunctionExercise):
    """Write `posterior(parents, tables, query, evidence)` for a small Bayesian network."""

    model = posterior
    exact = _solved
    examples: ClassVar[tuple[Query, ...]] = ((*CHAIN, "B", {}), (*COLLIDER, "B", {"C": 1}))
    forbid_calls = ("pgmpy.inference.VariableElimination",)
    explanation = (
        "This is inference by enumeration. Add the joint probability of each assignment that agrees with the "
        r"evidence to the total for its state of the query. The totals are $P(q, e)$, and dividing by their "
        r"sum, $P(e)$, gives $P(q \mid e)$."
    )
    mistakes = (
        Mistake(_not_normalised, "It agrees with P(query, evidence), not normalised.", credit="1/2"),
        Mistake(
            lambda parents, tables, query, _: posterior(parents, tables, query, {}),
            "It agrees with the evidence ignored.",
        ),
        Mistake(
            lambda parents, tables, query, seen: posterior(
                parents, tables, query, {n: s for n, s in seen.items() if s}
            ),
            "It agrees with taking state 0 to mean that a variable is not observed.",
        ),
        Mistake(_tables_of_evidence_left_out, "It agrees with leaving out the observed variables' tables."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(families: str, observed: str = "", states: str = "") -> Query:
            """A query on the variable `q`."""
            parents, tables, name = draw_network(rng, families, states)
            evidence = draw_states(rng, tables, [name[n] for n in observed])
            return reordered(rng, parents), reordered(rng, tables), name["q"], evidence

        def with_a_state_ruled_out() -> Query:
            parents, tables, query, evidence = case("q a:q b:q", "a", "3")
            ((name, state),) = evidence.items()
            impossible = rng.integer(0, 2)
            tables[name][impossible] = ruling_out(tables[name][impossible], state)
            return parents, tables, query, evidence

        return cls.with_cases(
            {
                "no evidence": [case("q", states="3"), case("a q:a"), case("a b q:ba c:q", states="323")],
                "evidence on causes": [
                    case("a q:a", "a"),
                    case("a b:a q:b", "a", "323"),
                    case("a b c:ab q:cb", "ab"),
                ],
                "evidence on effects": [
                    case("q a:q", "a"),
                    with_a_state_ruled_out(),
                    case("q a:q b:a c:q", "bc", "232"),
                ],
                "evidence on both an effect and another of its causes": [
                    case("q a b:aq", "ab"),
                    case("q a b:qa c:a d:b", "cd", "223"),
                    case("a q:a b:a c:bq d e:cd f:e", "bfd", "23"),
                ],
            }
        )
