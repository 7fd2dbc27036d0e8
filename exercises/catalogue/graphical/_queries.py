"""Finding a query on a network that shows a pattern of reasoning, and takes as long as anyone else's."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from exercises.kit import Draw, Refused, networks, require
from solutions.elimination import EliminationStep, infer, normalised, plan, posterior
from solutions.graphs import REASONING, Dag, Reasoning, d_separated, reasoning
from solutions.networks import Network

MOST_PRODUCTS = 100_000
WORK = (7, 12)
"""The multiplications and divisions in a drawn query, for the beliefs before and after together."""
_COMPARED = 20
_STATES_TRIED = 4

States: TypeAlias = dict[str, str]
Shape: TypeAlias = tuple[Network, list[str], list[str]]
"""The tables that are needed, the event's variables, and the observed ones with the latest last."""


def pinned_query(whole: Network, event: States, evidence: States) -> tuple[Network, str | None]:
    """The tables that it needs, and the observed variable whose effect can be asked about."""
    alone = whole.needed_for(event, evidence)
    if not _is_tractable(alone, event, evidence):
        raise Refused(f"{networks.TOO_LARGE}, and exact inference would take over {MOST_PRODUCTS:,} products")
    # This refuses impossible evidence.
    posterior(whole if _is_tractable(whole, event, evidence) else alone, event, evidence)
    # The last piece of evidence is the latest, unless only another makes one of the three patterns.
    latest = max(
        reversed(evidence), key=lambda n: bool(reasoning(whole.dag, [*event], evidence, n)), default=None
    )
    needed = whole.needed_for([*event, *filter(None, [latest])], evidence.keys() - {latest})
    can_compare = networks.fits_paper(needed) and _is_tractable(needed, event, {})
    return (needed, latest) if can_compare else (alone, None)


def find_query(
    rng: Draw, pool: Network, pattern: Reasoning | None, event: States | None, evidence: States | None
) -> tuple[Network, States, States, str | None] | None:
    """The tables that are needed, the event, the evidence and the latest observed variable."""

    def fair(wanted: Reasoning | None, may_have_pattern: bool) -> Iterator[Shape]:
        for names, observed in _candidates(rng, pool.dag, wanted, event, evidence):
            if may_have_pattern or not reasoning(
                pool.dag, names, observed, observed[-1] if observed else None
            ):
                needed = pool.needed_for([*names, *observed[-1:]], observed[:-1])
                if _is_fair(needed, names, observed, wanted):
                    yield needed, names, observed

    wishes: list[Reasoning | None] = [pattern] if pattern else [*rng.shuffled(REASONING)]
    searches = [(wanted, True) for wanted in wishes]
    if (event or evidence is not None) and not pattern:
        # What is pinned may make no fair query of any pattern. Then all students get none, if they can.
        searches += [(None, False), (None, True)]
    for search in searches:
        # The work is evened out within a pattern, so that the quicker patterns are no rarer.
        needed = None
        for needed, names, observed in _evenest_first(islice(fair(*search), _COMPARED)):
            above = pool.with_ancestors([*names, *observed])
            asked = event or networks.draw_states(rng, pool, names)
            seen = evidence or networks.draw_states(rng, pool, observed)
            latest = observed[-1] if observed else None
            if _changes_belief(above if networks.fits_paper(above) else needed, asked, seen, latest):
                return needed, asked, seen, latest
        require(not needed, "the evidence hardly changes belief, or the event or the evidence is impossible")
    return None


def _evenest_first(queries: Iterator[Shape]) -> Iterator[Shape]:
    misses = []
    for query in queries:
        amount = work(*query)
        if (miss := max(WORK[0] - amount, amount - WORK[1])) > 0:
            misses.append((miss, query))
        else:
            yield from [query] * _STATES_TRIED
    yield from (query for _, query in sorted(misses, key=lambda missed: missed[0]))


def by_hand(network: Network, event: States, evidence: States) -> list[EliminationStep]:
    """With nothing to normalise, the event is filled in too, and the last factor is just the answer."""
    needed = network.needed_for(event, evidence)
    must_normalise = any(needed.named[name].table for name in evidence)
    return infer(needed, event, evidence) if must_normalise else infer(needed, [], evidence | event)


def work(network: Network, names: list[str], observed: list[str]) -> int:
    def any_states(variables: list[str]) -> States:
        return {name: network.named[name].states[0] for name in variables}

    both = [by_hand(network, any_states(names), any_states(known)) for known in (observed, observed[:-1])]
    divisions = sum(bool(steps[-1].result.scope) for steps in both)
    return divisions + sum(step.multiplications for steps in both for step in steps)


def _candidates(
    rng: Draw, dag: Dag, wanted: Reasoning | None, event: States | None, evidence: States | None
) -> Iterator[tuple[list[str], list[str]]]:
    """The event's variables and the observed ones, the latest last, that might make the wanted pattern."""
    events = [list(event)] if event else rng.shuffled([n] for n in dag.nodes if n not in (evidence or {}))
    if evidence is not None:
        for names in events:
            order = rng.shuffled(evidence)
            yield from ((names, order[i:] + order[:i]) for i in range(len(order) or 1))
        return
    # Other patterns get two observations too, or their number would give intercausal reasoning away.
    for in_pairs in [True] if wanted == "intercausal" else [True, False] if rng.chance(60) else [False, True]:
        for names in events:
            above, below = dag.ancestors(names[0]), dag.descendants(names[0])
            near = {None: dag.nodes, "causal": above}.get(wanted, below)
            for node in rng.shuffled(node for node in near if node not in names):
                others = [
                    n
                    for n in (dag.ancestors(node) if wanted == "intercausal" else near)
                    if n not in (*names, node)
                ]
                if not in_pairs:
                    yield names, [node]
                elif wanted == "intercausal":
                    yield from (
                        (names, [node, cause]) for cause in rng.shuffled(others) if cause not in below
                    )
                elif others:
                    yield names, [node, rng.choice(others)]


def _is_tractable(network: Network, event: States, evidence: States) -> bool:
    above = network.with_ancestors([*event, *evidence])
    return above.entries + plan(above, event, evidence).products <= MOST_PRODUCTS


def _is_fair(needed: Network, names: list[str], observed: list[str], wanted: Reasoning | None) -> bool:
    """It has the pattern, every observation counts, and it is more than a look-up but suits paper."""
    dag = needed.dag
    plans = (plan(needed, names, known) for known in (observed, observed[:-1]))
    if not networks.suits_hand(needed, plans):
        return False
    # Reasoning against the arrows takes Bayes' rule, so it needs no further variable to be more than that.
    looked_up = len(names) + len(observed) - bool(observed and wanted != "causal")
    return wanted is None or (
        (not observed or len(names) > 1 or reasoning(dag, names, observed, observed[-1]) == wanted)
        and not any(d_separated(dag, names, [node], set(observed) - {node}) for node in observed)
        and len(needed.needed_for(names, observed).named) > looked_up
    )


def _changes_belief(network: Network, event: States, evidence: States, latest: str | None) -> bool:
    weights = infer(network, event, evidence)[-1].result
    if not 0 < weights.at(event) < sum(weights.values):
        return False
    earlier = {name: state for name, state in evidence.items() if name != latest}
    after, before = normalised(weights).at(event), posterior(network, event, earlier).at(event)
    return not latest or bool(abs(after - before) * 20 > max(after, before))
