from itertools import accumulate
from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.catalogue.models._sizes import agreed, length
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Integer, Mistake, Number, Set, Solution
from exercises.values import Exact
from solutions.errors import Refused
from solutions.evaluation import patient_stop

Curve = Annotated[list[Exact], Field(min_length=4, max_length=16)]
GRID = Rational(1, 20)


@exercise("early-stopping", topic="Evaluating models")
class EarlyStopping:
    """From plotted training and validation errors: when to stop, and where the model overfits."""

    story: str
    training: list[Exact]
    validation: list[Exact]
    patience: int

    @classmethod
    def draw(
        cls,
        rng: Draw,
        training: Curve | None = None,
        validation: Curve | None = None,
        patience: Annotated[int, Field(ge=1, le=5)] | None = None,
        epochs: Annotated[int, Field(ge=10, le=16)] = 12,
    ) -> Self:
        """
        training: The training error after each epoch. Unless all errors are multiples of 0.05 up to 1.2, a table is printed too.
        validation: The validation error after each epoch.
        patience: How many epochs without a new best validation error end the training.
        epochs: The number of epochs, where the curves are drawn.
        """  # noqa: E501
        epochs = agreed("epochs", epochs, training=length(training), validation=length(validation))
        if any(error < 0 for error in (training or []) + (validation or [])):
            raise Refused("an error is negative")
        patience = patience or rng.integer(2, 3)
        if not training and not validation:
            training, validation = _curves(rng, epochs, patience)
        elif not training or not validation:
            gaps = _gaps(rng, epochs)
            validation = validation or [error + gap for error, gap in zip(training or [], gaps, strict=True)]
            lows = accumulate(validation, min)
            training = training or [max(low - gap, 0) for low, gap in zip(lows, gaps, strict=True)]
        require(validation.count(min(validation)) == 1, "two epochs share the lowest validation error")
        require(patient_stop(validation, patience), f"a patience of {patience} never stops this training")
        story = rng.choice(["digits", "speech", "prices", "weather"])
        return cls(story, training, validation, patience)

    @property
    def ticks(self) -> list[Rational] | None:
        """The grid lines, if every error lies on one."""
        steps = [error / GRID for error in self.training + self.validation]
        is_readable = all(step.is_Integer and step <= 24 for step in steps)
        return [GRID * i for i in range(max(steps) + 2)] if is_readable else None

    def solve(self) -> Solution:
        training, validation = self.training, self.validation
        epochs = range(len(training))
        best, stop = validation.index(min(validation)), patient_stop(validation, self.patience) or 0
        rises = [i for i in epochs[1:] if validation[i] > validation[i - 1]]
        overfitting = [i for i in rises if training[i] < training[i - 1]]
        kept = validation.index(min(validation[: stop + 1]))
        first_rise = "This stops at the first rise in validation error."

        def named(positions: list[int]) -> list[str]:
            return [str(i + 1) for i in positions]

        parts = [
            Integer(
                "best_epoch",
                best + 1,
                within=(1, len(epochs)),
                mistakes=[
                    Mistake(
                        training.index(min(training)) + 1,
                        "This has the least training error, which says little about new data.",
                    ),
                    *(
                        Mistake(i, f"{first_rise} Look at the whole curve.", sometimes=True)
                        for i in rises[:1]
                    ),
                ],
            ),
            Set(
                "overfitting",
                named(overfitting),
                universe=named(list(epochs)),
                mistakes=[
                    Mistake(named([i - 1 for i in overfitting]), "Name the epoch at the end of each step."),
                    Mistake(named(rises), "The training error must fall, too.", sometimes=True),
                    Mistake(
                        named(list(epochs[best + 1 :])),
                        "Compare each epoch with the one just before it.",
                        sometimes=True,
                    ),
                ],
            ),
            Integer(
                "stop",
                stop + 1,
                exam=True,
                within=(1, len(epochs)),
                mistakes=[
                    Mistake(
                        kept + 1, "This is the epoch whose weights are kept. Training runs on beyond it."
                    ),
                    *(
                        Mistake(i + 1, f"{first_rise} Allow for the patience.", sometimes=True)
                        for i in rises[:1]
                    ),
                ],
            ),
            Number(
                "gap",
                validation[-1] - training[-1],
                mistakes=[
                    Mistake(training[-1] - validation[-1], "The subtraction is the wrong way round."),
                    Mistake(validation[-1], "This is the validation error alone."),
                ],
            ),
        ]
        return Solution(parts, working={"kept": kept + 1})


def _gaps(rng: Draw, epochs: int) -> list[Rational]:
    return [GRID * (1 + max(0, i - epochs // 3) + rng.integer(0, 1)) for i in range(epochs)]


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
