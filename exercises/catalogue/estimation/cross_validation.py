from collections.abc import Sequence

from sympy import Rational

from exercises import kit
from exercises.kit import Choice, Draw, Exact, Mistake, Number, Steps, Vector, exercise, given, size
from solutions.neighbours import HeldOut, cross_validate, is_clear_cut, mean

OWN = "A point is held out, so it cannot be its own neighbour."


@exercise("cross-validation", topic="Evaluating models", title="Cross-validation")
class CrossValidation:
    """Fold errors and leave-one-out errors of nearest neighbours, the choice of k, and a leak."""

    inputs: list[Exact] = given("The one feature of each example.", shape="examples")
    targets: list[Exact] = given("The true value for each example.", shape="examples")
    folds: list[int] = given("The fold of each example, from 1.", shape="examples")
    examples: int = size("The number of examples, where they are drawn.", 6, (6, 9), pinned=(3, 10))

    def draw(self, rng: Draw) -> None:
        n, slope = self.examples, rng.choice([-3, -2, 2, 3])
        self.inputs = sorted(rng.sample(range(1, 5 * n), n))
        self.targets = [30 + slope * (i - n // 2) + rng.integer(-3, 3) for i in range(n)]
        self.folds = rng.shuffled(i % 3 + 1 for i in range(n))
        kit.require(len(set(self.inputs)) == n, "two examples have the same input")
        numbered = max(self.folds) > 1 and sorted(set(self.folds)) == list(range(1, len(set(self.folds)) + 1))
        kit.require(numbered, "the folds must be numbered 1, 2, … with no gap, and be two or more")
        one, two = (mean(self._run(range(n), k).squares) for k in (1, 2))
        kit.prefer(abs(one - two) > one / 20, "the two values of k do about equally well")
        gaps = [[abs(x - other) for other in self.inputs] for x in self.inputs]
        kit.prefer(all(is_clear_cut(row, k) for row in gaps for k in (2, 3)), "two neighbours tie")

    def _run(self, folds: Sequence[int], k: int) -> HeldOut:
        return cross_validate([[x] for x in self.inputs], self.targets, folds, k)

    def solve(self) -> Steps:
        folds, each = self.folds, range(len(self.inputs))
        yield {"runs": (runs := [self._run(folds, 1), self._run(each, 1), self._run(each, 2)])}

        def by_fold(errors: list[Rational]) -> list[list[Rational]]:
            return [[errors[i] for i in each if folds[i] == fold] for fold in sorted(set(folds))]

        squares = by_fold(runs[0].squares)
        yield Vector("folds", list(map(mean, squares)), marks=2, entries="fold {n}", within=(0, None))
        yield Mistake([0] * len(squares), OWN)
        yield Mistake(list(map(sum, squares)), "These are sums. Take each fold's mean.", credit="1/2")
        inside = "The whole fold is held out, so no neighbour may come from it."
        yield Mistake(list(map(mean, by_fold(runs[1].squares))), inside)

        for k in (1, 2):
            error = mean(runs[k].squares)
            yield Number(f"error_{k}", error, within=(0, None), alone=True, exam=k == 2)
            yield Mistake(0 if k == 1 else mean(runs[1].squares) / 4, OWN)
            yield Mistake(error * len(each), "This is the sum. Take the mean.", credit="1/2")
            yield Mistake(mean(list(map(abs, runs[k].misses))), "The errors are not squared.")

        why = "Choose by the error on held-out points: the lower, the better."
        best = kit.following(["error_1", "error_2"], lambda one, two: kit.when(one <= two, "1", "2"))
        yield Choice("best", best, options=["1", "2"], why=why)

        why = "One of the two neighbours is now the point itself. What does that do to each miss?"
        yield Number("leaked", lambda error_1: error_1 / 4, within=(0, None), why=why)
        yield Mistake(lambda error_1: error_1 / 2, "Each miss is squared after it shrinks.", credit="1/2")
        yield Mistake(0, "The point is only one of the two neighbours. The other still counts.")
