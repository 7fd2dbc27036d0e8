from dataclasses import replace
from typing import Self

from sympy import Abs, Rational

from exercises.catalogue.graphical._beliefs import belief_claims
from exercises.draw import Draw, Redraw, require
from exercises.exercise import exercise
from exercises.networks.drawing import (
    TOO_LARGE,
    GivenNetwork,
    draw_network,
    drawable,
    fits_paper,
    suits_hand,
)
from exercises.networks.graphs import check_nodes
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Claim, Matrix, Mistake, Solution, YesNo
from exercises.values import Label
from solutions.elimination import infer, normalised, plan, posterior
from solutions.errors import Refused
from solutions.networks import Network

EDGE = "An edge allows dependence but does not force it. Only the numbers can tell."
UNWEIGHTED = (
    "The rows are averaged as if equally likely. Weight each by the probability of the other parents."
)
_CLEAR_GAP = Rational(1, 50)


@exercise("numerical-independence", topic="Bayesian networks", title="Independence in the numbers")
class NumericalIndependence:
    """Whether the tables make two variables independent although an edge joins them."""

    network: GivenNetwork
    parent: str
    child: str

    @classmethod
    def draw(
        cls, rng: Draw, network: NetworkOption = "student-random", edge: tuple[Label, Label] | None = None
    ) -> Self:
        """
        network: student (the textbook's tables), student-random (its graph, with drawn tables), random,
            a BIF file's path, or a list of variables with their tables. Only drawn tables are made to give
            independence half the time.
        edge: The two variables, as [parent, child].
        """
        whole, independent = draw_network(rng, network, edge), rng.chance()
        is_drawn = network in ("student-random", "random")
        if edge:
            check_nodes(list(whole.named), edge)
            if edge not in whole.dag.edges:
                raise Refused(f"the network has no edge from {edge[0]} to {edge[1]}")
        edges = drawable(network, whole).dag.edges
        shared = [(parent, child) for parent, child in edges if len(whole.dag.parents[child]) > 1]
        require(edge or (shared if is_drawn else edges), "the network has no edge to ask about")
        parent, child = edge or rng.choice(shared if is_drawn or (shared and rng.chance(75)) else edges)
        needed = whole.with_ancestors([child])
        if is_drawn:
            needed = _retabled(rng, needed, parent, child, independent)
        if edge and not fits_paper(needed):
            raise Refused(f"{TOO_LARGE}: this edge needs {needed.entries:,} table entries")
        require(edge or suits_hand(needed, [plan(needed, [child], [parent])]), f"{TOO_LARGE}; pin the edge")
        require(0 not in posterior(needed, [parent], {}).values, f"a state of {parent} has probability 0")
        drawn = cls(needed, parent, child)
        gap = _gap(drawn._conditional())
        require(edge or gap == 0 or gap >= _CLEAR_GAP, "the dependence is too slight to survive rounding")
        return drawn

    def _conditional(self) -> list[list[Rational]]:
        states = self.network.named[self.parent].states
        return [posterior(self.network, [self.child], {self.parent: state}).values for state in states]

    def solve(self) -> Solution:
        network, parent, child = self.network, self.network.named[self.parent], self.network.named[self.child]
        steps = {state: infer(network, [child.name], {parent.name: state}) for state in parent.states}
        table = [normalised(worked[-1].result).values for worked in steps.values()]
        place = child.parents.index(parent.name)
        rows = [
            [row for at, row in network.rows(child.name).items() if at[place] == s] for s in parent.states
        ]
        averaged = [[sum(column) / len(group) for column in zip(*group, strict=True)] for group in rows]
        chances = posterior(network, [parent.name], {}).values
        joint = [[p * chance for p in row] for row, chance in zip(table, chances, strict=True)]
        gap = _gap(table)
        parts = [
            Matrix(
                "conditional",
                table,
                marks=2,
                rows=parent.states,
                columns=child.states,
                within=(0, 1),
                mistakes=[
                    Mistake(averaged, UNWEIGHTED, sometimes=len(child.parents) == 1),
                    Mistake(joint, "This is the joint distribution. Each row should sum to 1."),
                ],
            ),
            YesNo(
                "independent",
                gap == 0,
                yes=["independent"],
                no=["dependent"],
                follows=(lambda conditional: _CLEAR_GAP / 20 - _gap(conditional))
                if not 0 < gap < _CLEAR_GAP
                else None,
                mistakes=[Mistake(False, EDGE)],
            ),
        ]
        return Solution(parts, working={"steps": steps})

    def claims(self, rng: Draw) -> list[Claim]:
        return belief_claims(rng, self.network, {})


def _gap(table: list[list[Rational]]) -> Rational:
    """How far the rows are from being all the same."""
    return sum(Abs(p - q) for row in table[1:] for p, q in zip(row, table[0], strict=True))


def _retabled(rng: Draw, network: Network, parent: str, child: str, independent: bool) -> Network:
    """The network with a table for the child whose rows all differ, but whose differences can cancel out."""
    variable, states = network.named[child], network.named[parent].states
    width, others = len(variable.states), [name for name in variable.parents if name != parent]
    if not others:
        row = tuple(rng.distribution(width))
        table = [row if independent else tuple(rng.distribution(width)) for _ in states]
    else:
        (other,) = others
        require(len(states) == network.size(others) == 2, "the parents are not binary")
        require(not network.dag.parents[parent] + network.dag.parents[other], "the parents have parents")
        p, q = network.named[other].table[0]
        for _ in range(100):
            base = [rng.distribution(width, least=2) for _ in range(2)]
            up, down = rng.sample(range(width), 2)
            # Shifts of kq and -kp, weighted by p and q, cancel. A near miss looks just the same.
            k, miss = (
                rng.decimal("0.2", "0.6", "0.2"),
                0 if independent else rng.nonzero(-3, 3) * Rational(1, 20),
            )
            moved = [
                [entry + shift * ((i == up) - (i == down)) for i, entry in enumerate(row)]
                for row, shift in zip(base, (k * q + miss, -k * p), strict=True)
            ]
            if min(map(min, moved)) > 0 and (independent or abs(2 * miss * p) >= _CLEAR_GAP):
                break
        else:
            raise Redraw("no such table has positive entries")
        pairs = rng.shuffled([base, moved])
        by_parents = zip(*pairs, strict=True) if variable.parents[0] == other else pairs
        table = [tuple(row) for pair in by_parents for row in pair]
    return Network(tuple(replace(v, table=tuple(table)) if v.name == child else v for v in network.variables))
