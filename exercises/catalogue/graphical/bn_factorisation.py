from math import prod
from typing import Annotated

from pydantic import Field

from exercises import kit
from exercises.kit import Draw, Factorisation, Integer, Mistake, Steps, exercise, networks, option, when
from solutions.networks import free_parameters

ENTRIES = "This counts entries. Probabilities that must sum to 1 are not all free."
ANCESTORS = "Condition each variable on its parents alone, not on all its ancestors."
ROWS = "Every row of a table sums to 1, not the table as a whole."


@exercise("bn-factorisation", topic="Bayesian networks", title="Factorising a joint distribution")
class BnFactorisation(networks.OnAGraph):
    """The factorisation that a graph stands for, and its free parameters against the full joint's."""

    states: dict[str, int]
    network: networks.NetworkOption = option(
        "random, student or a BIF file's path. Its graph and its numbers of states are used.", "random"
    )
    sizes: dict[kit.Label, Annotated[int, Field(ge=2, le=100)]] | None = option(
        "How many values each variable takes, such as {A: 2, B: 3}. "
        "Any that are left out are the network's, or drawn.",
        called="states",
    )
    size: networks.Size = option(networks.SIZE_HELP, 6, called="nodes")

    def draw(self, rng: Draw) -> None:
        dag = self.set_graph(rng, list(self.sizes or {}))
        if self.network == "random":
            sizes = {node: rng.choice([2, 2, 2, 3, 3, 4, 5]) for node in dag.nodes}
        else:
            named = networks.draw_network(rng, self.network).named
            sizes = {node: len(named[node].states) for node in dag.nodes}
        self.states = sizes | (self.sizes or {})
        if not kit.pinned("network", "edges"):
            rows = sum(prod(sizes[parent] for parent in dag.parents[node]) for node in dag.nodes)
            kit.bound_work(rows, (3 * self.size, 4 * self.size), "table rows")

    def solve(self) -> Steps:
        dag, states, joint = self.dag, self.states, prod(self.states.values())
        # In a large graph, nobody lists every ancestor, and a formula over all pairs would swell the key.
        is_small = len(dag.nodes) <= networks.SMALL
        near = dict.fromkeys(dag.nodes, dag.nodes) if is_small else dag.neighbours

        parents = {node: dag.parents[node] for node in dag.order}
        yield Factorisation("factorisation", parents, marks=2, universe=self.nodes)
        yield Mistake(dag.children, "The arrows are read backwards. Condition on parents, not children.")
        yield Mistake({node: [] for node in dag.order}, "This makes all the variables independent.")
        if is_small:
            yield Mistake({node: dag.ancestors(node) for node in dag.order}, ANCESTORS, sometimes=True)

        def counted(given: dict[str, kit.Flags], less: int) -> int:
            """The entries of all the tables, less so many in each row."""
            rows = {n: prod(when(given[n][p], states[p], 1) for p in near[n] if p != n) for n in dag.nodes}
            return sum((states[node] - less) * rows[node] for node in dag.nodes)

        yield Integer("network_parameters", lambda factorisation: counted(factorisation, less=1))
        yield Mistake(lambda factorisation: counted(factorisation, less=0), ENTRIES)
        yield Mistake(lambda factorisation: counted(factorisation, less=0) - len(states), ROWS)

        yield Integer("joint_parameters", free_parameters(joint), alone=True)
        yield Mistake(joint, ENTRIES, credit="1/2")
        yield Mistake(prod(n - 1 for n in states.values()), "Only the whole joint table sums to 1.")
        above = {node: [states[parent] for parent in parents[node]] for node in dag.order}
        yield {"above": above, "free": {node: free_parameters(states[node], above[node]) for node in above}}
