from dataclasses import replace
from itertools import pairwise
from math import prod

from exercises import kit
from exercises.catalogue.sequences._hidden import OnAnHmm, most
from exercises.kit import Draw, Exact, Mistake, Probability, Steps, Vector, exercise, following, largest
from solutions.linear import dot, matrix_product

SUMMED = "This adds the ways into each state, as the forward algorithm does. Keep only the best."
GREEDY = "These are each step's best states, which need not make the best path. Trace back from the end."
TRACE = "Start from the best last state, and at each step go back along the way that gave its value."
MOST_TIES = 16
MOST_PATHS_FOLLOWED = 32
"""The formula for a path grows with the number of paths, and goes into every key."""


@exercise("viterbi", topic="Markov chains and hidden Markov models", title="The Viterbi algorithm")
class Viterbi(OnAnHmm):
    """The trellis, the likeliest path and its joint probability, and the path that comes second."""

    steps: int = kit.size("The number of observations.", 4, (2, 6), pinned=(1, 10))

    def draw(self, rng: Draw) -> None:
        self.set_model(rng)
        model, seen = self.model, self.observations
        greedy = tuple(column.index(max(column)) for column in model.trellis(seen, max))
        [path] = model.likeliest_paths(seen, 1)
        kit.prefer(path != greedy, "each step's best state gives the path")
        # Left to chance, most of those paths would alternate, and could be guessed.
        kit.prefer(any(a == b for a, b in pairwise(path)) or rng.chance(10), "the path alternates")
        joints = [model.joint(each, seen) for each in model.likeliest_paths(seen, MOST_TIES + 1)]
        kit.require(joints.count(joints[0]) <= MOST_TIES, f"over {MOST_TIES} paths tie as the likeliest")
        kit.prefer(10 * joints[1] < 9 * joints[0], "two paths are nearly as likely")

    def traced_back(self, *columns: list[Exact]) -> list[Exact]:
        states = range(len(self.initial))
        flags = [[int(i == j) for j in states] for i in states]
        path = [largest(columns[-1], flags)]
        for column in reversed(columns[:-1]):
            pointers = [largest(ways, flags) for ways in self.model.arrivals(column)]
            path.insert(0, matrix_product(path[:1], pointers)[0])
        return [1 + dot(state, states) for state in path]

    def solve(self) -> Steps:
        model, seen, count = self.model, self.observations, len(self.initial)
        names, ranked = kit.numbered("delta_{n}", len(seen)), model.likeliest_paths(seen, MOST_TIES)
        best, second, top = *ranked[:2], model.joint(ranked[0], seen)
        path, *tied = ([state + 1 for state in each] for each in ranked if model.joint(each, seen) == top)
        yield from self.columns("delta", most, sum, SUMMED)

        back = following(names, self.traced_back) if count ** len(seen) <= MOST_PATHS_FOLLOWED else None
        part = Vector("path", path, entries="step {n}", exact=True, path=True, within=(1, count), marks=2)
        yield replace(part, also=tied, follows=back, alone=not back, why=TRACE)
        greedy = following(names, lambda *columns: [largest(each, range(1, count + 1)) for each in columns])
        yield Mistake(greedy, GREEDY)
        yield Mistake(path[::-1], "The path is backwards. Start at step 1.", sometimes=True, credit="1/2")
        yield Mistake([state - 1 for state in path], "The states are numbered from 1.", credit="1/2")

        yield Probability("joint", following(names[-1:], most), exam=True)
        yield Mistake(following(names[-1:], sum), "One path ends in one state, so do not add.")
        likelihood = sum(model.trellis(seen, sum)[-1])
        yield Mistake(likelihood, "This is the total over all paths, not the best one's.")

        # Up to the last step at which it differs from the best, the runner-up is the best way to its state.
        t = max(t for t in range(len(seen)) if best[t] != second[t])
        rest = model.factors(second, seen)[2 * t + 2 :]
        yield Probability("runner_up", following([names[t]], lambda column: column[second[t]] * prod(rest)))
        other_end = following(names[-1:], lambda column: column[1 - best[-1]]) if count == 2 else None
        yield Mistake(other_end, "The second path may end in the same state as the first.", sometimes=True)
        yield {
            "second": [state + 1 for state in second],
            "parting": t + 1,
            "rest": rest,
            "likelihood": likelihood,
        }
