from typing import Any

from exercises import kit
from exercises.kit import Draw, Flags, Independence, Mistake, Set, Steps, exercise, given, networks

FURTHER = "A child's children are descendants too, and so on downwards."
UNRELATED = "Non-descendants are not just the ancestors: they are all that no directed path leads to."
SWAPPED = "The two sets have changed places. What is given goes after the bar."
UNCONDITIONED = "The statement must be conditioned on something."
NO_STATEMENT = "every node's non-descendants are its parents, so there is no statement to make"


@exercise("local-independencies", topic="Bayesian networks")
class LocalIndependencies(networks.OnAGraph):
    """A node's parents, its non-descendants and its local Markov statement."""

    node: str = given("The node that is asked about.", written=kit.Label)

    def draw(self, rng: Draw) -> None:
        dag = self.set_graph(rng, [self.node] if kit.pinned("node") else [], extra=2)
        if kit.pinned("node"):
            return
        possible = [node for node in dag.nodes if self.others(node)]
        kit.require(possible, NO_STATEMENT)
        # Only a drawn graph can spare its dull nodes: a fixed one would be left with too few questions.
        if self.is_random():
            inner = [node for node in possible if dag.parents[node] and dag.children[node]]
            wide = [node for node in inner if dag.non_descendants(node) != dag.ancestors(node)]
            deep = [node for node in wide if len(dag.descendants(node)) > len(dag.children[node])]
            kit.prefer(deep, "no node has a parent, a grandchild and a node that is off its line")
            possible = deep or inner or possible
        self.node = rng.choice(possible)

    def others(self, node: str) -> list[str]:
        dag = self.dag
        return [other for other in dag.non_descendants(node) if other not in dag.parents[node]]

    @property
    def has_statement(self) -> bool:
        return bool(self.others(self.node))

    def solve(self) -> Steps:
        dag, node, others = self.dag, self.node, self.others(self.node)
        above, ancestors, rest = dag.parents[node], dag.ancestors(node), dag.non_descendants(node)
        unchilded = [other for other in self.nodes if other not in (node, *dag.children[node])]
        over: dict[str, Any] = {"universe": self.nodes, "plausible": {node}.isdisjoint}
        yield {"descendants": dag.descendants(node), "others": others}

        yield Set("parents", above, why=f"Look for the arrows that point into {node}.", **over)
        yield Mistake(dag.children[node], "These are the children. An arrow runs from parent to child.")
        yield Mistake(ancestors, "These are all the ancestors. A parent is one arrow away.", sometimes=True)

        also = [others, lambda parents: {name: 1 - parents[name] for name in rest}]
        why = f"First find all that the arrows lead to from {node}."
        yield Set("non_descendants", rest, also=also, alone=not rest, why=why, **over)
        yield Mistake(dag.descendants(node), "These are the descendants.", sometimes=True)
        yield Mistake([*rest, node], "Leave out the node itself.", credit="1/2")
        yield Mistake(ancestors, UNRELATED, sometimes=True)
        yield Mistake(unchilded, FURTHER, sometimes=True, credit=None)
        if not others:
            return

        def statement(parents: Flags, non_descendants: Flags) -> tuple[Any, Any, Any]:
            held = {name: flag for name, flag in parents.items() if name != node}
            return [node], {name: non_descendants[name] * (1 - held[name]) for name in held}, held

        yield Independence("statement", statement, universe=self.nodes)
        if above:
            yield Mistake(lambda non_descendants: ([node], non_descendants, []), UNCONDITIONED)
            yield Mistake(([node], others, []), UNCONDITIONED)
            yield Mistake(([node], above, others), SWAPPED)
        for wrong, message in ((unchilded, FURTHER), (ancestors, UNRELATED)):
            if side := [name for name in wrong if name not in above]:
                yield Mistake(([node], side, above), message, sometimes=True, credit=None)
