"""From what a student names to the exercises that they will be asked."""

import re
from collections.abc import Iterator, Sequence

from exercises.exercise import Exercise
from exercises.functions.exercise import FunctionExercise
from exercises.registry import Registry
from grader.errors import WorkingsError, suggest
from workings.authoring.showing import find_exercises

_OWN_FILE = re.compile(r".+\.(py|ya?ml)(:[\w.-]+)?")


def select(names: Sequence[str]) -> list[Exercise]:
    """The typed exercises that names of exercises, topics and files stand for. No name means all of them."""
    chosen: dict[str, Exercise] = {}
    for name, exercises in _named(names) if names else [("", list(Registry()))]:
        typed = {each.name: each for each in exercises if not issubclass(each.cls, FunctionExercise)}
        if not typed:
            example = name if _OWN_FILE.fullmatch(name) and len(exercises) == 1 else exercises[0].name
            raise WorkingsError(
                f"{name} asks for code, and practice takes only typed answers. `workings show {example}` "
                "prints the task and a solution, and `workings check` tries the functions.py of a sheet."
            )
        chosen |= typed
    return list(chosen.values())


def _spelling(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def _named(words: Sequence[str]) -> Iterator[tuple[str, list[Exercise]]]:
    registry = Registry()
    while words:
        count = 1
        if _OWN_FILE.fullmatch(words[0]):
            found = find_exercises(words[0])
        elif len(words) == 1 and _spelling(words[0]) in registry.names:  # Spares importing all the others.
            found = [registry[_spelling(words[0])]]
        else:
            count, found = _longest_name(words, list(registry))
        yield " ".join(words[:count]), found
        words = words[count:]


def _longest_name(words: Sequence[str], exercises: Sequence[Exercise]) -> tuple[int, list[Exercise]]:
    """How many of the words make one name, since a topic is often typed without quotes, and its exercises."""
    for count in range(len(words), 0, -1):
        spelling = _spelling(" ".join(words[:count]))
        if found := [each for each in exercises if spelling in (each.name, _spelling(each.topic))]:
            return count, found
    names = {name for each in exercises for name in (each.name, each.topic)}
    holding = sorted(name for name in names if f"-{_spelling(words[0])}-" in f"-{_spelling(name)}-")
    advice = f"Did you mean {' or '.join(map(repr, holding))}?" if holding else suggest(words[0], names)
    raise WorkingsError(f"There is no exercise or topic {words[0]!r}. {advice} `workings list` has them all.")
