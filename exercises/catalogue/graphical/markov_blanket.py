from itertools import combinations

from exercises import kit
from exercises.kit import Draw, Mistake, Set, Steps, exercise, given, networks, prefer
from solutions.graphs import Dag, Edge

CO_PARENTS = "The other parents of the node's children are missing. Observing a child opens a path to them."
SIBLINGS = (
    "Sharing a parent is not enough, since observing that parent blocks the path. Look for shared children."
)
UNCHANGED = "This is the blanket before the change. See which nodes share a child now."
DECOYS = 4


def sharing(relatives: dict[str, list[str]]) -> list[Edge]:
    """The pairs that have a child in common, given each node's parents; or a parent, given the children."""
    return sorted({pair for family in relatives.values() for pair in combinations(sorted(family), 2)})


def turned(dag: Dag, arrow: Edge) -> Dag:
    return Dag([(b, a) if (a, b) == arrow else (a, b) for a, b in dag.edges], dag.nodes)


@exercise("markov-blanket", topic="Bayesian networks", title="Markov blankets and the moral graph")
class MarkovBlanket(networks.OnAGraph):
    """A node's Markov blanket, the edges that the moral graph adds, and what reversing an arrow does."""

    node: kit.Label = given("The node whose blanket is asked for. It needs `edges` or a `network`.")
    pairs: list[Edge]
    arrow: Edge

    def draw(self, rng: Draw) -> None:
        dag = self.set_graph(rng, [self.node] if kit.pinned("node") else [], extra=2)
        self.node = rng.choice(dag.nodes)
        blanket = dag.markov_blanket(self.node)
        prefer(len(blanket) > len(dag.neighbours[self.node]), "the node's children have no other parents")
        prefer(len(blanket) < len(dag.nodes) - 1, "the blanket is the whole graph")
        if self.is_random():
            kit.bound_work(len(blanket), (3, 5), "nodes in the blanket")

        apart = [(a, b) for a, b in combinations(dag.nodes, 2) if b not in dag.neighbours[a]]
        married, siblings = sharing(dag.parents), sharing(dag.children)
        decoys = sorted(rng.shuffled(p for p in apart if p not in married), key=lambda p: p not in siblings)
        self.pairs = sorted([pair for pair in apart if pair in married] + decoys[:DECOYS])
        kit.require(self.pairs, "every two nodes are joined already, so the moral graph can add nothing")

        # Reversing an arrow makes a cycle if another directed path joins its ends.
        safe = [(a, b) for a, b in dag.edges if not any(b in dag.descendants(c) for c in dag.children[a])]
        telling = [arrow for arrow in safe if turned(dag, arrow).markov_blanket(self.node) != blanket]
        prefer(telling, "no reversed arrow changes the blanket")
        self.arrow = rng.choice(telling or safe)

    def solve(self) -> Steps:
        dag, node, after = self.dag, self.node, turned(self.dag, self.arrow)
        old, new = dag.markov_blanket(node), after.markov_blanket(node)
        siblings = {child for parent in dag.parents[node] for child in dag.children[parent]} - {node}
        yield {"after": after}

        yield Set("blanket", old, universe=self.nodes, marks=2, exam=True, plausible=lambda s: node not in s)
        yield Mistake(dag.neighbours[node], CO_PARENTS, credit="1/4")
        yield Mistake(
            dag.parents[node], "Parents are not enough: a node's children are evidence about it too."
        )
        yield Mistake({*old, *siblings}, SIBLINGS, sometimes=True, credit=None)
        yield Mistake([*old, node], "A node is not in its own blanket.", credit="1/2")

        def numbers(pairs: list[Edge]) -> list[str]:
            return [str(n) for n, pair in enumerate(self.pairs, 1) if pair in pairs]

        yield Set(
            "added", numbers(sharing(dag.parents)), universe=numbers(self.pairs), pairs=self.pairs, alone=True
        )
        yield Mistake(numbers(sharing(dag.children)), SIBLINGS, sometimes=True)

        def revised(blanket: kit.Flags) -> dict[str, object]:
            return {n: blanket[n] if (n in old) == (n in new) else n in new for n in self.nodes}

        yield Set("reversed", revised, universe=self.nodes, plausible=lambda s: node not in s)
        yield Mistake(old, UNCHANGED)
        yield Mistake(after.neighbours[node], CO_PARENTS, sometimes=True)
