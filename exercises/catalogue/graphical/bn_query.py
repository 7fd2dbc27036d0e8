from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field

from exercises.catalogue.graphical._beliefs import belief_claims
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.networks.drawing import (
    TOO_LARGE,
    GivenNetwork,
    check_states,
    draw_network,
    draw_states,
    drawable,
    failure,
    file_in_place_of_tables,
    fits_paper,
    suits_hand,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Choice, Claim, Mistake, Probability, Solution, SolvedPart, YesNo
from exercises.values import Label
from solutions.elimination import EliminationStep, infer, normalised, plan, posterior
from solutions.errors import Refused
from solutions.graphs import REASONING, Dag, Reasoning, d_separated, reasoning
from solutions.networks import Network

MOST_PRODUCTS = 100_000
RISES = ("rises", "rise", "it rises", "increases", "up", "higher", "more probable", "more likely")
FALLS = ("falls", "fall", "it falls", "decreases", "down", "lower", "less probable", "less likely")
SYNONYMS: dict[str, str] = {
    **{f"{pattern} reasoning": pattern for pattern in REASONING},
    "predictive": "causal",
    "diagnostic": "evidential",
    "explaining away": "intercausal",
}

States = Annotated[dict[Label, Label], Field(max_length=100)]


@exercise("bn-query", topic="Bayesian networks", title="Reasoning in a Bayesian network")
class BnQuery:
    """A posterior, whether the latest evidence raises it, and the pattern of reasoning."""

    network: GivenNetwork
    event: dict[str, str]
    evidence: dict[str, str]
    latest: str | None
    """The observed variable whose effect on belief is asked about."""
    file: str

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "student-random",
        event: Annotated[States, Field(min_length=1)] | None = None,
        evidence: States | None = None,
        pattern: Reasoning | None = None,
    ) -> Self:
        """
        network: student (the textbook's tables), student-random (its graph, with drawn tables), random,
            a BIF file's path, or a list of variables with their tables.
        event: What the probability is of, such as {I: i1}.
        evidence: What is observed, such as {G: g3}, or {} for nothing. It is drawn if it is left out.
        pattern: causal, evidential or intercausal, where the event or the evidence is drawn.
        """
        whole = draw_network(rng, network, event, evidence)
        check_states(whole, (event or {}) | (evidence or {}))
        if both := sorted((event or {}).keys() & (evidence or {}).keys()):
            raise Refused(f"{both[0]} is in both the event and the evidence")
        if event and evidence is not None:
            return cls._pinned(network, whole, event, evidence)
        pool = whole if event or evidence else drawable(network, whole)
        wishes: list[Reasoning | None] = [pattern] if pattern else [*rng.shuffled(REASONING)]
        searches = [(wanted, True) for wanted in wishes]
        if (event or evidence is not None) and not pattern:
            # What is pinned may make no fair query of any pattern. Then all students get none, if they can.
            searches += [(None, False), (None, True)]
        for wanted, may_have_pattern in searches:
            for names, observed in _candidates(rng, pool.dag, wanted, event, evidence):
                latest = observed[-1] if observed else None
                if not may_have_pattern and reasoning(pool.dag, names, observed, latest):
                    continue
                needed = pool.needed_for([*names, *observed[-1:]], observed[:-1])
                if _is_fair(needed, names, observed, wanted):
                    asked = event or draw_states(rng, pool, names)
                    seen = evidence or draw_states(rng, pool, observed)
                    above = pool.with_ancestors([*names, *observed])
                    _require_a_change(above if fits_paper(above) else needed, asked, seen, latest)
                    return cls(needed, asked, seen, latest, "")
        raise failure(network)(
            f"there is no such query, or {TOO_LARGE} to work one by hand. Pin both the event and the evidence"
        )

    @classmethod
    def _pinned(cls, option: NetworkOption, whole: Network, event: States, evidence: States) -> Self:
        alone = whole.needed_for(event, evidence)
        if not _is_tractable(alone, event, evidence):
            raise Refused(f"{TOO_LARGE}, and exact inference would take over {MOST_PRODUCTS:,} products")
        # This refuses impossible evidence.
        posterior(whole if _is_tractable(whole, event, evidence) else alone, event, evidence)
        # The last piece of evidence is the latest, unless only another makes one of the three patterns.
        latest = max(
            reversed(evidence), key=lambda n: bool(reasoning(whole.dag, [*event], evidence, n)), default=None
        )
        needed = whole.needed_for([*event, *filter(None, [latest])], evidence.keys() - {latest})
        if not (fits_paper(needed) and _is_tractable(needed, event, {})):
            latest, needed = None, alone
        return cls(needed, event, evidence, latest, file_in_place_of_tables(option, needed))

    @property
    def earlier(self) -> dict[str, str]:
        return {name: state for name, state in self.evidence.items() if name != self.latest}

    @property
    def has_pattern(self) -> bool:
        return bool(reasoning(self.network.dag, [*self.event], self.evidence, self.latest))

    def _steps(self, evidence: Mapping[str, str]) -> list[EliminationStep]:
        return infer(self.network.needed_for(self.event, evidence), self.event, evidence)

    def solve(self) -> Solution:
        steps = self._steps(self.evidence)
        after = normalised(steps[-1].result).at(self.event)
        weight = (infer(self.network, self.event, self.evidence) if self.latest else steps)[-1].result.at(
            self.event
        )
        unnormalised = Mistake(
            weight, "This is not normalised. Divide by the probability of the evidence.", True
        )
        complement = Mistake(1 - after, "This is the probability that the event does not happen.", True)
        if not self.latest:
            only = Probability("posterior", after, marks=2, mistakes=[unnormalised, complement])
            return Solution([only], working={"steps": steps})
        earlier_steps = self._steps(self.earlier)
        before = normalised(earlier_steps[-1].result).at(self.event)
        ignored = Mistake(before, "Evidence is ignored: this is the belief before the last observation.")
        parts: list[SolvedPart] = [
            Probability("posterior", after, marks=2, mistakes=[unnormalised, ignored, complement]),
            Probability(
                "prior", before, mistakes=[Mistake(after, "This uses evidence that is not yet known.")]
            ),
            YesNo(
                "rises",
                after > before,
                yes=RISES,
                no=FALLS,
                follows=lambda posterior, prior: posterior - prior,
            ),
        ]
        if pattern := reasoning(self.network.dag, [*self.event], self.evidence, self.latest):
            parts.append(Choice("reasoning", pattern, options=REASONING, synonyms=SYNONYMS))
        return Solution(parts, working={"steps": steps, "earlier_steps": earlier_steps})

    def claims(self, rng: Draw) -> list[Claim]:
        return belief_claims(rng, self.network, self.earlier)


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
    if not suits_hand(needed, plans):
        return False
    # Reasoning against the arrows takes Bayes' rule, so it needs no further variable to be more than that.
    looked_up = len(names) + len(observed) - bool(observed and wanted != "causal")
    return wanted is None or (
        (not observed or len(names) > 1 or reasoning(dag, names, observed, observed[-1]) == wanted)
        and not any(d_separated(dag, names, [node], set(observed) - {node}) for node in observed)
        and len(needed.needed_for(names, observed).named) > looked_up
    )


def _require_a_change(
    network: Network, event: Mapping[str, str], evidence: Mapping[str, str], latest: str | None
) -> None:
    weights = infer(network, event, evidence)[-1].result
    require(
        0 < weights.at(event) < sum(weights.values), "the event is certain or impossible, or the evidence is"
    )
    after = normalised(weights).at(event)
    before = posterior(network, event, {name: evidence[name] for name in evidence if name != latest}).at(
        event
    )
    require(not latest or abs(after - before) * 20 > max(after, before), "the evidence hardly changes belief")
