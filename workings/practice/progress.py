"""How a student has been doing, kept between runs."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated, Final, Literal, Self

from pydantic import Field

from grader.errors import WorkingsError
from grader.files import write_atomically
from grader.records.key import Record
from workings.support.locking import locked

FORMAT: Final = 1
RECENT = 20
"""How many of the latest parts a score rests on, so that early mistakes are forgotten."""


class Tally(Record):
    parts: int = Field(default=0, ge=0, le=10**12)
    """How many were ever counted."""
    recent: tuple[Annotated[float, Field(ge=0, le=1)], ...] = ()
    """The share of its marks that each of the latest earned, oldest first."""

    @property
    def percent(self) -> int | None:
        return round(100 * sum(self.recent) / len(self.recent)) if self.recent else None

    @property
    def need(self) -> float:
        """Its weight when the next question is chosen. What is mastered still comes up now and then.

        >>> [round(Tally(recent=recent).need, 2) for recent in [(0,) * 20, (), (1,) * 20]]
        [1.05, 0.6, 0.15]
        """
        return 1.1 - (sum(self.recent) + 1) / (len(self.recent) + 2)

    def adding(self, credit: float) -> Self:
        return self.but(parts=self.parts + 1, recent=(*self.recent, round(credit, 3))[-RECENT:])


class Standing(Record):
    """`progress.json`."""

    format: Literal[1]
    topics: dict[str, Tally] = Field(default_factory=dict)
    exercises: dict[str, Tally] = Field(default_factory=dict)

    def topic(self, name: str) -> Tally:
        return self.topics.get(name, Tally())

    def exercise(self, name: str) -> Tally:
        return self.exercises.get(name, Tally())

    def adding(self, topic: str, exercise: str, credit: float) -> Self:
        return self.but(
            topics=self.topics | {topic: self.topic(topic).adding(credit)},
            exercises=self.exercises | {exercise: self.exercise(exercise).adding(credit)},
        )


class Progress:
    """The file is read afresh under a lock for every change, so that several runs can share it.

    Trouble with it never stops practice: `warn` is told, and what could not be saved is tried again later.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.path = folder / "progress.json"
        self._warn = warn
        self._saved = Standing(format=FORMAT)
        self._unsaved: list[tuple[str, str, float]] = []
        self._is_failing = False

    def record(self, topic: str, exercise: str, credit: float) -> None:
        self._unsaved.append((topic, exercise, credit))
        self.standing()

    def standing(self) -> Standing:
        try:
            self._synchronise()
            self._is_failing = False
        except (OSError, WorkingsError) as error:
            if not self._is_failing:
                cause = f"{error.strerror}." if isinstance(error, OSError) else error
                self._warn(
                    f"Progress cannot be kept in {self.path}. {cause} --progress names another folder."
                )
            self._is_failing = True
        return self._with_unsaved()

    def _with_unsaved(self) -> Standing:
        standing = self._saved
        for result in self._unsaved:
            standing = standing.adding(*result)
        return standing

    def _synchronise(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with locked(self.path.parent):
            self._saved = self._read()
            if self._unsaved:
                standing = self._with_unsaved()
                write_atomically(self.path, standing.model_dump_json() + "\n")
                self._saved, self._unsaved = standing, []

    def _read(self) -> Standing:
        try:
            data = json.loads(self.path.read_bytes())
            version = data.get("format") if isinstance(data, dict) else None
            if isinstance(version, int) and version > FORMAT:
                raise WorkingsError("A later release wrote it: upgrade Workings.")
            return Standing.model_validate(data)
        except FileNotFoundError:
            pass
        except (ValueError, RecursionError):
            places = (self.path.with_name(f"progress.damaged-{number}.json") for number in count(1))
            aside = self.path.rename(next(place for place in places if not place.exists()))
            self._warn(f"The progress file was damaged, so progress starts afresh. It is kept as {aside}.")
        return Standing(format=FORMAT)
