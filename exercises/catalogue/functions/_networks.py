"""A Bayesian network as a student's function gets it: a dictionary of parents and one of arrays."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from exercises.catalogue.functions._cases import distributions
from exercises.kit import Draw
from solutions.networks import Network, Variable

Parents: TypeAlias = dict[str, list[str]]
Tables: TypeAlias = dict[str, np.ndarray]

CHAIN = ({"A": [], "B": ["A"]}, {"A": np.array([0.4, 0.6]), "B": np.array([[0.1, 0.9], [0.5, 0.5]])})
COLLIDER = (
    {"C": ["B", "A"], "A": [], "B": []},
    {
        "C": np.array([[[0.9, 0.1], [0.6, 0.4]], [[0.3, 0.7], [0.2, 0.8]]]),
        "A": np.array([0.5, 0.5]),
        "B": np.array([0.8, 0.2]),
    },
)


def draw_network(rng: Draw, families: str, states: str = "") -> tuple[Parents, Tables, dict[str, str]]:
    """Parents and tables for a graph written as "a b c:ab", and the name drawn for each of its letters.

    `states` has a digit for each variable. Any that it leaves out have two states.
    """
    graph = {family[0]: family[2:] for family in families.split()}
    sizes = dict(zip(graph, map(int, states.ljust(len(graph), "2")), strict=True))
    name = dict(zip(graph, rng.sample("ABCDEFGHJKLM", len(graph)), strict=True))
    parents = {name[node]: [name[parent] for parent in above] for node, above in graph.items()}
    tables = {name[node]: distributions(rng, *(sizes[n] for n in graph[node] + node)) for node in graph}
    return parents, tables, name


def draw_states(rng: Draw, tables: Tables, names: Iterable[str]) -> dict[str, int]:
    return {name: rng.integer(0, tables[name].shape[-1] - 1) for name in names}


def reordered(rng: Draw, entries: Mapping[str, Any]) -> dict[str, Any]:
    return dict(rng.shuffled(entries.items()))


def exact_network(parents: Parents, tables: Mapping[str, Any]) -> Network:
    """The same network for the solver, whose states are called "0", "1" and so on."""
    variables = []
    for name, above in parents.items():
        table = np.array(tables[name], dtype=object)
        size = table.shape[-1]
        rows = tuple(map(tuple, table.reshape(-1, size)))
        variables.append(Variable(name, tuple(map(str, range(size))), tuple(above), rows))
    return Network(tuple(variables))


def named_states(assignment: Mapping[str, int]) -> dict[str, str]:
    return {name: str(state) for name, state in assignment.items()}
