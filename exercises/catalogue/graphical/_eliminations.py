"""Finding a query, and an order of elimination for it, that can be worked by hand."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from exercises.kit import Draw, Refused, networks
from solutions.elimination import eliminate, normalised, plan
from solutions.networks import Network

MOST_STEPS = 10
LARGEST_FACTOR = 48
_WISHES = [(6, True), (6, False), (12, False)]
"""In turn: a drawn query's largest factor, and whether the posterior must differ from the last factor."""
_TRIES = 40


class Elimination(NamedTuple):
    network: Network
    query: str
    evidence: dict[str, str]
    order: list[str]


def pinned_elimination(whole: Network, query: str, evidence: dict[str, str], first: list[str]) -> Elimination:
    needed = whole.needed_for([query, *first], evidence)
    order = [*first, *plan(needed, [query, *first], evidence).order]
    if not networks.fits_paper(needed) or len(order) > MOST_STEPS:
        raise Refused(f"{networks.TOO_LARGE}: this query needs {needed.entries:,} table entries")
    if not order:
        raise Refused("this query leaves no variable to eliminate")
    if _largest_factor(needed, order, evidence) > LARGEST_FACTOR:
        raise Refused(f"{networks.TOO_LARGE}: this order makes a factor of over {LARGEST_FACTOR} values")
    # This refuses impossible evidence.
    normalised(eliminate(needed, order, evidence)[-1].result)
    return Elimination(needed, query, evidence, order)


def find_elimination(
    rng: Draw,
    source: networks.NetworkOption,
    pool: Network,
    query: str | None,
    evidence: dict[str, str] | None,
    first: list[str],
    steps: int,
) -> Elimination:
    free = [name for name in pool.named if name not in (query, *(evidence or {}), *first)]
    if len(free) < max(steps - len(first), 0) + (not query):
        raise Refused(f"the network has too few unobserved variables to eliminate {steps} of them")
    # Without evidence, the last factor is always the posterior.
    wishes = _WISHES[1:] if evidence == {} or steps + 1 == len(pool.named) else _WISHES
    # A random graph is drawn again sooner than a wish is given up.
    wishes, tries = (wishes[:1], _TRIES) if source == "random" else (wishes, _TRIES**2)
    for wish, _ in product(wishes, range(tries)):
        asked, seen = query or rng.choice(free), evidence
        if seen is None:
            others = [name for name in free if name != asked]
            seen = networks.draw_states(rng, pool, rng.sample(others, 1) if others and rng.chance(75) else [])
        needed = pool.needed_for([asked, *first], seen)
        order = first + rng.shuffled(name for name in needed.named if name not in (asked, *seen, *first))
        if len(order) == max(steps, len(first)) and _suits_hand(needed, order, seen, *wish):
            return Elimination(needed, asked, seen, order)
    advice = "set other steps, or pin query and evidence"
    raise networks.failure(source)(f"no query of {steps} steps can be worked by hand; {advice}")


def _suits_hand(
    network: Network, order: list[str], evidence: dict[str, str], largest: int, has_last_step: bool
) -> bool:
    if network.entries > networks.MOST_ENTRIES_DRAWN or _largest_factor(network, order, evidence) > largest:
        return False
    if not all(network.dag.neighbours[name] for name in evidence):
        return False
    steps = eliminate(network, order, evidence)
    if not all(len(set(step.result.values) - {0}) > 1 for step in steps):
        return False
    return not has_last_step or normalised(steps[-1].result).values != steps[-2].result.values


def _largest_factor(network: Network, order: Sequence[str], evidence: dict[str, str]) -> int:
    scopes = [{v.name, *v.parents} - evidence.keys() for v in network.variables]
    largest = 1
    for name in order:
        joined = {other for scope in scopes if name in scope for other in scope} - {name}
        scopes = [scope for scope in scopes if name not in scope] + [joined]
        largest = max(largest, network.size(joined))
    return largest
