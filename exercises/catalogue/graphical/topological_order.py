from typing import Self

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.networks.graphs import Edges, Size, draw_graph
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Mistake, Set, Solution
from exercises.parts.graphs import Order
from solutions.graphs import Dag, Edge, removal_rounds


@exercise("topological-order", topic="Bayesian networks")
class TopologicalOrder:
    """A topological order of a graph, where any valid one is right, and the nodes that could come last."""

    nodes: list[str]
    edges: list[Edge]

    @classmethod
    def draw(
        cls, rng: Draw, network: NetworkOption = "random", edges: Edges | None = None, nodes: Size = 7
    ) -> Self:
        """
        network: random, student or a BIF file's path. Only its graph is used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        """
        dag = draw_graph(rng, network, edges, nodes, extra=3)
        return cls(dag.nodes, dag.edges)

    def solve(self) -> Solution:
        dag = Dag(self.edges, self.nodes)
        rounds = removal_rounds(dag)
        order = [node for nodes in rounds for node in nodes]
        by_parents = sorted(self.nodes, key=lambda node: len(dag.parents[node]))
        parts = [
            Order(
                "order",
                order,
                marks=2,
                universe=self.nodes,
                before=self.edges,
                mistakes=[
                    Mistake(order[::-1], "This is backwards. A parent comes before its children."),
                    Mistake(self.nodes, "This is the order of the names, which ignores the arrows."),
                    Mistake(by_parents, "Having fewer parents does not put a node earlier.", sometimes=True),
                ],
            ),
            Set(
                "last",
                [node for node in self.nodes if not dag.children[node]],
                universe=self.nodes,
                mistakes=[
                    Mistake(rounds[0], "These could come first, not last."),
                    Mistake(rounds[-1], "A node need not be the deepest to come last.", sometimes=True),
                ],
            ),
        ]
        return Solution(parts, working={"rounds": rounds})
