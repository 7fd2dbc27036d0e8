from collections.abc import Callable
from typing import Annotated, Any, Self, TypeAlias

from pydantic import Field
from sympy import E, Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Mistake, Solution, Vector
from exercises.values import Exact
from solutions.errors import Refused
from solutions.information import weighted_logs
from solutions.likelihood import conditional_factors, joint_factors, likelihood
from solutions.probability import check_distribution, transpose

Bit: TypeAlias = Annotated[int, Field(ge=0, le=1)]
Joint: TypeAlias = tuple[tuple[Exact, Exact], tuple[Exact, Exact]]
Data: TypeAlias = list[tuple[Bit, Bit]]

MODELS = ["model A", "model B"]
_CLEAR_LEAD = Rational(3, 2)
_TRIES = 100


@exercise(
    "conditional-likelihood", topic="Probabilistic classifiers", title="Joint and conditional likelihood"
)
class ConditionalLikelihood:
    """The joint and conditional log-likelihood of some data under two models, and which each prefers."""

    story: str
    models: tuple[Joint, Joint]
    data: Data

    @classmethod
    def draw(
        cls,
        rng: Draw,
        models: tuple[Joint, Joint] | None = None,
        data: Annotated[Data, Field(min_length=1, max_length=16)] | None = None,
        examples: Annotated[int, Field(ge=4, le=12)] = 5,
    ) -> Self:
        """
        models: Two joint tables, each with rows for X = 0, 1 and columns for Y = 0, 1.
        data: The examples, as [x, y] pairs of 0 and 1.
        examples: The number of examples, where they are drawn.
        """
        for name, table in zip(MODELS, models or (), strict=False):
            check_distribution([*table[0], *table[1]], f"the entries of {name}")
            if unexplained := [pair for pair in data or () if not table[pair[0]][pair[1]]]:
                raise Refused(f"{name} gives the example {list(unexplained[0])} probability 0")
        if models and models[0] == models[1]:
            raise Refused("the two models are the same, so they explain any data equally well")
        cells = [(x, y) for x in (0, 1) for y in (0, 1) if all(table[x][y] for table in models or ())]
        if not cells:
            raise Refused("no example is possible under both models")
        story, agree = rng.choice(["spam", "test", "rain", "clicks"]), rng.chance()
        lead = 1 if models else _CLEAR_LEAD
        for _ in range(1 if models and data else _TRIES):
            pairs = data or rng.shuffled(
                ([*rng.shuffled(cells)[:3], *(rng.choice(cells) for _ in range(examples))])[:examples]
            )
            tables = models or (_drawn(rng), _drawn(rng))
            ratios = [
                likelihood(factors(tables[0], pairs)) / likelihood(factors(tables[1], pairs))
                for factors in (joint_factors, conditional_factors)
            ]
            is_clear = all(max(ratio, 1 / ratio) > lead for ratio in ratios)
            if is_clear and (models or (bool(ratios[0] > 1) == bool(ratios[1] > 1)) == agree):
                break
        require(is_clear, "the two models explain the data equally well")
        return cls(story, tables, pairs)

    def solve(self) -> Solution:
        def factors(of: Callable[..., list[Rational]]) -> list[list[Rational]]:
            return [of(model, self.data) for model in self.models]

        def logs(by_model: list[list[Rational]], base: Any = E) -> list[Any]:
            return [weighted_logs(((1, p) for p in each), base) for each in by_model]

        def preferred(by_model: list[list[Rational]]) -> str:
            return MODELS[bool(likelihood(by_model[1]) > likelihood(by_model[0]))]

        def scored(name: str, by_model: list[list[Rational]], *slips: Mistake) -> Vector:
            common = [
                Mistake(logs(by_model, 10), "This uses log base 10, not the natural logarithm."),
                Mistake([-value for value in logs(by_model)], "This is the negative log-likelihood."),
                Mistake(
                    list(map(likelihood, by_model)), "This is the likelihood. Its logarithm is asked for."
                ),
            ]
            return Vector(
                name,
                logs(by_model),
                marks=2,
                entries=["A", "B"],
                log_base="e",
                within=(None, 0),
                mistakes=[*slips, *common],
            )

        joint, conditional = factors(joint_factors), factors(conditional_factors)
        backwards = [
            conditional_factors(transpose(model), [(y, x) for x, y in self.data]) for model in self.models
        ]
        lower = "A higher log-likelihood is better, and both are negative: look for the one nearer zero."
        parts = [
            scored("joint", joint, Mistake(logs(conditional), "This is the conditional log-likelihood.")),
            scored(
                "conditional",
                conditional,
                Mistake(logs(joint), "This is the joint log-likelihood. Divide each P(x, y) by P(x) first."),
                Mistake(logs(backwards), "The condition is reversed. Divide by P(x), not by P(y)."),
            ),
            Choice(
                "joint_prefers",
                preferred(joint),
                options=MODELS,
                lettered=True,
                follows=lambda joint: joint,
                mistakes=[Mistake(preferred(joint[::-1]), lower)],
            ),
            Choice(
                "conditional_prefers",
                preferred(conditional),
                options=MODELS,
                lettered=True,
                follows=lambda conditional: conditional,
                mistakes=[
                    Mistake(preferred(joint), "The two criteria need not agree: this one ignores P(x).")
                ],
            ),
        ]
        seen = {pair: self.data.count(pair) for pair in sorted(self.data)}
        working = {
            "seen": seen,
            "joint": [joint_factors(model, list(seen)) for model in self.models],
            "conditional": [conditional_factors(model, list(seen)) for model in self.models],
        }
        return Solution(parts, working)


def _drawn(rng: Draw) -> Joint:
    a, b, c, d = rng.distribution(4)
    return (a, b), (c, d)
