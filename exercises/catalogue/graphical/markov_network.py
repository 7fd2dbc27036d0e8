from math import prod
from typing import Annotated

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Mistake, Number, Probability, Refused, Steps, exercise, given, prefer
from solutions import markov_networks

Row = Annotated[list[kit.Exact], Field(min_length=2, max_length=2)]
Potential = Annotated[list[Row], Field(min_length=2, max_length=2)]
UNNORMALISED = "This is a sum of products of potentials, and not yet a probability. Normalise it."


@exercise("markov-network", topic="Markov networks", title="From potentials to probabilities")
class MarkovNetwork:
    """The partition function, a marginal and a conditional, and the change that gives a wanted marginal."""

    edges: list[tuple[kit.Label, kit.Label]] = given(
        "Pairs of binary variables, four at most.", shape="links"
    )
    potentials: list[Potential] = given(
        "A 2 × 2 table for each edge, with a row for each value of its first variable.", shape="links"
    )
    asked: str
    observed: str
    value: int
    target: kit.Exact
    links: int = kit.size("The number of edges: 2 make a chain, and 3 or 4 a loop.", 2, (2, 4), pinned=(1, 6))

    @property
    def network(self) -> markov_networks.MarkovNetwork:
        return markov_networks.MarkovNetwork(self.edges, self.potentials)

    def draw(self, rng: Draw) -> None:
        names = ["AB", "BC", "AC"] if self.links < 4 else ["AB", "BC", "CD", "DA", "AC", "BD"]
        self.edges = [(pair[0], pair[1]) for pair in names[: self.links]]
        self.potentials = [[rng.sample(range(1, 7), 2) for _ in range(2)] for _ in self.edges]
        network = self.network
        if len(network.nodes) > 4 or any(a == b for a, b in self.edges):
            raise Refused("each edge must join two different variables, of at most four in all")
        if any(entry < 0 for table in self.potentials for row in table for entry in row):
            raise Refused("a potential has no negative entries")
        self.asked, self.observed = rng.sample(network.nodes, 2)
        self.value, self.target = rng.integer(0, 1), Rational(rng.choice(["1/5", "1/4", "1/2", "3/4", "4/5"]))
        weights = [network.weight({self.asked: 0}), network.weight({self.asked: 1})]
        kit.require(all(weights), "the potentials leave no variable in doubt")
        kit.require(network.weight({self.observed: self.value}), "the evidence is impossible")
        prefer(
            all({*edge} != {self.asked, self.observed} for edge in self.edges) or self.links == 3,
            "an edge joins them",
        )
        prefer(abs(weights[1] / sum(weights) - self.target) > Rational(1, 20), "the marginal is on target")

    def solve(self) -> Steps:
        weight, event, evidence = self.network.weight, {self.asked: 1}, {self.observed: self.value}
        both, odds = weight(event | evidence), self.target / (1 - self.target)
        totals = [sum(map(sum, table)) for table in self.potentials]
        yield {"event": event, "evidence": evidence, "both": event | evidence}

        yield Number("partition", weight({}), marks=2, within=(0, None), asks="Z")
        yield Mistake(
            sum(totals), "This adds the tables' entries. Multiply the potentials of each assignment."
        )
        added = sum(sum(self.network.factors(at)) for at in self.network.assignments({}))
        yield Mistake(added, "An assignment's potentials are multiplied, not added.")
        yield Mistake(prod(totals), "Tables that share a variable must be read at the same value of it.")

        yield Probability("marginal", lambda partition: weight(event) / partition, exam=True)
        yield Mistake(weight(event), UNNORMALISED)
        edge, table = next(
            each for each in zip(self.edges, self.potentials, strict=True) if self.asked in each[0]
        )
        own = markov_networks.MarkovNetwork([edge], [table]).weight
        yield Mistake(own(event) / own({}), "One potential is not a marginal. The others shift it too.")

        yield Probability("conditional", both / weight(evidence), alone=True)
        yield Mistake(both, UNNORMALISED)
        yield Mistake(
            lambda partition: both / partition, "This is the joint. Divide by the evidence's share."
        )
        yield Mistake(both / weight(event), "The condition is reversed.")
        yield Mistake(
            lambda marginal: marginal, "This ignores the evidence, which reaches along any open path."
        )

        yield Number("factor", lambda marginal: odds * (1 - marginal) / marginal, within=(0, None))
        yield Mistake(lambda marginal: self.target / marginal, "The partition function changes as well.")
        yield Mistake(lambda factor: 1 / factor, "This is the factor for the other value.", credit="1/2")
