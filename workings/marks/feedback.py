"""A student's feedback, as Markdown that also reads well as plain text."""

import re

from grader.records.decisions import signed
from grader.records.results import PartResult, StudentResult
from workings.marks.adjusting import total_explained
from workings.support.printable import printable
from workings.support.spreadsheet import mark_text

_MARKUP = re.compile(r"[\\`*\[<$~^]|(?<![^\W_])_|_(?![^\W_])|&(?=\S)|#$")
_VERDICTS = {
    "correct": "correct",
    "partial": "partly correct",
    "incorrect": "not correct",
    "blank": "not answered",
    "unreadable": "could not be read, and waits for a marker",
    "unmarked": "waits for a marker",
}


def feedback_text(result: StudentResult, title: str) -> str:
    """It gives whatever answers the result still holds."""
    student = result.student
    who = f"{student.name} ({student.id})" if student.name else student.id
    total = f"{mark_text(result.score)} out of {mark_text(result.out_of)}"
    if result.is_final:
        mark = f"**Mark: {total}**"
    elif result.status == "review" and result.mark is not None:
        mark = f"**So far: {total}.** A marker has yet to look."
    else:
        mark = "**No mark yet.**"
    facts = [
        f"Student: {who}",
        f"Group: {', '.join(result.group)}" if result.group else "",
        result.sheet and f"Sheet: {result.sheet}",
        result.lateness or (result.late and "Handed in late"),
    ]
    blocks = [
        f"# Feedback on {_escaped(title)}",
        "\n".join(f"- {_escaped(fact)}" for fact in facts if fact),
        mark,
        *map(_escaped, total_explained(result)),
        *(_field("Note: ", note) for note in result.notes),
    ]
    if result.status != "missing" and not result.sheet_in_doubt:
        all_read = result.status != "garbled" and result.mark is not None
        for part in result.parts:
            if all_read or part.outcome.verdict != "blank":
                blocks += _part(part)
    return "\n\n".join(blocks) + "\n"


def _part(part: PartResult) -> list[str]:
    outcome = part.outcome
    if part.dropped:
        standing = "dropped for everyone"
    elif outcome.waits:
        standing = _VERDICTS[outcome.verdict]
    else:
        standing = f"{_VERDICTS[outcome.verdict]}, {mark_text(part.score)} of {mark_text(part.out_of)}"
    # What kept a part unmarked is the instructor's business.
    message = outcome.message if outcome.verdict != "unmarked" else ""
    if part.given:
        read_as = outcome.read_as if outcome.read_as != part.given else ""
        details = [
            _quoted("You wrote:", part.given),
            _quoted("Read as:", read_as),
            _field("Feedback: ", message),
        ]
    else:
        details = _sentences(f"{outcome.read_as[:1].upper()}{outcome.read_as[1:]}\n{message}")
    blocks = [
        f"## {part.label}: {standing}",
        _field("Asked: ", part.prompt),
        *details,
        "\n".join(f"- {signed(item.marks)}: {_escaped(item.text)}" for item in part.rubric),
        _field("Marker's comment: ", part.comment),
        "Settled by a marker." if part.decision and not (part.comment or part.rubric or part.dropped) else "",
        *_sentences(outcome.revealed),
    ]
    return [block for block in blocks if block]


def _sentences(text: str) -> list[str]:
    """A paragraph for each line, in which `code spans` are the only markup."""
    paragraphs = []
    for line in filter(str.strip, printable(text).split("\n")):
        pieces = re.split("(`[^`]+`)", line.strip())
        paragraph = "".join(
            piece if at % 2 else _MARKUP.sub(r"\\\g<0>", piece) for at, piece in enumerate(pieces)
        )
        paragraphs.append(re.sub(r"^(\d*)([#>+=|-]|(?<=\d)[.)])", r"\1\\\2", paragraph))
    return paragraphs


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
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
