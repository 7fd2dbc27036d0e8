from itertools import pairwise
from typing import Annotated, Self, get_args

from pydantic import Field

from exercises.draw import Draw, Redraw
from exercises.exercise import exercise
from exercises.networks.drawing import draw_network
from exercises.networks.graphs import (
    COLLIDER_MISTAKES,
    Edges,
    Names,
    Size,
    check_nodes,
    draw_graph,
)
from exercises.networks.sources import NetworkOption
from exercises.parts.basic import Choice, Claim, Mistake, Solution, SolvedPart, YesNo
from exercises.printing import braces, sym
from exercises.values import Label
from solutions.errors import Refused
from solutions.graphs import Dag, Edge, TripleKind, trail

KINDS: tuple[str, ...] = get_args(TripleKind)
MIRRORED = {
    "causal": (
        "evidential",
        "Read the triple in the order of the path: do its arrows point with it or against it?",
    ),
    "common cause": (
        "common effect",
        "Look again at whether the arrows leave the middle node or meet at it.",
    ),
}
MIRRORED |= {other: (kind, advice) for kind, (other, advice) in MIRRORED.items()}
SYNONYMS = {
    **{f"{kind} {noun}": kind for kind in KINDS for noun in ("trail", "chain", "triple")},
    **dict.fromkeys(("fork", "common parent"), "common cause"),
    **dict.fromkeys(("collider", "v-structure"), "common effect"),
}
_TRIES = 60
_MOST_PATHS = 2_000


@exercise("active-trails", topic="Bayesian networks")
class ActiveTrails:
    """The kind of each triple on a path, and whether the evidence leaves the path active."""

    nodes: list[str]
    edges: list[Edge]
    path: list[str]
    given: list[str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "random",
        edges: Edges | None = None,
        path: Annotated[list[Label], Field(min_length=3, max_length=12)] | None = None,
        given: Names | None = None,
        triples: Annotated[int, Field(ge=1, le=6)] | None = None,
        nodes: Size = 8,
    ) -> Self:
        """
        network: random, student or a BIF file's path. Only its graph is used.
        edges: The graph, as [parent, child] pairs, in place of a network.
        path: The nodes of the path, in order.
        given: The observed nodes.
        triples: How many triples a drawn path has: 3, unless a pinned graph has no path so long.
        nodes: The size of a random graph, or of the piece that is taken from a large network.
        """
        about = [*(path or []), *(given or [])]
        dag = draw_graph(rng, network, edges, nodes, about, ancestors_suffice=bool(path))
        if path:
            _check(dag, path, given or [])
        if not triples and (edges or network != "random"):
            # The whole network decides, not the piece, so that every student has as many parts.
            triples = _usual_triples(dag if edges or about else draw_network(rng, network).dag)
        length = 2 + (triples or 3)
        active, on_descendant = rng.chance(), rng.chance(30)
        for tried in range(4 * _TRIES):
            walked = path or _walk(rng, dag, length)
            if not walked or not {walked[0], walked[-1]}.isdisjoint(given or []):
                continue
            seen = _evidence(rng, dag, walked) if given is None else given
            found = trail(dag, walked, seen)
            # Wishes are given up in turn, since a pinned graph may not allow them.
            subtle = any(t.is_collider and t.active and not t.observed for t in found.triples)
            if tried > 3 * _TRIES or (
                found.active == active and (subtle or not on_descendant or tried > _TRIES)
            ):
                return cls(dag.nodes, dag.edges, walked, sorted(set(seen)))
        raise Redraw(f"the graph has no path of {length} nodes with unobserved ends; set fewer triples")

    def solve(self) -> Solution:
        found = trail(Dag(self.edges, self.nodes), self.path, self.given)
        parts: list[SolvedPart] = [
            Choice(
                f"triple_{number}",
                triple.kind,
                options=KINDS,
                synonyms=SYNONYMS,
                mistakes=[Mistake(*MIRRORED[triple.kind])],
            )
            for number, triple in enumerate(found.triples, 1)
        ]
        mistakes = [
            Mistake(all(rule(t.observed, t.is_collider) for t in found.triples), advice)
            for advice, rule in COLLIDER_MISTAKES.items()
        ]
        parts.append(
            YesNo(
                "active", found.active, yes=["active", "open"], no=["blocked", "inactive"], mistakes=mistakes
            )
        )
        return Solution(parts, working={"trail": found})

    def claims(self, rng: Draw) -> list[Claim]:
        dag = Dag(self.edges, self.nodes)
        claims = [
            Claim(kind == triple.kind, f"{name} is “{kind}”.", f"{name} is not “{kind}”.")
            for triple in trail(dag, self.path, self.given).triples
            for name in [f"The triple ${' - '.join(map(sym, triple.nodes))}$"]
            for kind in (triple.kind, MIRRORED[triple.kind][0])
        ]
        sets = [self.given, [], *(_evidence(rng, dag, self.path) for _ in range(12))]
        for given in dict.fromkeys(map(tuple, sets)):
            lead = f"Given ${braces(given)}$, the path is" if given else "With nothing observed, the path is"
            claims.append(Claim(trail(dag, self.path, given).active, f"{lead} active.", f"{lead} blocked."))
        return claims


def _check(dag: Dag, path: list[str], given: list[str]) -> None:
    check_nodes(dag.nodes, path)
    for one, other in pairwise(path):
        if other not in dag.neighbours[one]:
            raise Refused(f"the path goes from {one} to {other}, but no edge joins them")
    if path[0] in given or path[-1] in given:
        raise Refused("an end of the path is observed")


def _usual_triples(dag: Dag) -> int:
    """Three, or as many as the graph's longest path has."""
    paths = [[node] for node in dag.nodes]
    for length in range(2, 6):
        paths = [[*path, node] for path in paths for node in dag.neighbours[path[-1]] if node not in path]
        if not paths:
            if length <= 3:
                raise Refused("the graph has no path of three nodes")
            return length - 3
        paths = paths[:_MOST_PATHS]
    return 3


def _walk(rng: Draw, dag: Dag, length: int) -> list[str] | None:
    path = [rng.choice(dag.nodes)]
    while len(path) < length and (onward := [node for node in dag.neighbours[path[-1]] if node not in path]):
        path.append(rng.choice(onward))
    return path if len(path) == length else None


def _evidence(rng: Draw, dag: Dag, path: list[str]) -> list[str]:
    inner = [node for node in dag.nodes if node not in (path[0], path[-1])]
    return sorted(
        rng.sample(inner, min(len(inner), rng.choice([0, 1, 1, 2, 2, 2] if len(inner) < 4 else [1, 2, 2])))
    )
