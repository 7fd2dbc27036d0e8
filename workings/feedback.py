"""A student's feedback, as Markdown that also reads well as plain text."""

import re

from grader.results import PartResult, StudentResult
from workings.course.spreadsheet import mark_text
from workings.printable import printable

_VERDICTS = {
    "correct": "correct",
    "partial": "partly correct",
    "incorrect": "not correct",
    "blank": "not answered",
    "unreadable": "could not be read, and waits for a marker",
    "unmarked": "waits for a marker",
}


def may_reveal(result: StudentResult) -> bool:
    """A student who may yet hand this sheet in, late or again, is not shown its answers."""
    unsettled = any(item.subject.kind == "submission" for item in result.pending)
    return result.status != "missing" and not unsettled


def feedback_text(result: StudentResult, title: str, reveal: bool = False) -> str:
    student = result.student
    who = f"{student.name} ({student.id})" if student.name else student.id
    total = f"{mark_text(result.score)} out of {mark_text(result.out_of)}"
    if result.is_final:
        mark = f"**Mark: {total}**"
    elif result.status == "review" and result.parts:
        mark = f"**So far: {total}.** A marker has yet to look."
    else:
        mark = "**No mark yet.**"
    facts = [f"Student: {who}", result.sheet and f"Sheet: {result.sheet}", result.late and "Handed in late"]
    blocks = [
        f"# Feedback on {_escaped(title)}",
        "\n".join(f"- {_escaped(fact)}" for fact in facts if fact),
        mark,
        *(_field("Note: ", note) for note in result.notes),
    ]
    if result.status != "missing":
        for part in result.parts:
            if result.status != "garbled" or part.outcome.verdict != "blank":
                blocks += _part(part, reveal and may_reveal(result))
    return "\n\n".join(blocks) + "\n"


def _part(part: PartResult, reveal: bool) -> list[str]:
    outcome = part.outcome
    if part.dropped:
        standing = "dropped for everyone"
    elif outcome.verdict in ("unreadable", "unmarked"):
        standing = _VERDICTS[outcome.verdict]
    else:
        standing = f"{_VERDICTS[outcome.verdict]}, {mark_text(part.score)} of {mark_text(part.out_of)}"
    blocks = [
        f"## {part.label}: {standing}",
        _field("Asked: ", part.prompt),
        _quoted("You wrote:", part.given),
        _quoted("Read as:", outcome.read_as if outcome.read_as != part.given else ""),
        # What kept a part unmarked is the instructor's business.
        _field("Feedback: ", outcome.message if outcome.verdict != "unmarked" else ""),
        _field("Marker's comment: ", part.comment),
        "Settled by a marker." if part.decision and not (part.comment or part.dropped) else "",
        _quoted("", outcome.revealed if reveal else ""),
    ]
    return [block for block in blocks if block]


def _field(lead: str, text: str) -> str:
    if "\n" in text.strip():
        return _quoted(lead.strip(), text)
    return lead + _escaped(text) if text.strip() else ""


def _quoted(lead: str, text: str) -> str:
    """Text exactly as it is, between more backticks than it holds in a row."""
    text = printable(text).strip()
    if not text:
        return ""
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    if "\n" in text or len(ticks) > 1:
        return f"{lead}\n\n{ticks}``\n{text}\n{ticks}``".lstrip()
    return f"{lead} `{text}`".lstrip()


def _escaped(text: str) -> str:
    r"""One line of text that is no markup.

    >>> print(_escaped("x_1 & <b>*y*</b>"))
    x_1 & \<b>\*y\*\</b>
    """
    line = printable(" ".join(text.split()))
    return re.sub(r"[\\`*\[<$~^]|(?<![^\W_])_|_(?![^\W_])|&(?=\S)|#$", r"\\\g<0>", line)
