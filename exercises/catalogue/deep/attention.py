import math

from sympy import exp, sqrt

from exercises import kit
from exercises.kit import Distribution, Draw, Exact, Mistake, Steps, Vector, exercise, given, prefer, size
from solutions.attention import blend, scaled_scores, softmax


@exercise("attention", topic="Sequence models", title="One head of attention")
class Attention:
    """One token's scores, weights and output, with and without a causal mask."""

    queries: list[list[Exact]] = given("Q, with a row for each token.", shape="tokens, depth")
    keys: list[list[Exact]] = given("K, with a row for each token.", shape="tokens, depth")
    values: list[list[Exact]] = given("V, with a row for each token.", shape="tokens, width")
    token: int = given("The token that is asked about, counting from 1.", ge=1, le=5)
    tokens: int = size("The number of tokens, where they are drawn.", 3, (3, 6), pinned=(2, 6))
    depth: int = size("The entries in a query or key, where they are drawn.", 4, (2, 6), pinned=(1, 6))
    width: int = size("The entries in a value, where they are drawn.", 2, (1, 4))

    def draw(self, rng: Draw) -> None:
        if kit.pinned("token"):
            self.tokens = max(self.tokens, self.token + 1)
        self.queries = [rng.integers(self.depth, -1, 2) for _ in range(self.tokens)]
        self.keys = [rng.integers(self.depth, -1, 2) for _ in range(self.tokens)]
        columns = [rng.sample(range(10), self.tokens) for _ in range(self.width)]
        self.values = [list(row) for row in zip(*columns, strict=True)]
        self.token = rng.integer(min(2, self.tokens - 1), self.tokens - 1)
        kit.require(self.token <= self.tokens, "the token is past the last row")
        every = [scaled_scores(query, self.keys) for query in self.queries]
        kit.require(all(abs(s) <= 20 for row in every for s in row), "a scaled score is beyond ±20")
        scores = every[self.token - 1]
        prefer(len(set(scores)) == self.tokens, "two scores are equal")
        prefer(max(scores) - min(scores) <= 3, "a token gets next to no attention")

    def solve(self) -> Steps:
        t, v, root = self.token, self.values, sqrt(len(self.keys[0]))
        every = [scaled_scores(query, self.keys) for query in self.queries]
        own = every[t - 1]
        yield {
            "products": [s * root for s in own],
            "powers": list(map(exp, own)),
            "visible": softmax(own[:t]),
        }
        yield Vector("scores", own, entries="token {n}")
        yield Mistake([s * root for s in own], "The dot products are not scaled.", credit="1/2")
        yield Mistake([s / root for s in own], "Divide by the root of d, not by d.", credit="1/2")
        yield Mistake([row[t - 1] for row in every], "This is a column of scores. A query has a row.")

        yield Distribution("weights", lambda scores: softmax(scores), entries="token {n}", marks=2)
        by_columns = [softmax(column)[t - 1] for column in zip(*every, strict=True)]
        yield Mistake(by_columns, "The softmax runs along the wrong axis. It is over this query's scores.")
        unscaled = "This uses the dot products without scaling them."
        yield Mistake(lambda scores: softmax([s * root for s in scores]), unscaled, credit="1/2")

        yield Vector("output", lambda weights: blend(weights, v), entries="entry {n}", exam=True)
        yield Mistake(lambda scores: blend(scores, v), "This weights the values by scores, with no softmax.")
        yield Mistake(blend(softmax([0] * len(v)), v), "This is the plain mean of the values.")

        def rescaled(weights: list[Exact]) -> list[Exact]:
            return [entry / sum(weights[:t]) for entry in blend(weights[:t], v[:t])]

        masked = kit.following(["scores"], lambda scores: blend(softmax(scores[:t]), v[:t]))
        yield Vector("masked", masked, also=[rescaled], entries="entry {n}", marks=2)
        yield Mistake(lambda weights: blend(weights[:t], v[:t]), "The weights that are left must sum to 1.")
        yield Mistake(lambda output: output, "The mask is left out: later tokens still get weight.")
        zeroed = "A masked score is −∞. A score of 0 still gets some weight."
        yield Mistake(lambda scores: blend(softmax([*scores[:t], *[0] * len(v[t:])]), v), zeroed)

        def sharpened(scores: list[Exact]) -> list[Exact]:
            best = [math.prod(kit.indicator(s >= other) for other in scores) for s in scores]
            return [entry / sum(best) for entry in blend(best, v)]

        why = "See what the softmax does as the gaps between the scores grow."
        yield Vector("limit", sharpened, entries="entry {n}", why=why)
        yield Mistake(lambda output: output, "Adding to every score changes nothing, but multiplying does.")
