from typing import Literal

from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Exact, Integer, Mistake, Steps, Vector, exercise, following, given, size
from solutions.layers import rnn_parameters
from solutions.linear import dot
from solutions.neural import ACTIVATIONS, affine

STATES = ["h1", "h2", "h3"]


@exercise("rnn-forward", topic="Sequence models", title="A recurrent network, step by step")
class RnnForward:
    """Hidden states over three steps, how far the first input reaches, and the number of parameters."""

    inputs: tuple[Exact, Exact, Exact] = given("The three inputs, in order.")
    recurrent: list[list[Exact]] = given("W, with a row for each hidden unit.", shape="units, units")
    incoming: list[Exact] = given("U: each unit's weight on the input.", shape="units")
    biases: list[Exact] = given("Each unit's bias.", shape="units")
    activation: Literal["relu", "tanh"] = given("relu or tanh.", "relu")
    larger: tuple[int, int, int]
    units: int = size("The number of hidden units, where the weights are drawn.", 2, (1, 3))

    def draw(self, rng: Draw) -> None:
        units, scale = range(self.units), 1 if self.activation == "relu" else 5
        self.inputs = rng.nonzero(-3, 5), rng.nonzero(-3, 4), rng.nonzero(-3, 4)
        self.recurrent = [[Rational(rng.nonzero(-2, 3), 2) for _ in units] for _ in units]
        self.incoming = [Rational(rng.nonzero(-2, 3), scale) for _ in units]
        self.biases = [Rational(rng.nonzero(-2, 5), scale) for _ in units]
        self.larger = rng.integer(3, 30), 2 * rng.integer(4, 25), 5 * rng.integer(2, 10)
        sums = self._sums()
        if self.activation == "relu":
            kit.prefer(sum(bool(z < 0) for row in sums for z in row) == 1, "not just one sum is negative")
        kit.prefer(all(z != 0 for row in sums for z in row), "a sum is 0")
        kit.prefer(any(self._changes(*map(self._active, sums))[-1]), "the first input is forgotten")

    def _active(self, sums: list[Exact]) -> list[Exact]:
        return list(map(ACTIVATIONS[self.activation], sums))

    def _sum(self, step: int, state: list[Exact]) -> list[Exact]:
        fed = [u * self.inputs[step] + b for u, b in zip(self.incoming, self.biases, strict=True)]
        return affine(self.recurrent, fed, state)

    def _sums(self) -> list[list[Exact]]:
        sums = [self._sum(0, [0] * len(self.biases))]
        for step in (1, 2):
            sums.append(self._sum(step, self._active(sums[-1])))
        return sums

    def _changes(self, *states: list[Exact]) -> list[list[Exact]]:
        """The derivative of each state by the first input."""
        changes: list[list[Exact]] = []
        for state in states:
            fed = [dot(row, changes[-1]) for row in self.recurrent] if changes else self.incoming
            slopes = [kit.indicator(h > 0) if self.activation == "relu" else 1 - h**2 for h in state]
            changes.append([slope * change for slope, change in zip(slopes, fed, strict=True)])
        return changes

    def _later_state(self, t: int) -> Steps:
        before, transposed = [STATES[t - 1]], list(zip(*self.recurrent, strict=True))
        fed = self._sum(t, [0] * len(self.biases))
        state = following(before, lambda h: self._active(self._sum(t, h)))
        yield Vector(STATES[t], state, entries="unit {n}", cancels=self.activation == "tanh", exam=t == 2)
        yield Mistake(self._active(fed), "The state of the step before is left out.")
        raw = following(before, lambda h: self._sum(t, h))
        yield Mistake(raw, "The activation is left out.", credit="1/2", sometimes=True)
        by_columns = following(before, lambda h: self._active(affine(transposed, fed, h)))
        yield Mistake(by_columns, "W is transposed: each unit has a row.", credit="1/2", sometimes=True)

    def solve(self) -> Steps:
        sums = self._sums()
        yield {"sums": sums, "changes": self._changes(*map(self._active, sums))}
        yield Vector("h1", self._active(sums[0]), entries="unit {n}")
        yield Mistake(sums[0], "The activation is left out.", credit="1/2", sometimes=True)
        yield Mistake(self._active([u * self.inputs[0] for u in self.incoming]), "The bias is left out.")
        yield from self._later_state(1)
        yield from self._later_state(2)

        why = "Follow a small change in the first input through each step's weights and activation."
        reach = following(STATES, lambda *states: self._changes(*states)[-1])
        yield Vector("reach", reach, entries="unit {n}", cancels=True, why=why)
        ungated = self._changes(*[[int(self.activation == "relu")] * len(self.biases)] * 3)[-1]
        yield Mistake(ungated, "The activation's slopes are left out.", sometimes=True)

        features, hidden, steps = self.larger
        count = rnn_parameters(features, hidden)
        yield Integer("parameters", count, alone=True)
        yield Mistake(count * steps, "The weights are counted for each step, but the steps share them.")
        yield Mistake(count - hidden, "The biases are left out.", credit="1/2")
        yield Mistake(count - hidden**2, "The recurrent weights W are left out.")
