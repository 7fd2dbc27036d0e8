from exercises import kit
from exercises.kit import Draw, Mistake, Refused, Set, Steps, exercise, networks, option, prefer
from solutions import graphs

FORWARDS = "The ball travels against the arrows as well as with them."
STILL_OBSERVED = "This still uses the evidence. Start again with no node shaded."
WHY = "At each node, ask whether the path's arrows meet there, and what is observed."


@exercise("bayes-ball", topic="Bayesian networks", title="Bayes ball")
class BayesBall(networks.OnAGraph):
    """Every node that is reachable from a node by an active path, with the evidence and without it."""

    start: str = kit.given("The node from which the ball starts.", written=kit.Label)
    given: list[str] = kit.given("The observed nodes.", written=networks.Names)
    size: networks.Size = option(networks.SIZE_HELP, 8, called="nodes")

    def draw(self, rng: Draw) -> None:
        about = ([self.start] if kit.pinned("start") else []) + (self.given if kit.pinned("given") else [])
        dag = self.set_graph(rng, about)
        networks.check_nodes(dag.nodes, about)
        if not kit.pinned("start"):
            if len(about) == len(dag.nodes):
                raise Refused("the ball needs an unobserved node to start from")
            self.start = rng.choice(node for node in dag.nodes if node not in about)
        if not (others := [node for node in dag.nodes if node != self.start]):
            raise Refused("the ball needs another node to go to")
        self.given = sorted(rng.sample(others, 2 if len(others) > 4 else 1))
        if self.is_random():
            reached = set(graphs.reachable(dag, self.start, self.given))
            freely = set(graphs.reachable(dag, self.start, [])) - set(self.given)
            as_chains = networks.reached_by_mistake(dag, self.start, self.given, networks.AS_CHAIN)
            prefer(reached != as_chains, "no collider makes a difference")
            prefer(reached != freely, "the evidence makes no difference")
            kit.bound_work(len(reached), (2, len(others) - len(self.given) - 1), "nodes to reach")

    def solve(self) -> Steps:
        dag, start = self.dag, self.start
        asked = {"reachable": self.given, "without_evidence": []} if self.given else {"reachable": []}
        active, blocked = {}, {}
        for name, seen in asked.items():
            reached, marks = graphs.reachable(dag, start, seen), 2 if seen else 1
            could = {start, *seen}.isdisjoint
            yield Set(name, reached, marks=marks, universe=self.nodes, alone=True, why=WHY, plausible=could)
            for advice in networks.COLLIDER_MISTAKES:
                mistaken = sorted(networks.reached_by_mistake(dag, start, seen, advice))
                yield Mistake(mistaken, advice, sometimes=True, credit=None)
            yield Mistake([n for n in dag.descendants(start) if n not in seen], FORWARDS, sometimes=True)
            yield Mistake([*reached, start], "Leave out the node that the ball starts from.", credit="1/2")
            if seen:
                yield Mistake([*reached, *seen], "An observed node is never reachable.", credit="1/2")
            elif self.given:
                yield Mistake(lambda reachable: reachable, STILL_OBSERVED, sometimes=True)

            active[name] = list(graphs.shortest_trails(dag, start, seen).values())
            paths = graphs.shortest_paths(dag, start, lambda *_: True)
            blocked[name] = [graphs.trail(dag, paths[n], seen) for n in paths if n not in (*reached, *seen)]
        yield {"active": active, "blocked": blocked}
