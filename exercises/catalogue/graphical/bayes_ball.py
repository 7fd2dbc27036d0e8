from typing import Self

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.networks.graphs import (
    AS_CHAIN,
    COLLIDER_MISTAKES,
    Edges,
    Names,
    Size,
    check_nodes,
    draw_graph,
    reached_by_mistake,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Mistake, Set, Solution
from exercises.values import Label
from solutions.errors import Refused
from solutions.graphs import Dag, Edge, reachable, shortest_paths, shortest_trails, trail


@exercise("bayes-ball", topic="Bayesian networks", title="Bayes ball")
class BayesBall:
    """Every node that is reachable from a node by an active path, with the evidence and without it."""

    nodes: list[str]
    edges: list[Edge]
    start: str
    given: list[str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "random",
        edges: Edges | None = None,
        start: Label | None = None,
        given: Names | None = None,
        nodes: Size = 8,
    ) -> Self:
        """
        network: random, student or a BIF file's path. Only its graph is used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        start: The node from which the ball starts.
        given: The observed nodes.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        """
        about = [*([start] if start else []), *(given or [])]
        dag = draw_graph(rng, network, edges, nodes, about)
        check_nodes(dag.nodes, about)
        if len(dag.nodes) < 2 or (not start and len(about) == len(dag.nodes)):
            raise Refused("the ball needs an unobserved node to start from, and another node")
        start = start or rng.choice(node for node in dag.nodes if node not in about)
        if given is None:
            others = [node for node in dag.nodes if node != start]
            given = rng.sample(others, 2 if len(others) > 4 else 1)
            if network == "random" and not edges:
                reached = reachable(dag, start, given)
                require(
                    1 < len(reached) < len(others) - len(given), "the ball reaches too little or everything"
                )
                as_chains = reached_by_mistake(dag, start, given, AS_CHAIN)
                require(as_chains != set(reached), "no collider makes a difference")
        return cls(dag.nodes, dag.edges, start, sorted(given))

    def solve(self) -> Solution:
        dag = Dag(self.edges, self.nodes)
        asked: dict[str, list[str]] = {"reachable": self.given} | (
            {"without_evidence": []} if self.given else {}
        )
        parts, active, blocked = [], {}, {}
        for name, given in asked.items():
            reached = reachable(dag, self.start, given)
            mistakes = [
                Mistake(sorted(reached_by_mistake(dag, self.start, given, advice)), advice, sometimes=True)
                for advice in COLLIDER_MISTAKES
            ]
            parts.append(
                Set(
                    name,
                    reached,
                    marks=2 if given else 1,
                    universe=self.nodes,
                    mistakes=mistakes,
                    plausible={self.start, *given}.isdisjoint,
                )
            )
            active[name] = list(shortest_trails(dag, self.start, given).values())
            blocked[name] = [
                trail(dag, path, given)
                for node, path in shortest_paths(dag, self.start, lambda *_: True).items()
                if node not in (*reached, *given)
            ]
        return Solution(parts, working={"active": active, "blocked": blocked})
