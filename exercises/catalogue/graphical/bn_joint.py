from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

from exercises import kit
from exercises.kit import Draw, Label, Mistake, Refused, Steps, Vector, exercise, networks, option, require
from solutions.networks import Network

WRONG_ROW = "One factor comes from the wrong row of its table. The row must match the values of the parents."
COMPLEMENT = "One factor is the complement of the entry that is needed. Check the column."
LEFT_OUT = "A factor is left out. Every variable has one."
MOST_FACTORS = 60
_FACTORS_DRAWN = 5
_WRONG_ROWS = 3


@exercise("bn-joint", topic="Bayesian networks", title="A joint probability in a Bayesian network")
class BnJoint(networks.OnANetwork):
    """The factors to look up, and the joint probability of a full assignment."""

    assignment: dict[str, str]
    file: str
    states: dict[Label, Label] | None = option(
        "States by variable, such as {I: i1, G: g2}. Variables that are left out are drawn.",
        called="assignment",
    )

    def draw(self, rng: Draw) -> None:
        used, pinned = networks.draw_network(rng, self.source, self.states), self.states or {}
        networks.check_states(used, pinned)
        if not networks.fits_paper(used):
            pool = networks.drawable(self.source, used)
            used = used.with_ancestors(pinned) if pinned else _top_of(rng, pool)
        if len(used.variables) > MOST_FACTORS:
            raise Refused(f"{networks.TOO_LARGE}: the answer would have {len(used.variables)} factors")
        self.network, self.assignment = used, _completed(rng, used, pinned)
        self.file = networks.file_in_place_of_tables(self.source, used)
        if self.has_drawn_tables():
            values = [lookup.value for lookup in used.factors(self.assignment)]
            kit.prefer(all(wrong != values[i] for i, wrong, _ in self.misread()), "a misreading is harmless")

    @property
    def asked(self) -> dict[str, str]:
        return {name: self.assignment[name] for name in self.network.named}

    def misread(self) -> Iterator[tuple[int, Any, str]]:
        """A factor's place, an entry that could be taken for it, and what to say."""
        for i, lookup in enumerate(self.network.factors(self.assignment)):
            yield i, 1 - lookup.value, COMPLEMENT
            column = self.network.named[lookup.variable].states.index(lookup.state)
            rows = self.network.rows(lookup.variable)
            del rows[tuple(lookup.given.values())]
            yield from ((i, row[column], WRONG_ROW) for row in list(rows.values())[:_WRONG_ROWS])

    def solve(self) -> Steps:
        lookups = self.network.factors(self.assignment)
        values = [lookup.value for lookup in lookups]
        slips = [([*values[:i], wrong, *values[i + 1 :]], message) for i, wrong, message in self.misread()]
        yield {"lookups": lookups}

        yield Vector("factors", values, marks=2, entries=list(self.asked), factors=True, within=(0, 1))
        yield from (Mistake(slip, message, sometimes=True, credit=None) for slip, message in slips)

        yield kit.Probability("joint", lambda factors: prod(factors), exam=True)
        yield from (Mistake(prod(slip), message, sometimes=True) for slip, message in slips)
        yield Mistake(lambda factors: sum(factors), "The factors are added. Multiply them.", sometimes=True)
        for i in range(len(values)):
            yield Mistake(lambda factors, i=i: prod(factors[:i] + factors[i + 1 :]), LEFT_OUT, sometimes=True)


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
        if len(wider.variables) <= _FACTORS_DRAWN and wider.entries <= networks.MOST_ENTRIES_DRAWN:
            top = wider
    require(
        3 <= len(top.variables) <= _FACTORS_DRAWN and top.entries <= networks.MOST_ENTRIES_DRAWN,
        f"{networks.TOO_LARGE}; pin some variables",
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
