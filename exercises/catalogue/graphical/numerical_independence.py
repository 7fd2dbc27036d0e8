from sympy import Rational

from exercises import kit
from exercises.catalogue.graphical._beliefs import belief_claims
from exercises.catalogue.graphical._cancelling import CLEAR_GAP, retabled
from exercises.kit import Draw, Label, Matrix, Mistake, Refused, Steps, exercise, networks, option, require
from solutions.elimination import infer, plan, posterior

EDGE = "An edge allows dependence but does not force it. Only the numbers can tell."
UNWEIGHTED = "The rows are averaged as if equally likely. Weight each by the chance of the other parents."
SUMMED = "The rows are added as they stand. Weight each by the chance of the other parents."
WHY = "Compare the rows of the conditional table, entry by entry. Being close is not enough."
DRAWN = "Only drawn tables are made to give independence half the time."


@exercise("numerical-independence", topic="Bayesian networks", title="Independence in the numbers")
class NumericalIndependence(networks.OnANetwork):
    """Whether the tables make two variables independent although an edge joins them."""

    parent: str
    child: str
    source: networks.NetworkOption = option(
        f"{networks.NETWORK_HELP} {DRAWN}", "student-random", called="network"
    )
    edge: tuple[Label, Label] | None = option("The two variables, as [parent, child].")

    def draw(self, rng: Draw) -> None:
        edge, is_drawn = self.edge, self.has_drawn_tables()
        whole, independent = networks.draw_network(rng, self.source, edge), rng.chance()
        networks.check_nodes(list(whole.named), edge or [])
        if edge and edge not in whole.dag.edges:
            raise Refused(f"the network has no edge from {edge[0]} to {edge[1]}")
        edges = networks.drawable(self.source, whole).dag.edges
        shared = [(parent, child) for parent, child in edges if len(whole.dag.parents[child]) > 1]
        edges = shared if is_drawn or (shared and rng.chance(75)) else edges
        require(edge or edges, "the network has no edge to ask about")
        self.parent, self.child = parent, child = edge or rng.choice(edges)
        needed = whole.with_ancestors([child])
        self.network = needed = retabled(rng, needed, parent, child, independent) if is_drawn else needed
        if edge and not networks.fits_paper(needed):
            raise Refused(f"{networks.TOO_LARGE}: this edge needs {needed.entries:,} table entries")
        by_hand = edge or networks.suits_hand(needed, [plan(needed, [child], [parent])])
        require(by_hand, f"{networks.TOO_LARGE}; pin the edge")
        require(0 not in posterior(needed, [parent], {}).values, f"a state of {parent} has probability 0")
        require(edge or not _is_slight(self.table()), "the dependence is too slight to survive rounding")

    def table(self) -> list[list[Rational]]:
        states = self.network.named[self.parent].states
        return [posterior(self.network, [self.child], {self.parent: state}).values for state in states]

    def solve(self) -> Steps:
        network, table = self.network, self.table()
        parent, child = network.named[self.parent], network.named[self.child]
        seen = {state: {parent.name: state} for state in parent.states}
        needed = network.needed_for([child.name], [parent.name])
        yield {"steps": {state: infer(needed, [child.name], seen[state]) for state in seen}}

        yield Matrix("conditional", table, marks=2, rows=parent.states, columns=child.states, within=(0, 1))
        if len(child.parents) > 1:
            place, rows = child.parents.index(parent.name), network.rows(child.name)
            groups = [[row for at, row in rows.items() if at[place] == state] for state in parent.states]
            sums = [[sum(column) for column in zip(*group, strict=True)] for group in groups]
            yield Mistake([[p / sum(row) for p in row] for row in sums], UNWEIGHTED)
            yield Mistake(sums, SUMMED)
        chances = posterior(network, [parent.name], {}).values
        joint = [[p * chance for p in row] for row, chance in zip(table, chances, strict=True)]
        yield Mistake(joint, "This is the joint distribution. Each row should sum to 1.", credit="1/2")

        # Students round, so their rows count as equal when nearly so, unless the true ones are as near.
        alone = _is_slight(table)
        answer = False if alone else lambda conditional: _gap(conditional) < CLEAR_GAP / 20
        yield kit.YesNo("independent", answer, yes=["independent"], no=["dependent"], alone=alone, why=WHY)
        yield Mistake(False, EDGE)

    def claims(self, rng: Draw) -> list[kit.Claim]:
        return belief_claims(rng, self.network, {})


def _gap(table: list[list[Rational]]) -> Rational:
    """How far the rows are from being all the same."""
    return sum(abs(p - q) for row in table[1:] for p, q in zip(row, table[0], strict=True))


def _is_slight(table: list[list[Rational]]) -> bool:
    return bool(0 < _gap(table) < CLEAR_GAP)
