"""The graphs and networks that graphical-model exercises draw."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from math import prod
from typing import Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator
from sympy import Rational

from exercises.draw import Draw, Redraw
from exercises.networks.sources import NetworkOption, Supplied, check_name
from exercises.values import written
from solutions.elimination import Plan
from solutions.errors import Refused
from solutions.graphs import Dag, Edge
from solutions.networks import STUDENT, Network, Variable

TOO_LARGE = "the network is too large for paper"
MOST_TABLES_PRINTED = 12
MOST_ENTRIES_PRINTED = 240
MOST_ENTRIES_DRAWN = 72
MOST_PRODUCTS_DRAWN = 40
MOST_ENTRIES_STORED = 20_000

_PARTS = 20
"""Drawn probabilities are multiples of one such part."""
# No node is called P or N, which name tables, nor X, Y or Z, which explain the notation.
_ALPHABETS = ("ABCDEFGHJKLM", "QRSTUVWMLKJH")


def _store(network: Network) -> list[dict[str, Any]]:
    return [vars(v) | {"table": [list(map(written, row)) for row in v.table]} for v in network.variables]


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
    return tuple(tuple(rng.distribution(states, _PARTS)) for _ in range(rows))


def _graded_table(rng: Draw, ranks: list[int], states: int) -> tuple[tuple[Rational, ...], ...]:
    """Different rows, in which a higher rank puts more weight on the earlier states."""
    running = [accumulate(rng.counts(states, _PARTS)) for _ in ranks]
    graded = zip(*map(sorted, zip(*running, strict=True)), strict=True)
    rows = [tuple(high - low for low, high in pairwise([0, *totals])) for totals in graded]
    if len(set(rows)) < len(rows):
        return _graded_table(rng, ranks, states)
    return tuple(tuple(Rational(count, _PARTS) for count in rows[rank]) for rank in ranks)


def _drawn_student(rng: Draw) -> Network:
    """Intelligence helps the grade and score, difficulty harms the grade, and the grade helps the letter."""
    low, high = rng.shuffled([1, 2])
    ranks = {"G": [low, 0, 3, high], "S": [1, 0], "L": [0, 1, 2]}

    def table(variable: Variable) -> tuple[tuple[Rational, ...], ...]:
        if variable.parents:
            return _graded_table(rng, ranks[variable.name], len(variable.states))
        # With even chances, a student who forgot to weight by them would be right.
        rarer = rng.decimal("0.15", "0.45", step="0.05")
        return (tuple(rng.shuffled([rarer, 1 - rarer])),)

    return Network(tuple(replace(variable, table=table(variable)) for variable in STUDENT.variables))


def draw_network(rng: Draw, network: NetworkOption, *pins: object) -> Network:
    """`pins` are the options that name variables."""
    if network == "random" and any(pins):
        raise Refused("a random network's variables cannot be pinned. Use student-random or your own network")
    if isinstance(network, Supplied):
        return network.network
    if network == "student":
        return STUDENT
    if network == "student-random":
        return _drawn_student(rng)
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
        check_name(network, name)
        if state not in (states := network.named[name].states):
            raise Refused(f"{name} has no state {state!r}. Its states are {', '.join(states)}")


def drawable(option: NetworkOption, network: Network) -> Network:
    """The part of a network from which questions are drawn."""
    return option.shallow if isinstance(option, Supplied) else network


def failure(option: NetworkOption) -> type[Exception]:
    """What to raise when a search of the graph finds no question. Only a random graph can be drawn again."""
    return Redraw if option == "random" else Refused


def fits_paper(network: Network) -> bool:
    tables = sum(bool(variable.table) for variable in network.variables)
    return tables <= MOST_TABLES_PRINTED and network.entries <= MOST_ENTRIES_PRINTED


def file_in_place_of_tables(option: NetworkOption, needed: Network) -> str:
    """The name of the file that a question points to, or "" where it can print the tables that it needs."""
    if fits_paper(needed):
        return ""
    if not isinstance(option, Supplied) or not option.file:
        raise Refused(f"{TOO_LARGE}. Put it in a BIF file that students can load")
    if needed.entries > MOST_ENTRIES_STORED:
        raise Refused(
            f"{TOO_LARGE}, and the question needs over {MOST_ENTRIES_STORED:,} of its probabilities"
        )
    return option.file


def draw_states(rng: Draw, network: Network, names: Iterable[str]) -> dict[str, str]:
    return {name: rng.choice(network.named[name].states) for name in names}


def suits_hand(network: Network, plans: Iterable[Plan]) -> bool:
    return (
        network.entries <= MOST_ENTRIES_DRAWN and sum(plan.products for plan in plans) <= MOST_PRODUCTS_DRAWN
    )
