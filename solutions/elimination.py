"""Exact inference by variable elimination (Koller and Friedman, section 9.3)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sympy import Rational

from solutions.errors import Refused
from solutions.linear import sum_of_products
from solutions.networks import Network


@dataclass(frozen=True)
class Factor:
    origin: str | int
    """The variable whose table this is, or the number of the step that made it."""
    scope: tuple[str, ...]
    entries: Mapping[tuple[str, ...], Rational]

    def at(self, assignment: Mapping[str, str]) -> Rational:
        return self.entries[tuple(assignment[name] for name in self.scope)]

    @property
    def values(self) -> list[Rational]:
        return list(self.entries.values())


@dataclass(frozen=True)
class EliminationStep:
    """Multiplying `inputs` and summing `variable` out gives `result`. The last step sums nothing out."""

    variable: str | None
    inputs: tuple[Factor, ...]
    terms: Mapping[tuple[str, ...], list[list[Rational]]]
    """For each entry of the result, the products that add up to it, each as its list of numbers."""
    result: Factor

    @property
    def products(self) -> int:
        return sum(map(len, self.terms.values()))

    @property
    def multiplications(self) -> int:
        return self.products * max(len(self.inputs) - 1, 0)


def _assignments(network: Network, names: Sequence[str]) -> list[dict[str, str]]:
    return [dict(zip(names, states, strict=True)) for states in network.combinations(names)]


def reduced_tables(network: Network, evidence: Mapping[str, str]) -> list[Factor]:
    """Each table with the evidence filled in, so that no observed variable is in a scope."""
    factors = []
    for variable in network.variables:
        if variable.table:
            family = (*variable.parents, variable.name)
            free = [i for i, name in enumerate(family) if name not in evidence]
            fixed = [(i, evidence[name]) for i, name in enumerate(family) if name in evidence]
            flat = (value for row in variable.table for value in row)
            entries = {
                tuple(states[i] for i in free): value
                for states, value in zip(network.combinations(family), flat, strict=True)
                if all(states[i] == state for i, state in fixed)
            }
            factors.append(Factor(variable.name, tuple(family[i] for i in free), entries))
    return factors


def sum_product(
    network: Network, variable: str | None, inputs: Sequence[Factor], number: int
) -> EliminationStep:
    """τ = Σ over `variable` of Π inputs. Its scope is in sorted order."""
    scope = tuple(sorted({name for factor in inputs for name in factor.scope if name != variable}))
    summed = _assignments(network, [] if variable is None else [variable])
    terms = {
        tuple(at.values()): [[factor.at(at | state) for factor in inputs] for state in summed]
        for at in _assignments(network, scope)
    }
    entries = {states: sum_of_products(products) for states, products in terms.items()}
    return EliminationStep(variable, tuple(inputs), terms, Factor(number, scope, entries))


def eliminate(network: Network, order: Sequence[str], evidence: Mapping[str, str]) -> list[EliminationStep]:
    """A step for each variable of `order`, and a last one that multiplies the factors that remain.

    >>> from solutions.networks import STUDENT
    >>> steps = eliminate(STUDENT, ["D", "I", "S", "G"], {})
    >>> [step.result.scope for step in steps], steps[-1].result.at({"L": "l1"})
    ([('G', 'I'), ('G', 'S'), ('G',), ('L',), ('L',)], 7849/15625)
    """
    factors = reduced_tables(network, evidence)
    steps: list[EliminationStep] = []
    for variable in order:
        inputs = [factor for factor in factors if variable in factor.scope]
        steps.append(sum_product(network, variable, inputs, len(steps) + 1))
        factors = [factor for factor in factors if variable not in factor.scope] + [steps[-1].result]
    return [*steps, sum_product(network, None, factors, len(steps) + 1)]


@dataclass(frozen=True)
class Plan:
    order: tuple[str, ...]
    products: int
    """How many products of entries the elimination works out: a measure of its cost."""


def plan(network: Network, names: Collection[str], observed: Collection[str]) -> Plan:
    """An order for the other variables: always the one whose step has the fewest products."""
    near: dict[str, set[str]] = {name: {name} for name in network.named if name not in observed}
    for variable in network.variables:
        family = near.keys() & {variable.name, *variable.parents}
        for name in family:
            near[name] |= family
    costs = {name: network.size(near[name]) for name in near if name not in names}
    order, products = [], network.size(names)
    while costs:
        order.append(cheapest := min(costs, key=costs.__getitem__))
        products += costs.pop(cheapest)
        for name in near[cheapest] - {cheapest}:
            near[name] = (near[name] | near[cheapest]) - {cheapest}
            if name in costs:
                costs[name] = network.size(near[name])
    return Plan(tuple(order), products)


def infer(network: Network, names: Collection[str], evidence: Mapping[str, str]) -> list[EliminationStep]:
    """Steps whose last result is P(names, evidence), leaving out the variables that just sum to 1."""
    ancestral = network.with_ancestors([*names, *evidence])
    return eliminate(ancestral, plan(ancestral, names, evidence).order, evidence)


def normalised(factor: Factor) -> Factor:
    total = sum(factor.values)
    if total == 0:
        raise Refused("the evidence has probability 0, so nothing can be conditioned on it")
    return Factor(factor.origin, factor.scope, {at: value / total for at, value in factor.entries.items()})


def posterior(network: Network, names: Collection[str], evidence: Mapping[str, str]) -> Factor:
    """P(names | evidence).

    >>> from solutions.networks import STUDENT
    >>> posterior(STUDENT, ["I"], {"G": "g3"}).at({"I": "i1"})
    3/38
    """
    return normalised(infer(network, names, evidence)[-1].result)
