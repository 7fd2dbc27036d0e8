from typing import Any, TypeAlias

from sympy import E, exp, log

from exercises import kit
from exercises.kit import Bit, Choice, Draw, Exact, Mistake, Refused, Steps, Vector, exercise, given, size
from solutions.information import weighted_logs
from solutions.likelihood import conditional_factors, joint_factors, likelihood
from solutions.probability import check_distribution, transpose

Joint: TypeAlias = tuple[tuple[Exact, Exact], tuple[Exact, Exact]]
MODELS = ["model A", "model B"]
HIGHER = "A higher log-likelihood is better, and neither is above zero: look for the one nearer zero."


@exercise(
    "conditional-likelihood", topic="Probabilistic classifiers", title="Joint and conditional likelihood"
)
class ConditionalLikelihood:
    """The joint and conditional log-likelihood of some data under two models, and which each prefers."""

    models: tuple[Joint, Joint] = given(
        "Two joint tables, each with rows for X = 0, 1 and columns for Y = 0, 1."
    )
    data: list[tuple[Bit, Bit]] = given("The examples, as [x, y] pairs of 0 and 1.", shape="examples")
    examples: int = size("The number of examples, where they are drawn.", 5, (4, 12), pinned=(1, 16))

    def draw(self, rng: Draw) -> None:
        (a, b, c, d), (e, f, g, h) = rng.distribution(4), rng.distribution(4)
        self.models = ((a, b), (c, d)), ((e, f), (g, h))
        for name, table in zip(MODELS, self.models, strict=True):
            check_distribution([*table[0], *table[1]], f"the entries of {name}")
        possible = [(x, y) for x in (0, 1) for y in (0, 1) if all(table[x][y] for table in self.models)]
        kit.require(possible, "no example is possible under both models")
        kinds = rng.shuffled(possible)[:3]  # Everybody has as many logarithms to take.
        self.data = rng.shuffled(
            [*kinds, *(rng.choice(kinds) for _ in range(self.examples))][: self.examples]
        )
        if strays := [pair for pair in self.data if pair not in possible]:
            raise Refused(f"a model gives the example {list(strays[0])} probability 0")
        joint, conditional = (
            likelihood(factors(self.models[0], self.data)) / likelihood(factors(self.models[1], self.data))
            for factors in (joint_factors, conditional_factors)
        )
        kit.require(1 not in (joint, conditional), "the two models explain the data equally well")
        kit.prefer(
            all(max(ratio, 1 / ratio) > 1.5 for ratio in (joint, conditional)), "no model is well ahead"
        )
        kit.prefer((joint - 1) * (conditional - 1) < 0, "the two criteria prefer the same model")

    def solve(self) -> Steps:
        def scores(factors: Any, models: Any = self.models, data: Any = self.data) -> list[Exact]:
            return [weighted_logs(((1, p) for p in factors(model, data)), E) for model in models]

        joint, conditional = scores(joint_factors), scores(conditional_factors)
        yield from _scored("joint", joint)
        yield Mistake(conditional, "This is the conditional log-likelihood.")

        yield from _scored("conditional", conditional)
        yield Mistake(lambda joint: joint, "This is the joint log-likelihood. Divide each P(x, y) by P(x).")
        backwards = scores(conditional_factors, map(transpose, self.models), [(y, x) for x, y in self.data])
        yield Mistake(backwards, "The condition is reversed. Divide by the probability of x, not of y.")

        yield Choice("joint_prefers", lambda joint: joint, options=MODELS, lettered=True, why=HIGHER)
        why = f"Compare the conditional log-likelihoods alone. {HIGHER}"
        yield Choice(
            "conditional_prefers", lambda conditional: conditional, options=MODELS, lettered=True, why=why
        )
        seen = {pair: self.data.count(pair) for pair in sorted(self.data)}
        yield {"seen": seen, "joint": [joint_factors(model, list(seen)) for model in self.models]}
        yield {"conditional": [conditional_factors(model, list(seen)) for model in self.models]}


def _scored(name: str, logs: list[Exact]) -> Steps:
    yield Vector(
        name, logs, marks=2, entries=["A", "B"], log_base="e", within=(None, 0), asks="ln P", alone=True
    )
    yield Mistake([each / log(10) for each in logs], "This uses log base 10, not ln.", credit="1/2")
    yield Mistake([-each for each in logs], "This is the negative log-likelihood.", credit="1/2")
    yield Mistake(list(map(exp, logs)), "This is the likelihood. Its logarithm is asked for.", credit="1/2")
