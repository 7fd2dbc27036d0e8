from sympy import Rational

from exercises import kit
from exercises.catalogue.margins._examples import SIGNS, Sign, letters
from exercises.kit import Draw, Exact, Mistake, Probability, Set, Steps, Vector, exercise, given, size
from solutions.ensembles import out_of_bag_votes
from solutions.linear import dot


@exercise("bagging", topic="Ensembles", title="Bagging and the out-of-bag error")
class Bagging:
    """Bootstrap samples, the votes of the trees that never saw an example, and the out-of-bag error."""

    labels: list[Sign] = given("The label of each example, +1 or -1.", shape="examples")
    samples: list[list[int]] = given("Each tree's examples, numbered from 1.", shape="trees, examples")
    predictions: list[list[Sign]] = given("Each tree's prediction for each example.", shape="trees, examples")
    asked: int
    draws: int
    examples: int = size("The number of examples, where they are drawn.", 8, (4, 10))
    trees: int = size("The number of trees, where they are drawn.", 5, (3, 7))

    def draw(self, rng: Draw) -> None:
        n, numbers = self.examples, range(1, self.examples + 1)
        self.labels = rng.shuffled(SIGNS[i % 2] for i in numbers)
        self.samples = [sorted(rng.integers(n, 1, n)) for _ in range(self.trees)]
        kit.require(all(i in numbers for bag in self.samples for i in bag), f"examples are numbered 1 to {n}")
        voters = [[t for t, bag in enumerate(self.samples) if i not in bag] for i in numbers]
        kit.require(all(voters), "an example is in every sample, so no tree can vote on it")
        # A full-grown tree is right on its own sample. Of the others, a clear majority or minority errs.
        missed, columns = rng.sample(range(n), rng.integer(1, n // 2)), []
        for i, (y, trees) in enumerate(zip(self.labels, voters, strict=True)):
            few = rng.integer(0, (len(trees) - 1) // 2)
            wrong = rng.sample(trees, len(trees) - few if i in missed else few)
            columns.append([SIGNS[y < 0] if t in wrong else y for t in range(self.trees)])
        self.predictions = [list(row) for row in zip(*columns, strict=True)]
        self.asked = rng.choice([i for i in numbers if len(voters[i - 1]) > 1] or numbers)
        self.draws = rng.integer(3, n)
        kit.bound_work(sum(map(len, voters)), (self.trees * n * 3 // 10, self.trees * n * 2 // 5), "votes")

    @property
    def names(self) -> list[str]:
        return letters(len(self.samples))

    def solve(self) -> Steps:
        votes, n = out_of_bag_votes(self.samples, self.predictions), len(self.labels)
        voters = [name for name, bag in zip(self.names, self.samples, strict=True) if self.asked not in bag]
        yield {"votes": votes}
        yield Set("voters", voters, universe=self.names, why="Look for the example in each tree's sample.")
        yield Mistake([name for name in self.names if name not in voters], "These trees trained on it.")

        everyone = [sum(column) for column in zip(*self.predictions, strict=True)]
        in_bag = "Trees that trained on an example are voting on it."

        def totals(voters: list[Exact]) -> list[Exact]:
            own = dot(voters, [row[self.asked - 1] for row in self.predictions])
            return [own if i == self.asked else sum(each) for i, each in enumerate(votes, 1)]

        yield Vector("totals", totals, exact=True, entries="example {n}", marks=2)
        yield Mistake(everyone, in_bag)
        yield Mistake(lambda totals: [a - b for a, b in zip(everyone, totals, strict=True)], in_bag)

        def share_wrong(totals: list[Exact]) -> Exact:
            return sum(kit.indicator(y * t <= 0) for y, t in zip(self.labels, totals, strict=True)) / n

        yield Probability("error", share_wrong, exam=True)
        yield Mistake(share_wrong(everyone), in_bag, sometimes=True)
        yield Mistake(lambda error: 1 - error, "This is the accuracy.", credit="1/2", sometimes=True)
        yield Mistake(lambda error: n * error, "This is the count. Give it as a share.", credit="1/2")

        why = "Every draw must miss all of those examples, and the draws are independent."
        yield Probability("unseen", lambda error: (1 - error) ** self.draws, why=why)
        yield Mistake(lambda unseen: 1 - unseen, "This is the chance that at least one of them is drawn.")
        one = "This is the chance of missing one given example."
        yield Mistake(Rational(n - 1, n) ** self.draws, one, sometimes=True)
