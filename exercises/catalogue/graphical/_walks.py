"""Paths through a graph, whichever way its arrows point."""

from itertools import pairwise

from exercises.kit import Draw, Refused, networks
from solutions.graphs import Dag

_MOST_PATHS = 2_000


def check_path(dag: Dag, path: list[str], given: list[str]) -> None:
    networks.check_nodes(dag.nodes, path)
    for one, other in pairwise(path):
        if other not in dag.neighbours[one]:
            raise Refused(f"the path goes from {one} to {other}, but no edge joins them")
    if path[0] in given or path[-1] in given:
        raise Refused("an end of the path is observed")


def usual_triples(dag: Dag) -> int:
    """Three, or as many as the graph's longest path has."""
    paths = [[node] for node in dag.nodes]
    for length in range(2, 6):
        paths = [[*path, node] for path in paths for node in dag.neighbours[path[-1]] if node not in path]
        if not paths:
            if length <= 3:
                raise Refused("the graph has no path of three nodes")
            return length - 3
        paths = paths[:_MOST_PATHS]
    return 3


def walk(rng: Draw, dag: Dag, length: int) -> list[str] | None:
    """None where it meets a dead end."""
    path = [rng.choice(dag.nodes)]
    while len(path) < length and (onward := [node for node in dag.neighbours[path[-1]] if node not in path]):
        path.append(rng.choice(onward))
    return path if len(path) == length else None


def draw_evidence(rng: Draw, dag: Dag, path: list[str]) -> list[str]:
    inner = [node for node in dag.nodes if node not in (path[0], path[-1])]
    count = rng.choice([0, 1, 1, 2, 2, 2] if len(inner) < 4 else [1, 2, 2])
    return sorted(rng.sample(inner, min(len(inner), count)))
