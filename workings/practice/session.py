"""A sitting of practice: which question comes next, and what it has come to."""

import os
import secrets
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import click

from grader.errors import WorkingsError, suggest
from grader.files import StrPath
from workings.practice.drills import Drill
from workings.practice.progress import Progress, Standing
from workings.practice.question import PracticeQuestion
from workings.practice.selection import select

FOLDER_VARIABLE = "WORKINGS_PROGRESS"


def progress_in(folder: StrPath | None, warn: Callable[[str], None]) -> Progress:
    folder = folder or os.environ.get(FOLDER_VARIABLE) or click.get_app_dir("workings")
    return Progress(Path(folder).expanduser().absolute(), warn)


class Seeds:
    """For each exercise, the sitting's own seed and then others that follow from it."""

    def __init__(self, seed: str | int | None) -> None:
        self.first = str(secrets.randbelow(10**8) if seed is None else seed)
        self._asked: Counter[str] = Counter()

    def next(self, name: str) -> str:
        self._asked[name] += 1
        return self.first + (f"-{number}" if (number := self._asked[name]) > 1 else "")


class Practice:
    """Fresh variants of the named exercises, topics and files, or of the whole catalogue.

    `progress` is the folder that keeps the scores. `warn` is told of any trouble with it.
    """

    def __init__(
        self,
        *names: StrPath,
        seed: str | int | None = None,
        progress: StrPath | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        self.topics: dict[str, list[Drill]] = {}
        for exercise in select([os.fspath(name) for name in names]):
            if exercise.is_code:
                raise WorkingsError(
                    f"{exercise.name} asks for code, which needs the page's editor. Add --web."
                )
            self.topics.setdefault(exercise.topic, []).append(exercise)
        self._progress, self._seeds = progress_in(progress, warn), Seeds(seed)
        self._chance = Random(self._seeds.first)
        self._last: Drill | None = None
        self.credits: dict[str, list[Fraction]] = {}
        """By topic, what each part of this sitting earned."""

    def standing(self) -> Standing:
        """The scores of this sitting and every other."""
        return self._progress.standing()

    def question(self, *, topic: str | None = None, exercise: str | None = None) -> PracticeQuestion:
        """The next question, more often from what has gone badly. The arguments narrow the choice."""
        chosen = self._last = self._choose(self.among(topic=topic, exercise=exercise))
        return PracticeQuestion(chosen, self._seeds.next(chosen.name), partial(self._count, chosen))

    def among(self, *, topic: str | None = None, exercise: str | None = None) -> list[Drill]:
        """The exercises that `question` would choose from."""
        if topic and topic not in self.topics:
            raise WorkingsError(f"The topic {topic!r} is not being practised. {suggest(topic, self.topics)}")
        exercises = self.topics[topic] if topic else list(chain(*self.topics.values()))
        if exercise and exercise not in (names := [each.name for each in exercises]):
            raise WorkingsError(
                f"The exercise {exercise!r} is not being practised. {suggest(exercise, names)}"
            )
        return [each for each in exercises if not exercise or each.name == exercise]

    def _choose(self, exercises: Sequence[Drill]) -> Drill:
        # Of only two, never repeating one would leave no choice to steer.
        if len(exercises) > 2:
            exercises = [each for each in exercises if each != self._last]
        standing = self.standing()
        topics = list(dict.fromkeys(each.topic for each in exercises))
        [topic] = self._chance.choices(topics, [standing.topic(name).need for name in topics])
        within = [each for each in exercises if each.topic == topic]
        return self._chance.choices(within, [standing.exercise(each.name).need for each in within])[0]

    def _count(self, exercise: Drill, credit: Fraction) -> None:
        self.credits.setdefault(exercise.topic, []).append(credit)
        self._progress.record(exercise.topic, exercise.name, float(credit))
