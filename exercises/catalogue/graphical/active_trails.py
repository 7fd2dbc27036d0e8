from math import prod
from typing import Any, get_args

from exercises import kit
from exercises.catalogue.graphical._walks import check_path, draw_evidence, usual_triples, walk
from exercises.kit import Choice, Claim, Draw, Mistake, Steps, YesNo, exercise, networks, option, printing
from solutions.graphs import TripleKind, trail

KINDS: tuple[str, ...] = get_args(TripleKind)
CHAINS, FORKS = KINDS[:2], KINDS[2:]
MIRRORED = {one: other for pair in (CHAINS, FORKS) for one, other in (pair, pair[::-1])}
SYNONYMS = {
    **{f"{kind} {noun}": kind for kind in KINDS for noun in ("trail", "chain", "triple")},
    **dict.fromkeys(("fork", "common parent"), "common cause"),
    **dict.fromkeys(("collider", "v-structure"), "common effect"),
}
WHICH_WAY = "Read the triple in the order of the path: do its arrows point with it or against it?"
IN_OR_OUT = "Look again at whether the arrows leave the middle node or meet at it."
WORDS: dict[str, Any] = {"yes": ["active", "open"], "no": ["blocked", "inactive"]}
TRIES = 120


@exercise("active-trails", topic="Bayesian networks")
class ActiveTrails(networks.OnAGraph):
    """The kind of each triple on a path, and whether the evidence leaves the path active."""

    path: list[str]
    given: list[str]
    route: list[kit.Label] | None = option(
        "The nodes of the path, in order.", called="path", min_length=3, max_length=12
    )
    observed: networks.Names | None = option("The observed nodes.", called="given")
    triples: int | None = option(
        "How many triples a drawn path has: 3, unless a pinned graph has no path so long.", ge=1, le=6
    )
    size: networks.Size = option(networks.SIZE_HELP, 8, called="nodes")

    def draw(self, rng: Draw) -> None:
        route, observed = self.route or [], self.observed or []
        dag = self.set_graph(rng, route + observed, ancestors_suffice=bool(route))
        if route:
            check_path(dag, route, observed)
        # The whole network decides, not the piece, so that every student has as many parts.
        whole = dag if self.arrows or route or observed else networks.draw_network(rng, self.network).dag
        length = 2 + (self.triples or (3 if self.is_random() else usual_triples(whole)))
        walks = [route or walk(rng, dag, length) for _ in range(TRIES)]
        paths = [path for path in walks if path and {path[0], path[-1]}.isdisjoint(observed)]
        kit.require(paths, f"the graph has no path of {length} nodes with unobserved ends; set fewer triples")
        active, by_descendant = rng.chance(), rng.chance(40)

        def merit(drawn: tuple[list[str], list[str]]) -> tuple[bool, ...]:
            found = trail(dag, *drawn)
            colliders = [triple for triple in found.triples if triple.is_collider]
            is_subtle = any(triple.active and not triple.observed for triple in colliders)
            return found.active == active, self.is_random() and bool(colliders), by_descendant and is_subtle

        is_pinned = self.observed is not None
        drawn = [(p, sorted({*observed}) if is_pinned else draw_evidence(rng, dag, p)) for p in paths]
        self.path, self.given = best = max(drawn, key=merit)
        kit.prefer(not self.is_random() or all(merit(best)[:2]), "the path has no collider")

    def solve(self) -> Steps:
        found = trail(self.dag, self.path, self.given)
        names = kit.numbered("triple_{n}", len(found.triples))
        yield {"trail": found}
        for name, triple in zip(names, found.triples, strict=True):
            why = f"Of the two arrows that touch {triple.middle} on this path, how many point into it?"
            yield Choice(name, triple.kind, options=KINDS, synonyms=SYNONYMS, alone=True, why=why)
            yield Mistake(MIRRORED[triple.kind], WHICH_WAY if triple.kind in CHAINS else IN_OR_OUT)

        def is_active(*kinds: kit.Flags) -> Any:
            passes = [
                kit.when(kind["common effect"], int(t.opens_collider), int(not t.observed))
                for kind, t in zip(kinds, found.triples, strict=True)
            ]
            return prod(passes) > 0

        yield YesNo("active", kit.following(names, is_active), why=networks.second_look([found]), **WORDS)
        for advice, rule in networks.COLLIDER_MISTAKES.items():
            yield Mistake(all(rule(t.observed, t.is_collider) for t in found.triples), advice)

    def claims(self, rng: Draw) -> list[Claim]:
        dag = self.dag
        claims = [
            Claim(kind == triple.kind, f"{name} is “{kind}”.", f"{name} is not “{kind}”.")
            for triple in trail(dag, self.path, self.given).triples
            for name in [f"The triple ${' - '.join(map(printing.sym, triple.nodes))}$"]
            for kind in (triple.kind, MIRRORED[triple.kind])
        ]
        sets = [self.given, [], *(draw_evidence(rng, dag, self.path) for _ in range(12))]
        for seen in dict.fromkeys(map(tuple, sets)):
            lead = f"Given ${printing.braces(seen)}$" if seen else "With nothing observed"
            holds = trail(dag, self.path, seen).active
            claims.append(Claim(holds, f"{lead}, the path is active.", f"{lead}, the path is blocked."))
        return claims
