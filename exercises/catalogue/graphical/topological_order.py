from exercises import kit
from exercises.kit import Draw, Mistake, Order, Set, Steps, exercise, networks
from solutions.graphs import removal_rounds

ONE_ORDER = "This is the last node of one order. Other valid orders may end differently."


@exercise("topological-order", topic="Bayesian networks")
class TopologicalOrder(networks.OnAGraph):
    """A topological order of a graph, where any valid one is right, and the nodes that could come last."""

    def draw(self, rng: Draw) -> None:
        dag = self.set_graph(rng, extra=3)
        if self.is_random():
            kit.prefer(sum(not below for below in dag.children.values()) > 1, "only one node can come last")
            kit.bound_work(len(removal_rounds(dag)), (self.size // 2, self.size // 2 + 2), "rounds")

    def solve(self) -> Steps:
        dag, nodes = self.dag, self.nodes
        rounds = removal_rounds(dag)
        found = [node for ready in rounds for node in ready]
        yield {"rounds": rounds}

        yield Order("order", found, marks=2, universe=nodes, before=self.edges)
        yield Mistake(found[::-1], "This is backwards. A parent comes before its children.")
        yield Mistake(nodes, "This is the order of the names, which ignores the arrows.")
        by_parents = sorted(nodes, key=lambda node: len(dag.parents[node]))
        yield Mistake(by_parents, "Having fewer parents does not put a node earlier.", sometimes=True)

        leaves = [node for node in nodes if not dag.children[node]]
        why = "Ask of each node whether any other has to come after it."
        yield Set("last", leaves, universe=nodes, alone=True, why=why)
        yield Mistake(rounds[0], "These could come first, not last.")
        yield Mistake(rounds[-1], "A node need not be the deepest to come last.", sometimes=True, credit=None)
        end = len(nodes) - 1
        yield Mistake(lambda order: {n: order[n] >= end for n in nodes}, ONE_ORDER, sometimes=True)
