"""The graphs and networks that graphical-model exercises draw."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import PlainSerializer, PlainValidator
from sympy import Rational

from exercises.draw import Draw
from grader.errors import suggest
from solutions.errors import Refused
from solutions.graphs import Dag, Edge
from solutions.networks import STUDENT, Network, Variable

NetworkOption: TypeAlias = Literal["student", "student-random", "random"]

_ALPHABETS = ("ABCDEFGHJKLM", "PQRSTUVWXYZO")


def _store(network: Network) -> list[dict[str, Any]]:
    return [vars(v) | {"table": [list(map(str, row)) for row in v.table]} for v in network.variables]


def _restore(stored: list[dict[str, Any]]) -> Network:
    return Network(
        tuple(
            Variable(
                v["name"],
                tuple(v["states"]),
                tuple(v["parents"]),
                tuple(tuple(map(Rational, row)) for row in v["table"]),
            )
            for v in stored
        )
    )


GivenNetwork: TypeAlias = Annotated[Network, PlainValidator(_restore), PlainSerializer(_store)]


def draw_edges(rng: Draw, size: int, extra: int = 1) -> list[Edge]:
    """A connected acyclic graph: a tree and `extra` more edges, with at most two parents to a node."""
    order = rng.shuffled(rng.choice(_ALPHABETS)[:size])
    links = {
        tuple(sorted((rng.choice(placed), node))) for node, placed in _growing(rng.shuffled(range(size)))
    }
    spare = [(a, b) for b in range(size) for a in range(b) if (a, b) not in links]
    links |= set(rng.sample(spare, min(extra, len(spare))))
    if any(sum(child == node for _, child in links) > 2 for node in range(size)):
        return draw_edges(rng, size, extra)
    return sorted((order[a], order[b]) for a, b in links)


def _growing(nodes: list[int]) -> list[tuple[int, list[int]]]:
    return [(node, nodes[:i]) for i, node in enumerate(nodes) if i]


def _drawn_table(rng: Draw, rows: int, states: int) -> tuple[tuple[Rational, ...], ...]:
    return tuple(tuple(rng.distribution(states)) for _ in range(rows))


def draw_network(rng: Draw, network: NetworkOption) -> Network:
    if network == "student":
        return STUDENT
    if network == "student-random":
        return Network(
            tuple(replace(v, table=_drawn_table(rng, len(v.table), len(v.states))) for v in STUDENT.variables)
        )
    dag = Dag(draw_edges(rng, 5, extra=rng.integer(0, 1)))
    states = {name: (f"{name.lower()}0", f"{name.lower()}1") for name in dag.order}
    return Network(
        tuple(
            Variable(
                name,
                states[name],
                tuple(parents),
                _drawn_table(rng, prod(len(states[p]) for p in parents), 2),
            )
            for name in dag.order
            for parents in [dag.parents[name]]
        )
    )


def check_states(network: Network, assignment: Mapping[str, str]) -> None:
    for name, state in assignment.items():
        if name not in network.named:
            raise Refused(f"the network has no variable {name!r}. {suggest(name, network.named)}")
        if state not in (states := network.named[name].states):
            raise Refused(f"{name} has no state {state!r}. Its states are {', '.join(states)}")
