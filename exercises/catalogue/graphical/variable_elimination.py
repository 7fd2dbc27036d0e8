from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Annotated, Any, Self

from pydantic import Field

from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.networks.drawing import (
    MOST_ENTRIES_DRAWN,
    TOO_LARGE,
    GivenNetwork,
    check_states,
    draw_network,
    draw_states,
    drawable,
    failure,
    fits_paper,
)
from exercises.networks.graphs import check_nodes
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Distribution, Mistake, Set, Solution, SolvedPart, Vector, following
from exercises.values import Label, OneOrMore
from solutions.elimination import EliminationStep, eliminate, normalised, plan, sum_product
from solutions.errors import Refused
from solutions.networks import Network

MOST_STEPS = 10
LARGEST_FACTOR = 48
_WISHES = [(6, True), (6, False), (12, False)]
"""In turn: a drawn query's largest factor, and whether the posterior must differ from the last factor."""
_TRIES = 40


@exercise("variable-elimination", topic="Bayesian networks")
class VariableElimination:
    """The scope and values of each intermediate factor for a given order, and the posterior."""

    network: GivenNetwork
    query: str
    evidence: dict[str, str]
    order: list[str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "student-random",
        query: Label | None = None,
        evidence: dict[Label, Label] | None = None,
        order: Annotated[OneOrMore[Label], Field(max_length=MOST_STEPS)] | None = None,
        steps: Annotated[int, Field(ge=1, le=4)] = 2,
    ) -> Self:
        """
        network: student (the textbook's tables), student-random (its graph, with drawn tables), random,
            a BIF file's path, or a list of variables with their tables.
        query: The variable whose distribution is wanted.
        evidence: What is observed, such as {L: l1}, or {} for nothing. It is drawn if it is left out.
        order: The variables to eliminate first, in order. Any others that are needed follow them.
        steps: How many variables are eliminated, where the query or the evidence is drawn.
        """
        whole, first = draw_network(rng, network, query, evidence, order), order or []
        check_states(whole, evidence or {})
        named = [*filter(None, [query]), *(evidence or {}), *first]
        check_nodes(list(whole.named), named)
        is_pinned = bool(query) and evidence is not None
        pool = whole if named else drawable(network, whole)
        free = [name for name in pool.named if name not in named]
        if not is_pinned and len(free) < max(steps - len(first), 0) + (not query):
            raise Refused(f"the network has too few unobserved variables to eliminate {steps} of them")
        # Without evidence, the last factor is always the posterior.
        wishes = _WISHES[1:] if evidence == {} or steps + 1 == len(pool.named) else _WISHES
        # A random graph is drawn again sooner than a wish is given up.
        wishes, tries = (wishes[:1], _TRIES) if network == "random" else (wishes, _TRIES**2)
        for wish, _ in product(wishes, range(tries)):
            asked = query or rng.choice(free)
            seen = evidence
            if seen is None:
                others = [name for name in free if name != asked]
                seen = draw_states(rng, whole, rng.sample(others, 1) if others and rng.chance(75) else [])
            needed = pool.needed_for([asked, *first], seen)
            rest = [name for name in needed.named if name not in (asked, *seen, *first)]
            if is_pinned:
                drawn = cls(needed, asked, seen, [*first, *plan(needed, [asked, *first], seen).order])
                drawn._check()
                return drawn
            drawn = cls(needed, asked, seen, first + rng.shuffled(rest))
            if len(drawn.order) == max(steps, len(first)) and drawn._suits_hand(*wish):
                return drawn
        raise failure(network)(
            f"no query of {steps} steps can be worked by hand; set other steps, or pin query and evidence"
        )

    def _check(self) -> None:
        if not fits_paper(self.network) or len(self.order) > MOST_STEPS:
            raise Refused(f"{TOO_LARGE}: this query needs {self.network.entries:,} table entries")
        if not self.order:
            raise Refused("this query leaves no variable to eliminate")
        if _largest_factor(self.network, self.order, self.evidence) > LARGEST_FACTOR:
            raise Refused(f"{TOO_LARGE}: this order makes a factor of over {LARGEST_FACTOR} values")
        # This refuses impossible evidence.
        normalised(eliminate(self.network, self.order, self.evidence)[-1].result)

    def _suits_hand(self, largest: int, has_last_step: bool) -> bool:
        network, evidence = self.network, self.evidence
        if network.entries > MOST_ENTRIES_DRAWN or not all(network.dag.neighbours[name] for name in evidence):
            return False
        if _largest_factor(network, self.order, evidence) > largest:
            return False
        steps = eliminate(network, self.order, evidence)
        if not all(len(set(step.result.values) - {0}) > 1 for step in steps):
            return False
        return not has_last_step or normalised(steps[-1].result).values != steps[-2].result.values

    @property
    def unobserved(self) -> list[str]:
        return sorted(name for name in self.network.named if name not in self.evidence)

    def solve(self) -> Solution:
        steps = eliminate(self.network, self.order, self.evidence)
        universe = sorted(self.network.named)
        parts: list[SolvedPart] = []
        for number, step in enumerate(steps[:-1], 1):
            scope, values = step.result.scope, step.result.values
            kept = Mistake([*scope, step.variable], "A variable that is summed out leaves the scope.")
            observed = Mistake(
                [*scope, *self.evidence], "An observed variable is fixed, so it is in no scope.", True
            )
            slips = [
                (
                    [value / (sum(values) or 1) for value in values],
                    "Do not normalise an intermediate factor.",
                ),
                (
                    [max(map(prod, terms)) for terms in step.terms.values()],
                    "Add the products: do not take the largest.",
                ),
                (
                    [prod(map(sum, zip(*terms, strict=True))) for terms in step.terms.values()],
                    "Multiply the factors first, and only then sum the variable out.",
                ),
            ]
            parts += [
                Set(f"scope_{number}", scope, universe=universe, mistakes=[kept, observed]),
                Vector(
                    f"values_{number}",
                    values,
                    marks=2,
                    in_rows=True,
                    within=(0, None),
                    follows=_from_earlier(self.network, step),
                    mistakes=[Mistake(*slip, sometimes=True) for slip in slips],
                ),
            ]
        unnormalised = Mistake(
            steps[-1].result.values, "This must still be divided by its sum.", sometimes=True
        )
        parts.append(
            Distribution(
                "posterior",
                normalised(steps[-1].result).values,
                exam=True,
                entries=self.network.named[self.query].states,
                follows=_from_earlier(self.network, steps[-1]),
                mistakes=[unnormalised],
            )
        )
        return Solution(parts, working={"steps": steps})


def _largest_factor(network: Network, order: Sequence[str], evidence: dict[str, str]) -> int:
    scopes = [{v.name, *v.parents} - evidence.keys() for v in network.variables]
    largest = 1
    for name in order:
        joined = {other for scope in scopes if name in scope for other in scope} - {name}
        scopes = [scope for scope in scopes if name not in scope] + [joined]
        largest = max(largest, network.size(joined))
    return largest


def _from_earlier(network: Network, step: EliminationStep) -> Callable[..., Any] | None:
    """A step worked out again from a student's own earlier factors, if it uses any."""
    made = [factor.origin for factor in step.inputs if factor.origin not in network.named]

    def reworked(*earlier: list[Any]) -> list[Any]:
        own = dict(zip(made, earlier, strict=True))
        inputs = [
            replace(
                factor, entries=dict(zip(factor.entries, own.get(factor.origin, factor.values), strict=True))
            )
            for factor in step.inputs
        ]
        result = sum_product(network, step.variable, inputs, 0).result
        return (result if step.variable else normalised(result)).values

    return following([f"values_{number}" for number in made], reworked) if made else None
