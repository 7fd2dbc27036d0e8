"""Keeping a practice site from giving away the answers to anybody's sheet."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.records.decisions import digest
from grader.records.key import KeyFolder, Part, Question

_KEYS = ("private/key/key.json", "*/private/key/key.json", "*/*/private/key/key.json")


def builds_in(folders: Iterable[Path]) -> list[KeyFolder]:
    """The keys of the builds in these folders, or up to two folders further down."""
    found = {path.parent.resolve() for folder in folders for place in _KEYS for path in folder.glob(place)}
    return list(map(KeyFolder, sorted(found)))


def issued(keys: Iterable[KeyFolder]) -> frozenset[str]:
    """The signs of every question on every sheet, current or not."""
    sheets = (sheet for key in keys for one in key.index().students for sheet in key.sheets(one.id).sheets)
    return frozenset(sign for sheet in sheets for question in sheet.questions for sign in signs(question))


def signs(question: Question) -> Iterator[str]:
    """Two questions that share one of these are the same problem, whatever their stories or wording."""
    is_written = "written" in question.drawn_with or question.fixed
    for givens in (question.givens, *(question.item.cases if question.item else ())):
        if not is_written:
            yield digest(
                question.exercise, {name: givens[name] for name in sorted(givens.keys() - {"story"})}
            )
        elif question.fixed:
            yield digest(givens.get("wording"))
        else:
            yield digest(givens.get("values"))
    # One answer alone, such as a count, is often the same by chance.
    answers = [part.answer for part in _worked(question)]
    if len(answers) > 1 or (answers and (is_written or "with" in question.drawn_with)):
        yield digest("answers", answers)


def has_common_answer(variants: Sequence[Question]) -> bool:
    """Whether practising a question would tell an answer that is right on every sheet."""
    first = variants[0]
    if first.fixed or any(part.by_hand for part in first.parts):
        return True
    answers = [{digest(part.name, part.answer) for part in _worked(question)} for question in variants]
    return len(variants) == 1 or ("with" in first.drawn_with and bool(set.intersection(*answers)))


def _worked(question: Question) -> list[Part]:
    return [part for part in question.parts if not (part.is_code or part.kind.picked)]
