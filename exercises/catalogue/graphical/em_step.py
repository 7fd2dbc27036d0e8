from typing import Annotated, Any

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Exact, Matrix, Mistake, Refused, Steps, Vector, exercise, given, option
from solutions.table_learning import class_weight, expected_counts, weighted_mean

CASES = ((1, 1), (1, 0), (0, 1), (0, 0))
HARD = "Each case is given wholly to its likelier class. EM shares it out by its probabilities."
UNCOUNTED = "Each kind of case is counted once. Weight it by how often it was seen."
JOINT = "These are joint probabilities. Divide each by the probability of its case."
BY_ALL = "This is divided by the number of cases. Divide by the expected count of the class."
UNDIVIDED = "This is the expected count. Divide it by the number of cases."


@exercise("em-step", topic="Bayesian networks", title="One step of EM")
class EmStep:
    """One E step and one M step, for a hidden binary variable with two observed children."""

    prior: Exact = given("The starting P(H = 1).")
    chances: tuple[tuple[Exact, Exact], tuple[Exact, Exact]] = given(
        "The starting [P(X = 1 | H), P(Y = 1 | H)], for H = 1 and then for H = 0."
    )
    counts: list[Annotated[int, Field(ge=0, le=10**6)]] = given(
        "How often (X, Y) was (1, 1), (1, 0), (0, 1) and (0, 0).", min_length=4, max_length=4
    )
    cases: int = option("The total of drawn counts.", 20, ge=8, le=1000)

    def draw(self, rng: Draw) -> None:
        x, y = ([Rational(n, 10) for n in rng.sample(range(2, 9), 2)] for _ in range(2))
        self.prior, self.chances = rng.decimal("0.2", "0.8"), ((x[0], y[0]), (x[1], y[1]))
        self.counts = rng.counts(len(CASES), self.cases)
        if not all(0 < p < 1 for p in (self.prior, *self.chances[0], *self.chances[1])):
            raise Refused("every starting probability must be above 0 and below 1")
        if not sum(self.counts):
            raise Refused("the counts are all 0")

    def solve(self) -> Steps:
        start, counts, n = self.prior, self.counts, sum(self.counts)
        on = [class_weight(start, self.chances[0], case) for case in CASES]
        off = [class_weight(1 - start, self.chances[1], case) for case in CASES]
        shares = [p / (p + q) for p, q in zip(on, off, strict=True)]
        hard = [kit.indicator(2 * share > 1) for share in shares]
        yield {"on": on, "off": off, "expected": expected_counts(shares, counts)}

        entries = [f"X={x} Y={y}" for x, y in CASES]
        yield Vector("responsibilities", shares, marks=2, entries=entries, within=(0, 1), exam=True)
        yield Mistake(hard, HARD)
        yield Mistake(on, JOINT, credit="1/2")
        yield Mistake([1 - share for share in shares], "These are for the other value of H.", credit="1/2")
        flat = [p / start / (p / start + q / (1 - start)) for p, q in zip(on, off, strict=True)]
        yield Mistake(flat, "The prior of the hidden variable is left out.")

        yield kit.Probability("prior", lambda responsibilities: weighted_mean(responsibilities, counts))
        yield Mistake(weighted_mean(hard, counts), HARD)
        yield Mistake(lambda responsibilities: sum(responsibilities) / len(CASES), UNCOUNTED)
        yield Mistake(lambda prior: n * prior, UNDIVIDED)

        def over(responsibilities: list[Any], totals: list[Any], times: list[int] = counts) -> Any:
            """The expected counts of X = 1 and of Y = 1 in each class, divided by these totals."""
            rows = zip(expected_counts(responsibilities, times), totals, strict=True)
            return [[(row[0] + row[1]) / total, (row[0] + row[2]) / total] for row, total in rows]

        def learnt(responsibilities: list[Any], times: list[int] = counts) -> Any:
            return over(responsibilities, list(map(sum, expected_counts(responsibilities, times))), times)

        also = [lambda responsibilities, prior: over(responsibilities, [n * prior, n * (1 - prior)])]
        labels: dict[str, Any] = {"rows": ["H=1", "H=0"], "columns": ["X=1", "Y=1"]}
        yield Matrix("chances", learnt, marks=2, also=also, within=(0, 1), **labels)
        yield Mistake(lambda responsibilities: learnt(responsibilities, [1] * len(CASES)), UNCOUNTED)
        yield Mistake(lambda responsibilities: over(responsibilities, [n, n]), BY_ALL, credit="1/2")
        if 0 < weighted_mean(hard, counts) < 1:
            yield Mistake(learnt(hard), HARD)
