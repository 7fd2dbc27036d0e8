from dataclasses import replace

from sympy import Rational

from exercises import kit
from exercises.catalogue.graphical._beliefs import belief_claims
from exercises.catalogue.graphical._queries import WORK, by_hand, find_query, pinned_query, work
from exercises.kit import Draw, Label, Mistake, Probability, Steps, exercise, networks, option
from solutions import elimination
from solutions.graphs import REASONING, Reasoning, reasoning
from solutions.networks import Network

RISES = ("rises", "rise", "it rises", "increases", "up", "higher", "more probable", "more likely")
FALLS = ("falls", "fall", "it falls", "decreases", "down", "lower", "less probable", "less likely")
SYNONYMS: dict[str, str] = {
    **{f"{pattern} reasoning": pattern for pattern in REASONING},
    "predictive": "causal",
    "diagnostic": "evidential",
    "explaining away": "intercausal",
}
UNNORMALISED = "This is not normalised. Divide by the probability of the evidence."
UNWEIGHTED = "A prior is left out: the values of a variable with no parents are not equally likely."
REVERSED = "The condition is reversed: this is the probability of the evidence, given the event."
NEGATED = "This is the probability that the event does not happen."
NO_QUERY = f"there is no such query, or {networks.TOO_LARGE} to work one by hand"


@exercise("bn-query", topic="Bayesian networks", title="Reasoning in a Bayesian network")
class BnQuery(networks.OnANetwork):
    """A posterior, whether the latest evidence raises it, and the pattern of reasoning."""

    event: dict[str, str]
    evidence: dict[str, str]
    latest: str | None
    """The observed variable whose effect on belief is asked about."""
    file: str
    asked: dict[Label, Label] | None = option(
        "What the probability is of, such as {I: i1}.", called="event", min_length=1, max_length=100
    )
    seen: dict[Label, Label] | None = option(
        "What is observed, such as {G: g3}, or {} for nothing. It is drawn if it is left out.",
        called="evidence",
        max_length=100,
    )
    pattern: Reasoning | None = option(
        "causal, evidential or intercausal, where the event or the evidence is drawn."
    )

    def draw(self, rng: Draw) -> None:
        asked, seen = self.asked or {}, self.seen or {}
        whole = networks.draw_network(rng, self.source, asked, seen)
        networks.check_states(whole, asked | seen)
        if both := sorted(asked.keys() & seen.keys()):
            raise kit.Refused(f"{both[0]} is in both the event and the evidence")
        if asked and self.seen is not None:
            self.event, self.evidence = asked, seen
            self.network, self.latest = pinned_query(whole, asked, seen)
        else:
            pool = whole if asked or seen else networks.drawable(self.source, whole)
            if not (found := find_query(rng, pool, self.pattern, asked, self.seen)):
                raise networks.failure(self.source)(f"{NO_QUERY}. Pin both the event and the evidence")
            self.network, self.event, self.evidence, self.latest = found
            if isinstance(self.source, str) and not kit.pinned("event", "evidence"):
                amount = work(self.network, [*self.event], [*self.evidence])
                kit.bound_work(amount, WORK, "multiplications and divisions")
        self.file = networks.file_in_place_of_tables(self.source, self.network)

    @property
    def earlier(self) -> dict[str, str]:
        return {name: state for name, state in self.evidence.items() if name != self.latest}

    @property
    def has_pattern(self) -> bool:
        return bool(reasoning(self.network.dag, [*self.event], self.evidence, self.latest))

    def belief(self, network: Network, evidence: dict[str, str]) -> Rational:
        needed = network.needed_for(self.event, evidence)
        return elimination.posterior(needed, self.event, evidence).at(self.event)

    def solve(self) -> Steps:
        network, event, evidence, latest = self.network, self.event, self.evidence, self.latest

        def worked(name: str, known: dict[str, str], marks: int) -> Steps:
            steps, chance = by_hand(network, event, known), self.belief(network, known)
            yield {f"{name}_steps": steps}
            yield Probability(name, chance, marks=marks, alone=True)
            yield Mistake(steps[-1].result.at(event), UNNORMALISED, sometimes=True, credit="1/2")
            if not self.file:
                joint = elimination.infer(network, event, known)[-1].result.at(event)
                yield Mistake(joint, UNNORMALISED, sometimes=True, credit="1/2")
                yield Mistake(self.belief(_without_priors(network), known), UNWEIGHTED, sometimes=True)
            yield Mistake(1 - chance, NEGATED, sometimes=True)

        yield from worked("posterior", evidence, marks=2)
        if not latest:
            return
        before = self.belief(network, self.earlier)
        yield Mistake(before, "Evidence is ignored: this is the belief before the last observation.")
        if before:
            likelihood = elimination.posterior(network, [latest], self.earlier | event).at(evidence)
            yield Mistake(likelihood, REVERSED, sometimes=True)

        yield from worked("prior", self.earlier, marks=1)
        yield Mistake(lambda posterior: posterior, "This uses evidence that is not yet known.")

        why = f"Compare the belief once {latest} is known with the belief before."
        yield kit.YesNo("rises", lambda posterior, prior: posterior > prior, yes=RISES, no=FALLS, why=why)

        if pattern := reasoning(network.dag, [*event], evidence, latest):
            why = f"Is {latest} an ancestor of {min(event)}, a descendant, or another cause of what was seen?"
            yield kit.Choice("reasoning", pattern, options=REASONING, synonyms=SYNONYMS, alone=True, why=why)

    def claims(self, rng: Draw) -> list[kit.Claim]:
        return belief_claims(rng, self.network, self.earlier)


def _without_priors(network: Network) -> Network:
    flat = {v.name: ((Rational(1),) * len(v.states),) for v in network.variables if len(v.table) == 1}
    return Network(tuple(replace(v, table=flat.get(v.name, v.table)) for v in network.variables))
