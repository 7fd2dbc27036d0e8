from typing import Self

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.networks.graphs import Edges, Size, draw_graph
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Mistake, Set, Solution, SolvedPart
from exercises.parts.graphs import Independence
from exercises.values import Label
from solutions.graphs import Dag, Edge

FURTHER = "A child's children are descendants too, and so on downwards."
UNRELATED = (
    "Non-descendants are not just the ancestors: they are all the nodes that no directed path leads to."
)


@exercise("local-independencies", topic="Bayesian networks")
class LocalIndependencies:
    """A node's parents, its non-descendants and its local Markov statement."""

    nodes: list[str]
    edges: list[Edge]
    node: str

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "random",
        edges: Edges | None = None,
        node: Label | None = None,
        nodes: Size = 7,
    ) -> Self:
        """
        network: random, student or a BIF file's path. Only its graph is used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        node: The node that is asked about.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        """
        dag = draw_graph(rng, network, edges, nodes, [node] if node else [], extra=2)
        if node:
            return cls(dag.nodes, dag.edges, node)
        possible = [node for node in dag.nodes if _others(dag, node)]
        # Only a drawn graph can spare its roots and leaves: a fixed one would be left with too few questions.
        if network == "random" and not edges:
            possible = [node for node in possible if dag.parents[node] and dag.children[node]]
        require(possible, "every node's non-descendants are its parents, so there is no statement to make")
        return cls(dag.nodes, dag.edges, rng.choice(possible))

    def solve(self) -> Solution:
        dag, node = Dag(self.edges, self.nodes), self.node
        parents, others, ancestors = dag.parents[node], _others(dag, node), dag.ancestors(node)
        unchilded = [other for other in self.nodes if other != node and other not in dag.children[node]]
        parts: list[SolvedPart] = [
            Set(
                "parents",
                parents,
                universe=self.nodes,
                plausible={node}.isdisjoint,
                mistakes=[
                    Mistake(
                        dag.children[node], "These are the children. An arrow runs from parent to child."
                    ),
                    Mistake(ancestors, "These are all the ancestors. A parent is one arrow away.", True),
                ],
            ),
            Set(
                "non_descendants",
                dag.non_descendants(node),
                universe=self.nodes,
                also=[others],
                plausible={node}.isdisjoint,
                mistakes=[
                    Mistake(dag.descendants(node), "These are the descendants.", True),
                    Mistake(ancestors, UNRELATED, True),
                    Mistake(unchilded, FURTHER, True),
                ],
            ),
        ]
        if others:
            slips = [
                (([node], others, []), "The statement must be conditioned on something."),
                (([node], parents, others), "The two sets have changed places."),
                (([node], _without(unchilded, parents), parents), FURTHER),
                (([node], _without(ancestors, parents), parents), UNRELATED),
            ]
            mistakes = [Mistake(slip, message, True) for slip, message in slips if slip[1]]
            parts.append(
                Independence("statement", ([node], others, parents), universe=self.nodes, mistakes=mistakes)
            )
        return Solution(parts, working={"descendants": dag.descendants(node), "others": others})

    @property
    def has_statement(self) -> bool:
        return bool(_others(Dag(self.edges, self.nodes), self.node))


def _without(nodes: list[str], left_out: list[str]) -> list[str]:
    return [node for node in nodes if node not in left_out]


def _others(dag: Dag, node: str) -> list[str]:
    return _without(dag.non_descendants(node), dag.parents[node])
