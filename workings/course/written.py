"""Reading an instructor's own questions: their faults by line, and a lasting name for each."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from exercises.draw import Draw
from exercises.written.filling import filled
from exercises.written.model import Fault
from exercises.written.question import Issued, Question, Unfit
from templates.documents.markdown import lift
from templates.documents.pictures import PictureFolder
from templates.figures.picture import BadPicture, Picture
from templates.plain import plain
from workings.course.entries import WrittenEntry
from workings.support.plain_yaml import Place, YamlFile

_TRIALS = 250
_LONGEST_ID = 28


def read_written(entry: WrittenEntry, document: YamlFile, place: Place, course: Path) -> Question:
    """It is tried here, so that a fault shows although nobody has yet been dealt this question."""
    try:
        question = Question.read(entry, _plain)
        values = question.drawn(_trial(question))
    except Fault as fault:
        raise document.error((*place, *fault.place), str(fault)) from None
    except Unfit as unfit:
        draws = " in any draw. Widen the ranges, or loosen `where:`" if entry.draw else ""
        raise document.error((*place, *unfit.place), f"{unfit}{draws}.") from None
    for within, text in question.texts():
        with suppress(ArithmeticError, ValueError):  # A solution may name answers, too.
            text = filled(text, values)
        checked(text, document, (*place, *within), course)
    return question


def _plain(markdown: str) -> str:
    return plain(re.sub(r"(!\[(?:\\.|[^\]\\])*\])\(.*?\)(\{width[^{}]*\})?", r"\1(picture)", markdown))


def _trial(question: Question) -> Issued:
    rng = Draw("trial")
    for _ in range(_TRIALS if question.sources else 0):
        with suppress(Unfit):
            question.solve(issued := question.draw(rng))
            return issued
    question.solve(issued := question.draw(rng))
    return issued


def checked(text: str, document: YamlFile, place: Place, course: Path) -> tuple[str, dict[str, Picture]]:
    """Markdown with its pictures placed, unless one of them or a formula cannot be printed."""
    try:
        text, pictures = PictureFolder(Path(document.source).parent, course).placed(text)
    except BadPicture as problem:
        raise document.error(place, str(problem) + "." * (str(problem)[-1] != "?")) from None
    for fault in lift(text).faults:
        raise document.error(place, f"{fault}.")
    return text, pictures


def remembered(question: Question) -> dict[str, Any]:
    """What the key keeps in order to know a question again."""
    return asdict(question.as_written)


def lasting_ids(
    questions: Sequence[Question], known: Mapping[str, dict[str, Any]], taken: Collection[str]
) -> list[str]:
    """Ids for questions that have none. One that the key knows keeps its id, though moved or corrected."""
    free = {id: Issued(**stored) for id, stored in known.items() if id not in taken}
    ids: dict[int, str] = {}
    for is_exact in (True, False):
        for at, question in enumerate(questions):
            today = _unordered(question.as_written)
            for id, old in free.items() if at not in ids else ():
                if _unordered(old) == today if is_exact else not question.difference(old):
                    ids[at] = id
                    del free[id]
                    break
    for at, question in enumerate(questions):
        if at not in ids:
            ids[at] = unused(_first_words(question), {*taken, *ids.values()})
    return [ids[at] for at in range(len(questions))]


def _unordered(issued: Issued) -> Issued:
    return replace(issued, options={name: sorted(options) for name, options in issued.options.items()})


def _first_words(question: Question) -> str:
    text = getattr(question.written, "title", None) or question.written.text
    prose = re.sub(r"!\[.*|\$[^$]*\$|\{\{.*?\}\}", " ", text).lower()
    words = "-".join(re.findall(r"[^\W_]+", prose)) or "question"
    return words if len(words) <= _LONGEST_ID else words[: _LONGEST_ID + 1].rsplit("-", 1)[0]


def unused(name: str, taken: Collection[str]) -> str:
    return next(
        id for n in range(1, len(taken) + 2) if (id := name if n == 1 else f"{name}-{n}") not in taken
    )
