from math import prod
from typing import Annotated, Self

from pydantic import Field

from exercises.catalogue.graphical._graphs import SMALL, Edges, Size, draw_graph
from exercises.catalogue.graphical._networks import draw_network
from exercises.catalogue.graphical._sources import NetworkOption
from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Integer, Mistake, Solution
from exercises.parts.graphs import Factorisation
from exercises.values import Label
from solutions.graphs import Dag, Edge
from solutions.networks import free_parameters

ENTRIES = "This counts entries. Probabilities that must sum to 1 are not all free."
ANCESTORS = "Condition each variable on its parents alone, not on all its ancestors."


@exercise("bn-factorisation", topic="Bayesian networks", title="Factorising a joint distribution")
class BnFactorisation:
    """The factorisation that a graph stands for, and its free parameters against the full joint's."""

    nodes: list[str]
    edges: list[Edge]
    states: dict[str, int]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "random",
        edges: Edges | None = None,
        states: dict[Label, Annotated[int, Field(ge=2, le=100)]] | None = None,
        nodes: Size = 6,
    ) -> Self:
        """
        network: random, student or a BIF file's path. Its graph and its numbers of states are used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        states: How many values each variable takes, such as {A: 2, B: 3}. Any that are left out are the
            network's, or drawn.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        """
        dag = draw_graph(rng, network, edges, nodes, list(states or {}))
        if network == "random":
            sizes = {node: rng.choice([2, 2, 2, 3, 3, 4, 5]) for node in dag.nodes}
        else:
            named = draw_network(rng, network).named
            sizes = {node: len(named[node].states) for node in dag.nodes}
        return cls(dag.nodes, dag.edges, sizes | (states or {}))

    def solve(self) -> Solution:
        dag, states = Dag(self.edges, self.nodes), self.states
        parents = {node: dag.parents[node] for node in dag.order}
        above = {node: [states[parent] for parent in parents[node]] for node in dag.order}
        free = {node: free_parameters(states[node], above[node]) for node in dag.order}
        joint = prod(states.values())
        # In a large graph, nobody lists every ancestor, and the product would be too long to read.
        ancestral = [{node: dag.ancestors(node) for node in dag.order}] if len(dag.nodes) <= SMALL else []
        parts = [
            Factorisation(
                "factorisation",
                parents,
                marks=2,
                universe=self.nodes,
                mistakes=[
                    Mistake(
                        dag.children, "The arrows are read backwards. Condition on parents, not children."
                    ),
                    *(Mistake(product, ANCESTORS, sometimes=True) for product in ancestral),
                    Mistake({node: [] for node in dag.order}, "This makes all the variables independent."),
                ],
            ),
            Integer(
                "network_parameters",
                sum(free.values()),
                mistakes=[
                    Mistake(sum(states[node] * prod(above[node]) for node in dag.order), ENTRIES),
                    Mistake(
                        sum(states[node] * prod(above[node]) - 1 for node in dag.order),
                        "Every row of a table sums to 1, not the table as a whole.",
                    ),
                ],
            ),
            Integer(
                "joint_parameters",
                free_parameters(joint),
                mistakes=[
                    Mistake(joint, ENTRIES),
                    Mistake(prod(n - 1 for n in states.values()), "Only the whole joint table sums to 1."),
                ],
            ),
        ]
        return Solution(parts, working={"parents": parents, "above": above, "free": free})
