"""From the text of a typed answer to its outcome."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from grader.errors import Unreadable
from grader.kinds._array import Array
from grader.kinds.base import Comparison, Kind, Reading
from grader.marking.follow import Followed, follow_through, is_impossible
from grader.marking.misreading import Evidence
from grader.marking.slips import by_wrong_method, diagnosed
from grader.notation import quoted
from grader.records.key import Part, PublicPart, Question, StoredMistake
from grader.records.results import Outcome, Verdict

_MOST_REPEATS = 20
_BLANK = Outcome(verdict="blank")


def mark_answer(
    part: Part, text: str, earlier: Iterable[tuple[Part, str]] = (), givens: Mapping[str, Any] | None = None
) -> Outcome:
    """Mark one answer. `earlier` holds the question's earlier parts, each with what the student typed."""
    try:
        outcome = _mark(part, text.strip(), list(earlier), givens or {})
        if outcome.verdict == "correct" and not outcome.followed:
            return outcome
        answer = part.answer if part.by_hand else part.kind.typed(part.answer)
        revealed = f"Answer: {_as_code(answer)}\n{part.step}".strip()
        return outcome.but(revealed=revealed) if answer else outcome
    except Exception as error:
        return our_fault(error) if text.strip() else _BLANK


def mark_question(question: Question, texts: Mapping[str, str]) -> list[Outcome]:
    """An outcome for each part, given the typed answers by label. Code is left unmarked."""
    typed = [(part, texts.get(part.label, "")) for part in question.parts]
    return [
        Outcome(verdict="unmarked")
        if part.is_code
        else mark_answer(part, text, typed[:position], question.givens)
        for position, (part, text) in enumerate(typed)
    ]


def verdict_for(credit: Fraction) -> Verdict:
    return "correct" if credit == 1 else "partial" if credit else "incorrect"


def our_fault(error: Exception) -> Outcome:
    return Outcome(
        verdict="unmarked",
        message="A fault in Workings or in the exercise, not in the answer, kept this from being marked.",
        fault=f"{type(error).__name__}: {error}"[:500],
    )


def one_answer(part: PublicPart, texts: Sequence[str]) -> str:
    """The answer among all that a file gives for a part. `Unreadable` where they differ in meaning."""
    if len(texts) < 2:
        return texts[0] if texts else ""
    with suppress(Unreadable):
        values = (part.kind.read(text).value for text in texts)
        meanings = (part.kind.numbers(value) or value for value in values)
        first = next(meanings)
        if len(texts) <= _MOST_REPEATS and all(meaning == first for meaning in meanings):
            return texts[0]
    raise Unreadable(f"This part is answered {len(texts)} times, in different ways. Keep one answer.")


def _as_code(text: str) -> str:
    """Between backticks, as all feedback quotes what is typed, unless they could not hold it."""
    return text if "`" in text or "\n" in text else f"`{text}`"


def _mark(part: Part, text: str, earlier: Sequence[tuple[Part, str]], givens: Mapping[str, Any]) -> Outcome:
    if not text:
        return _BLANK
    if part.by_hand:
        return Outcome(verdict="unmarked", message="A person marks this part.")
    try:
        reading = part.kind.read(text)
        best = max(
            (part.kind.compare(reading.value, answer) for answer in (part.answer, *part.also)),
            key=lambda comparison: (comparison.credit, comparison.over_rounded),
        )
    except Unreadable as cause:
        return Outcome(verdict="unreadable", message=str(cause))
    if best.credit == 1:
        return _outcome(reading, best)
    outcome = _short_of_right(part, reading, best, earlier, Evidence(text, part.step, givens))
    if doubt := doubt_about(part.kind, reading, outcome):
        return Outcome(verdict="unreadable", read_as=reading.shown, message=doubt)
    return outcome


def _short_of_right(
    part: Part,
    reading: Reading[Any],
    best: Comparison,
    earlier: Sequence[tuple[Part, str]],
    evidence: Evidence,
) -> Outcome:
    routes = (follow_through(part, follow, reading.value, earlier) for follow in part.follows)
    followed = max(filter(None, routes), key=lambda each: each.comparison.credit, default=None)
    if followed and followed.comparison.credit == 1:
        return _followed(part, reading, followed)
    for mistake in part.mistakes:
        if _is_made(mistake, part, reading.value, earlier):
            credit = by_wrong_method(part.kind, best).credit if mistake.credit is None else mistake.credit
            return _outcome(reading, Comparison(credit, mistake.message)).but(mistake=mistake.message)
    if followed and followed.comparison.credit > best.credit and not is_impossible(part, reading.value):
        return _followed(part, reading, followed)
    targets = [*([followed.answer] if followed else []), part.answer, *part.also]
    outcome = _outcome(reading, diagnosed(part.kind, reading.value, best, targets, evidence))
    return outcome if outcome.over_rounded else outcome.but(message=f"{outcome.message} {part.why}".strip())


def doubt_about(kind: Kind[Any], reading: Reading[Any], mark: Comparison | Outcome) -> str:
    """Why a person must confirm the mark for a reading, if one must. Right entries confirm it themselves."""
    is_confirmed = mark.credit == 1 or mark.over_rounded or (mark.credit and isinstance(kind, Array))
    if not reading.is_guess or is_confirmed:
        return ""
    doubt = f"Among these words, the answer seems to be {quoted(reading.shown)}. If so, it is not right."
    return f"{doubt} {mark.message}".strip()


def _followed(part: Part, reading: Reading[Any], followed: Followed) -> Outcome:
    sources = " and ".join(followed.labels)
    if is_impossible(part, reading.value):
        message = f"No such value is possible here, so look again at your answer to {sources}."
        return _outcome(reading, Comparison(Fraction(0), message))
    how = "Worked correctly" if followed.comparison.credit == 1 else "Partly worked correctly"
    message = f"{how} from your own answer to {sources}. {followed.comparison.message}".strip()
    return _outcome(reading, followed.comparison).but(followed=True, message=message)


def _is_made(mistake: StoredMistake, part: Part, value: Any, earlier: Sequence[tuple[Part, str]]) -> bool:
    if part.kind.shows(value, mistake.answer):
        return True
    followed = mistake.follow and follow_through(part, mistake.follow, value, earlier)
    return bool(followed and followed.comparison.credit == 1)


def _outcome(reading: Reading[Any], comparison: Comparison) -> Outcome:
    return Outcome(
        verdict=verdict_for(comparison.credit),
        credit=comparison.credit,
        read_as=reading.shown,
        message=comparison.message,
        over_rounded=comparison.over_rounded,
    )
