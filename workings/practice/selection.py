"""From what a student names to the exercises that they will be asked."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from exercises.exercise import Exercise
from exercises.registry import Registry
from grader.errors import WorkingsError, suggest
from workings.authoring.showing import find_exercises
from workings.course.assignment import load_assignment
from workings.practice.drills import Drill, drills_in

_OWN_FILE = re.compile(r".+\.py(:[\w-]+)?")
_ASSIGNMENT = re.compile(r"(.+\.ya?ml)(?::([\w.-]+))?", re.IGNORECASE)


def select(names: Sequence[str]) -> list[Drill]:
    """What names of exercises, topics and files stand for. No name means every built-in exercise.

    Code has to be asked for: by its own name, or by that of a topic or Python file which has nothing else.
    """
    chosen: dict[str, Drill] = {}
    for drills in _named(names) if names else [list(map(Drill.of, Registry()))]:
        typed = [drill for drill in drills if not drill.is_code]
        if not typed and (assignment := drills[0].assignment):
            raise WorkingsError(f"{assignment.path} asks only for code. Name the exercises to practise.")
        chosen |= {drill.name: drill for drill in typed or drills}
    return list(chosen.values())


def _spelling(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def _named(words: Sequence[str]) -> Iterator[list[Drill]]:
    registry = Registry()
    while words:
        count = 1
        if file := _ASSIGNMENT.fullmatch(words[0]):
            yield _in_file(Path(file[1]), file[2])
        elif _OWN_FILE.fullmatch(words[0]):
            yield list(map(Drill.of, find_exercises(words[0])))
        elif len(words) == 1 and _spelling(words[0]) in registry.names:  # Spares importing all the others.
            yield [Drill.of(registry[_spelling(words[0])])]
        else:
            count, found = _longest_name(words, list(registry))
            yield list(map(Drill.of, found))
        words = words[count:]


def _in_file(path: Path, id: str | None) -> list[Drill]:
    drills = {drill.setting.id: drill for drill in drills_in(load_assignment(path))}
    if id and id not in drills:
        raise WorkingsError(f"{path} has no question {id!r}. {suggest(id, drills)}")
    return [drills[id]] if id else list(drills.values())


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
