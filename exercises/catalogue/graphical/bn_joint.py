from math import prod
from typing import Self

from exercises.catalogue.graphical._networks import GivenNetwork, NetworkOption, check_states, draw_network
from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts import Mistake, Probability, Solution, Vector
from exercises.values import Label

WRONG_ROW = "One factor comes from the wrong row of its table. The row must match the values of the parents."
COMPLEMENT = "One factor is the complement of the entry that is needed. Check the column."


@exercise("bn-joint", topic="Bayesian networks", title="A joint probability in a Bayesian network")
class BnJoint:
    """The factors to look up, and the joint probability of a full assignment."""

    network: GivenNetwork
    assignment: dict[str, str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "student-random",
        assignment: dict[Label, Label] | None = None,
    ) -> Self:
        """
        network: student (the textbook's tables), student-random (its graph, with drawn tables) or random.
        assignment: States by variable, such as {I: i1, G: g2}. Variables that are left out are drawn.
        """
        drawn = draw_network(rng, network)
        check_states(drawn, assignment or {})
        return cls(drawn, {v.name: rng.choice(v.states) for v in drawn.variables} | (assignment or {}))

    def solve(self) -> Solution:
        lookups = self.network.factors(self.assignment)
        values = [lookup.value for lookup in lookups]
        slips = []
        for i, (variable, lookup) in enumerate(zip(self.network.variables, lookups, strict=True)):
            slips.append(([*values[:i], 1 - lookup.value, *values[i + 1 :]], COMPLEMENT))
            if variable.parents:
                row = list(self.network.rows(variable.name)).index(tuple(lookup.given.values()))
                above = variable.table[row - 1][variable.states.index(lookup.state)]
                slips.append(([*values[:i], above, *values[i + 1 :]], WRONG_ROW))
        left_out = [
            Mistake(prod(values[:i] + values[i + 1 :]), "A factor is left out. Every variable has one.")
            for i in range(len(values))
        ]
        parts = [
            Vector(
                "factors",
                values,
                marks=2,
                entries=list(self.network.named),
                within=(0, 1),
                mistakes=[Mistake(slip, message) for slip, message in slips],
            ),
            Probability(
                "joint",
                self.network.joint(self.assignment),
                follows=lambda factors: prod(factors),
                mistakes=[Mistake(prod(slip), message) for slip, message in slips] + left_out,
            ),
        ]
        return Solution(parts, working={"lookups": lookups})
