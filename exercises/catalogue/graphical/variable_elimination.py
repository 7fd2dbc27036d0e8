from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import Any

from exercises import kit
from exercises.catalogue.graphical._eliminations import MOST_STEPS, find_elimination, pinned_elimination
from exercises.kit import Draw, Label, Mistake, Set, Steps, Vector, exercise, following, networks, option
from solutions.elimination import EliminationStep, eliminate, normalised, sum_product

WORK: dict[object, tuple[int, int]] = {"student": (16, 20), "student-random": (16, 20), "random": (10, 14)}
"""The multiplications in two steps on each built-in network."""
SCOPE = "Collect every factor that mentions the variable, including any that an earlier step made."
OBSERVED = "An observed variable is fixed, so it is in no scope."
NORMALISED = "Do not normalise an intermediate factor."
LISTED = "The values are in another order. Let the last variable change fastest."
LARGEST = "Add the products: do not take the largest."
SUMMED_FIRST = "Multiply the factors first, and only then sum the variable out."
UNNORMALISED = "This must still be divided by its sum."
LEFT_OVER = "This uses the last new factor alone. Multiply all the factors that are left."


@exercise("variable-elimination", topic="Bayesian networks")
class VariableElimination(networks.OnANetwork):
    """The scope and values of each intermediate factor for a given order, and the posterior."""

    query: str
    evidence: dict[str, str]
    order: list[str]
    asked: Label | None = option("The variable whose distribution is wanted.", called="query")
    seen: dict[Label, Label] | None = option(
        "What is observed, such as {L: l1}, or {} for nothing. It is drawn if it is left out.",
        called="evidence",
    )
    first: kit.OneOrMore[Label] | None = option(
        "The variables to eliminate first, in order. Any others that are needed follow them.",
        called="order",
        max_length=MOST_STEPS,
    )
    steps: int = option(
        "How many variables are eliminated, where the query or the evidence is drawn.", 2, ge=1, le=4
    )

    def draw(self, rng: Draw) -> None:
        source, asked, seen, first, steps = self.source, self.asked, self.seen, self.first or [], self.steps
        named = [*filter(None, [asked]), *(seen or {}), *first]
        whole = networks.draw_network(rng, source, named)
        networks.check_states(whole, seen or {})
        networks.check_nodes(list(whole.named), named)
        if asked and seen is not None:
            found = pinned_elimination(whole, asked, seen, first)
        else:
            pool = whole if named else networks.drawable(source, whole)
            found = find_elimination(rng, source, pool, asked, seen, first, steps)
        self.network, self.query, self.evidence, self.order = found
        if source in WORK and steps == 2 and not kit.pinned():
            work = sum(step.multiplications for step in eliminate(self.network, self.order, self.evidence))
            kit.bound_work(work, WORK[source], "multiplications")

    @property
    def unobserved(self) -> list[str]:
        return sorted(name for name in self.network.named if name not in self.evidence)

    def solve(self) -> Steps:
        *steps, last = eliminate(self.network, self.order, self.evidence)
        universe = sorted(self.network.named)
        yield {"steps": steps, "last": last}
        for number, step in enumerate(steps, 1):
            scope, values, is_first = f"scope_{number}", f"values_{number}", not _made(step)
            yield Set(scope, self.scope_of(step), universe=universe, alone=is_first, why=SCOPE)
            kept = [*step.result.scope, step.variable]
            yield Mistake(kept, "A variable that is summed out leaves the scope.")
            yield Mistake([*step.result.scope, *self.evidence], OBSERVED, sometimes=True, credit="1/2")

            summed = self.reworked(step, lambda own: own.result.values)
            yield Vector(values, summed, marks=2, in_rows=True, within=(0, None), alone=is_first)
            yield Mistake(following([values], _shares), NORMALISED, sometimes=True, credit="1/2")
            yield Mistake(self.reworked(step, self.first_fastest), LISTED, sometimes=True, credit="1/2")
            yield Mistake([max(map(prod, terms)) for terms in step.terms.values()], LARGEST, sometimes=True)
            yield Mistake(self.reworked(step, _summed_first), SUMMED_FIRST, sometimes=True)

        posterior = self.reworked(last, lambda own: normalised(own.result).values)
        states = self.network.named[self.query].states
        yield kit.Distribution("posterior", posterior, entries=states, exam=True)
        unnormalised = self.reworked(last, lambda own: own.result.values)
        yield Mistake(unnormalised, UNNORMALISED, sometimes=True, credit="1/2")
        if steps[-1].result.scope == (self.query,):
            yield Mistake(following([f"values_{len(steps)}"], _shares), LEFT_OVER, sometimes=True)

    def scope_of(self, step: EliminationStep) -> Callable[..., Any]:
        """From a student's own scopes for the earlier factors."""
        tabled = {name for f in step.inputs if isinstance(f.origin, str) for name in f.scope}
        names = [name for name in self.network.named if name != step.variable]

        def joined(*scopes: kit.Flags) -> dict[str, Any]:
            return {name: name in tabled or sum(scope[name] for scope in scopes) > 0 for name in names}

        return following([f"scope_{number}" for number in _made(step)], joined)

    def reworked(self, step: EliminationStep, read: Callable[[EliminationStep], Any]) -> Callable[..., Any]:
        """What `read` makes of a step, worked out again from a student's own earlier factors."""

        def again(*earlier: list[Any]) -> Any:
            own = dict(zip(_made(step), earlier, strict=True))
            inputs = [
                replace(f, entries=dict(zip(f.entries, own.get(f.origin, f.values), strict=True)))
                for f in step.inputs
            ]
            return read(sum_product(self.network, step.variable, inputs, 0))

        return following([f"values_{number}" for number in _made(step)], again)

    def first_fastest(self, step: EliminationStep) -> list[Any]:
        return [step.result.entries[at[::-1]] for at in self.network.combinations(step.result.scope[::-1])]


def _made(step: EliminationStep) -> list[str | int]:
    """The numbers of the earlier steps whose factors it uses."""
    return [factor.origin for factor in step.inputs if isinstance(factor.origin, int)]


def _shares(values: list[Any]) -> list[Any]:
    return [value / sum(values) for value in values]


def _summed_first(step: EliminationStep) -> list[Any]:
    return [prod(map(sum, zip(*terms, strict=True))) for terms in step.terms.values()]
