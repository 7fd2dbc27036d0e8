from collections.abc import Mapping
from math import prod
from typing import Self

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.networks.drawing import (
    MOST_ENTRIES_DRAWN,
    TOO_LARGE,
    GivenNetwork,
    check_states,
    draw_network,
    drawable,
    file_in_place_of_tables,
    fits_paper,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Mistake, Probability, Solution, Vector
from exercises.values import Label
from solutions.errors import Refused
from solutions.networks import Network

WRONG_ROW = "One factor comes from the wrong row of its table. The row must match the values of the parents."
COMPLEMENT = "One factor is the complement of the entry that is needed. Check the column."
MOST_FACTORS = 60
_FACTORS_DRAWN = 5
_WRONG_ROWS = 3


@exercise("bn-joint", topic="Bayesian networks", title="A joint probability in a Bayesian network")
class BnJoint:
    """The factors to look up, and the joint probability of a full assignment."""

    network: GivenNetwork
    assignment: dict[str, str]
    file: str

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "student-random",
        assignment: dict[Label, Label] | None = None,
    ) -> Self:
        """
        network: student (the textbook's tables), student-random (its graph, with drawn tables), random,
            a BIF file's path, or a list of variables with their tables.
        assignment: States by variable, such as {I: i1, G: g2}. Variables that are left out are drawn.
        """
        used, pinned = draw_network(rng, network, assignment), assignment or {}
        check_states(used, pinned)
        if not fits_paper(used):
            used = used.with_ancestors(pinned) if pinned else _top_of(rng, drawable(network, used))
        if len(used.variables) > MOST_FACTORS:
            raise Refused(f"{TOO_LARGE}: the answer would have {len(used.variables)} factors")
        return cls(used, _completed(rng, used, pinned), file_in_place_of_tables(network, used))

    @property
    def asked(self) -> dict[str, str]:
        return {name: self.assignment[name] for name in self.network.named}

    def solve(self) -> Solution:
        lookups = self.network.factors(self.assignment)
        values = [lookup.value for lookup in lookups]
        slips, rarer = [], []
        for i, (variable, lookup) in enumerate(zip(self.network.variables, lookups, strict=True)):
            slips.append(([*values[:i], 1 - lookup.value, *values[i + 1 :]], COMPLEMENT))
            if variable.parents:
                row = list(self.network.rows(variable.name)).index(tuple(lookup.given.values()))
                column = [entries[variable.states.index(lookup.state)] for entries in variable.table]
                # The other rows, going up from the right one.
                others = [*column[row + 1 :], *column[:row]][::-1][:_WRONG_ROWS]
                wrong = [([*values[:i], other, *values[i + 1 :]], WRONG_ROW) for other in others]
                slips += wrong[:1]
                rarer += wrong[1:]
        left_out = [
            (values[:i] + values[i + 1 :], "A factor is left out. Every variable has one.")
            for i in range(len(values))
        ]
        # Finer tables than ours hide some slips in most assignments, and cannot be drawn again.
        entries = [p for variable in self.network.variables for row in variable.table for p in row]
        may_hide = not all(p and (20 * p).is_Integer for p in entries)
        parts = [
            Vector(
                "factors",
                values,
                marks=2,
                entries=list(self.network.named),
                factors=True,
                within=(0, 1),
                mistakes=[Mistake(*slip, may_hide) for slip in slips]
                + [Mistake(*slip, True) for slip in rarer],
            ),
            Probability(
                "joint",
                self.network.joint(self.assignment),
                exam=True,
                follows=lambda factors: prod(factors),
                mistakes=[Mistake(prod(slip), message, may_hide) for slip, message in slips + left_out]
                + [Mistake(prod(slip), message, True) for slip, message in rarer],
            ),
        ]
        return Solution(parts, working={"lookups": lookups})


def _top_of(rng: Draw, network: Network) -> Network:
    """A few connected variables that include all their own ancestors."""
    top = network.with_ancestors([rng.choice(network.named)])
    for _ in range(3 * _FACTORS_DRAWN):
        below = [
            child for name in top.named for child in network.dag.children[name] if child not in top.named
        ]
        if not below or len(top.variables) >= _FACTORS_DRAWN:
            break
        wider = network.with_ancestors([*top.named, rng.choice(below)])
        if len(wider.variables) <= _FACTORS_DRAWN and wider.entries <= MOST_ENTRIES_DRAWN:
            top = wider
    require(
        3 <= len(top.variables) <= _FACTORS_DRAWN and top.entries <= MOST_ENTRIES_DRAWN,
        f"{TOO_LARGE}; pin some variables",
    )
    return top


def _completed(rng: Draw, network: Network, pinned: Mapping[str, str]) -> dict[str, str]:
    """States for all the variables, such that no factor is 0 unless the pinned states make it so."""
    assignment = dict(pinned)
    for name in network.dag.order:
        variable = network.named[name]
        possible = [s for s in variable.states if network.look_up(name, assignment | {name: s}).value]
        if name not in pinned:
            assignment[name] = rng.choice(possible)
        elif not set(variable.parents) <= pinned.keys():
            require(pinned[name] in possible, "the pinned states have probability 0")
    return assignment
