"""A table that makes a child independent of a parent, or only seems to."""

from dataclasses import replace

from sympy import Rational

from exercises.kit import Draw, Redraw, require
from solutions.networks import Network

CLEAR_GAP = Rational(1, 50)
"""How far rows must differ in all, for the difference to survive rounding."""


def retabled(rng: Draw, network: Network, parent: str, child: str, independent: bool) -> Network:
    """The network with a table for the child whose rows all differ, but whose differences can cancel out."""
    variable, states = network.named[child], network.named[parent].states
    width, others = len(variable.states), [name for name in variable.parents if name != parent]
    if not others:
        row = tuple(rng.distribution(width))
        table = [row if independent else tuple(rng.distribution(width)) for _ in states]
    else:
        (other,) = others
        require(len(states) == network.size(others) == 2, "the parents are not binary")
        require(not network.dag.parents[parent] + network.dag.parents[other], "the parents have parents")
        p, q = network.named[other].table[0]
        for _ in range(100):
            base = [rng.distribution(width, least=2) for _ in range(2)]
            up, down = rng.sample(range(width), 2)
            # Shifts of kq and -kp, weighted by p and q, cancel. A near miss looks just the same.
            k, miss = (
                rng.decimal("0.2", "0.6", "0.2"),
                0 if independent else rng.nonzero(-3, 3) * Rational(1, 20),
            )
            moved = [
                [entry + shift * ((i == up) - (i == down)) for i, entry in enumerate(row)]
                for row, shift in zip(base, (k * q + miss, -k * p), strict=True)
            ]
            if min(map(min, moved)) > 0 and (independent or abs(2 * miss * p) >= CLEAR_GAP):
                break
        else:
            raise Redraw("no such table has positive entries")
        pairs = rng.shuffled([base, moved])
        by_parents = zip(*pairs, strict=True) if variable.parents[0] == other else pairs
        table = [tuple(row) for pair in by_parents for row in pair]
    return Network(tuple(replace(v, table=tuple(table)) if v.name == child else v for v in network.variables))
