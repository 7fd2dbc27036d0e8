"""Statements about how one observation changes belief in another variable."""

from collections.abc import Mapping
from itertools import permutations

from exercises.kit import Claim, Draw, printing
from solutions.elimination import posterior
from solutions.networks import Network

_PAIRS = 6


def _said(name: str, state: str) -> str:
    return f"${printing.sym(name)} = {printing.sym(state)}$"


def belief_claims(rng: Draw, network: Network, known: Mapping[str, str]) -> list[Claim]:
    """Whether learning one state makes another more probable, for a few pairs of unobserved variables."""
    facts = printing.listing([_said(*item) for item in known.items()])
    lead = f"Given {facts}, learning" if known else "Learning"
    claims = []
    for x, y in rng.shuffled(permutations([name for name in network.named if name not in known], 2))[:_PAIRS]:
        before, chances = (posterior(network, [name], known) for name in (x, y))
        for seen in [state for state in network.named[y].states if chances.at({y: state})][:2]:
            after = posterior(network, [x], {**known, y: seen})
            for state in rng.sample(network.named[x].states, min(2, len(after.values))):
                learning, event = f"{lead} {_said(y, seen)}", _said(x, state)
                claims.append(
                    Claim(
                        bool(after.at({x: state}) > before.at({x: state})),
                        f"{learning} makes {event} more probable.",
                        f"{learning} does not make {event} more probable.",
                        f"The probability goes from ${printing.dec(before.at({x: state}))}$ "
                        f"to ${printing.dec(after.at({x: state}))}$.",
                    )
                )
    return claims
