from itertools import accumulate
from typing import Annotated

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Exact, Integer, Mistake, Number, Set, Steps, exercise, given, require, size
from solutions.evaluation import patient_stop

GRID = Rational(1, 20)
FIRST_RISE = "This stops at the first rise in validation error."
Patience = Annotated[int, Field(ge=1, le=5)]


@exercise("early-stopping", topic="Evaluating models")
class EarlyStopping:
    """From plotted training and validation errors: when to stop, and where the model overfits."""

    training: list[Exact] = given(
        "The training error after each epoch. "
        "Unless all errors are multiples of 0.05 up to 1.2, a table is printed too.",
        shape="epochs",
    )
    validation: list[Exact] = given("The validation error after each epoch.", shape="epochs")
    patience: Patience = given("How many epochs without a new best validation error end the training.")
    epochs: int = size("The number of epochs, where the curves are drawn.", 12, (10, 16), pinned=(4, 16))

    def draw(self, rng: Draw) -> None:
        self.patience = rng.integer(2, 3)
        gaps = [GRID * (1 + max(0, i - self.epochs // 3) + rng.integer(0, 1)) for i in range(self.epochs)]
        if kit.pinned("training"):
            self.validation = [error + gap for error, gap in zip(self.training, gaps, strict=True)]
        elif kit.pinned("validation"):
            lows = accumulate(self.validation, min)
            self.training = [max(low - gap, 0) for low, gap in zip(lows, gaps, strict=True)]
        else:
            self.training, self.validation = _curves(rng, self.epochs, self.patience)
        errors, patience = self.validation, self.patience
        require(min(self.training + errors) >= 0, "an error is negative")
        require(errors.count(min(errors)) == 1, "two epochs share the lowest validation error")
        require(patient_stop(errors, patience), f"a patience of {patience} never stops this training")

    @property
    def ticks(self) -> list[Rational] | None:
        """The grid lines, if every error lies on one."""
        steps = [error / GRID for error in self.training + self.validation]
        is_readable = all(step.is_Integer and step <= 24 for step in steps)
        return [GRID * i for i in range(max(steps) + 2)] if is_readable else None

    def solve(self) -> Steps:
        training, validation, patience = self.training, self.validation, self.patience
        last, best = len(training), validation.index(min(validation)) + 1
        rises = [i + 1 for i in range(1, last) if validation[i] > validation[i - 1]]
        yield Integer(
            "best_epoch", best, within=(1, last), why="Which curve estimates the error on new data?"
        )
        least_training = "This has the least training error, which says little about new data."
        yield Mistake(training.index(min(training)) + 1, least_training)
        yield Mistake(rises[0] - 1 if rises else None, f"{FIRST_RISE} Look further on.", sometimes=True)

        epochs, both = kit.numbered("{n}", last), [n for n in rises if training[n - 1] < training[n - 2]]
        yield Set("overfitting", list(map(str, both)), universe=epochs, alone=True)
        yield Mistake([str(n - 1) for n in both], "Name the epoch at the end of each step.", credit="1/2")
        yield Mistake(
            list(map(str, rises)), "The training error must fall too.", sometimes=True, credit="1/2"
        )
        yield Mistake(epochs[best:], "Compare each epoch with the one just before it.", sometimes=True)

        stop = (patient_stop(validation, patience) or 0) + 1
        follows = (lambda best_epoch: best_epoch + patience) if stop == best + patience else None
        why = "Count the epochs since the latest record low, and start again at each new record."
        yield Integer("stop", stop, follows=follows, alone=not follows, exam=True, within=(1, last), why=why)
        yield Mistake(lambda stop: stop - patience, "Training runs on until the patience is used up.")
        yield Mistake(rises[0] if rises else None, f"{FIRST_RISE} Allow for the patience.", sometimes=True)

        yield Number("gap", validation[-1] - training[-1], alone=True)
        yield Mistake(lambda gap: -gap, "The subtraction is the wrong way round.", credit="1/2")
        yield Mistake(validation[-1], "This is the validation error alone.")


def _curves(rng: Draw, epochs: int, patience: int) -> tuple[list[Rational], list[Rational]]:
    """On the grid, training never rises; validation dips to its lowest and climbs, with wobbles."""
    best = rng.integer(2, epochs - patience - 1)
    falls = [rng.choice([1, 1, 1, 0] if i > best else [1, 2] if i > 1 else [2, 3]) for i in range(epochs - 1)]
    training = list(accumulate(reversed(falls), initial=1))[::-1]
    validation = [training[best] + rng.integer(1, 2)]
    for _ in range(best + 1, epochs):
        validation.append(max(validation[-1] + rng.choice([1, 1, 2, 2, 0, -1]), validation[0] + 1))
    lowest = validation[0]
    for i in reversed(range(best)):
        validation.insert(0, max(training[i] + rng.choice([1, 1, 2, 3] if i > 1 else [1, 2]), lowest + 1))
    require(max(validation) <= 22 and validation[-1] > lowest + 1, "the curves leave the grid, or stay flat")
    return [GRID * n for n in training], [GRID * n for n in validation]
