"""What the exercises on hidden Markov models share: the model, and a part for each column of its trellis."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import NonNegativeInt

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Refused, Shares, Steps, Vector, given, prefer, size
from solutions.hidden_markov import Hmm
from solutions.probability import transpose

EARLY = "The initial distribution is that of the first state that emits. No transition comes before it."
SKIPPED = "The transition is skipped. The state moves on before it emits again."
TRANSPOSED = "The transitions are read backwards. A row is the state that is left."
UNSEEN = "Multiply each state's value by its probability of emitting this step's observation."


def most(values: list[Exact]) -> Exact:
    """`max`, for a student's values too."""
    return kit.largest(values, values)


def shares(values: list[Exact]) -> list[Exact]:
    """`normalise`, likewise."""
    return [value / sum(values) for value in values]


@kit.exercise_base
class OnAnHmm:
    initial: Shares = given("The distribution of the first state that emits.", shape="states")
    transition: list[Shares] = given("A row for each state that is left.", shape="states, states")
    emission: list[Shares] = given(
        "A row for each state, and a column for each symbol.", shape="states, symbols"
    )
    observations: list[NonNegativeInt] = given("Column numbers of `emission`, from 0.", shape="steps")
    states: int = size("The number of hidden states.", 2, (2, 3), pinned=(2, 5))
    symbols: int = size("", 3, (2, 8))
    steps: int = size("The number of observations.", 3, (2, 6), pinned=(1, 10))

    @property
    def model(self) -> Hmm:
        return Hmm(self.initial, self.transition, self.emission)

    def set_model(self, rng: Draw) -> None:
        self.observations = rng.integers(self.steps, 0, self.symbols - 1)
        symbols = max(self.symbols, min(max(self.observations) + 1, 8))
        self.initial = rng.distribution(self.states, parts=10)
        self.transition = [rng.distribution(self.states, parts=10) for _ in self.initial]
        self.emission = [rng.distribution(symbols, parts=10) for _ in self.initial]
        if (last := len(self.emission[0]) - 1) < max(self.observations):
            raise Refused(f"observations are column numbers of emission, from 0 to {last}")
        kit.require(
            any(self.model.trellis(self.observations, sum)[-1]), "the model cannot emit the observations"
        )
        prefer(self.transition[0] != self.transition[1], "the next state does not depend on the last")
        prefer(
            all(self.emission[0][o] != self.emission[1][o] for o in self.observations),
            "a symbol says nothing",
        )
        prefer(len(set(self.observations)) > 1, "the observations are all alike")

    def columns(self, name: str, join: Callable[..., Exact], other: Callable[..., Exact], why: str) -> Steps:
        """Parts `name`_1 and so on. `why` is for one who joins the arrivals in the `other` way."""
        model, first = self.model, self.observations[0]
        backwards = replace(model, transition=transpose(self.transition))
        yield Vector(f"{name}_1", model.emit(self.initial, first), entries="state {n}", within=(0, 1))
        yield Mistake(model.step(self.initial, first, sum), EARLY, sometimes=True)
        yield Mistake(
            [row[first] for row in self.emission], "Weight each by the state's initial probability."
        )
        yield from unscaled(f"{name}_1")

        for t, seen in enumerate(self.observations[1:], 2):

            def onward(step: Callable[[Any, int], Any], t: int = t, seen: int = seen) -> Callable[..., Any]:
                return kit.following([f"{name}_{t - 1}"], lambda before: step(before, seen))

            right = onward(lambda before, o: model.step(before, o, join))
            yield Vector(f"{name}_{t}", right, entries="state {n}", within=(0, 1))
            yield Mistake(onward(model.emit), SKIPPED)
            yield Mistake(onward(lambda before, o: model.step(before, o, other)), why)
            yield Mistake(
                onward(lambda before, o: backwards.step(before, o, join)), TRANSPOSED, sometimes=True
            )
            yield Mistake(onward(lambda before, _: list(map(join, model.arrivals(before)))), UNSEEN)
            yield from unscaled(f"{name}_{t}")


def unscaled(part: str) -> Steps:
    yield Mistake(kit.following([part], shares), "These are normalised. Give the joint values.", credit="1/2")
