"""A table as lines. It may pair labels with answers, be one answer, or only arrange the page."""

import re
from collections.abc import Sequence

from grader.handin.answers_file import INDENT, is_header
from grader.handin.formats.transcript import Doubt, Transcript
from grader.handin.labels import any_label

Rows = Sequence[Sequence[str]]

_TOP = 100
"""Lines in which a label is looked for above a table."""
_LABELS = re.compile(r"(q|qn|questions?|parts?|problems?|exercises?|labels?|items?|no|number|#)[.: #]*", re.I)
_ANSWERS = re.compile(r"((my|your|final) )?(answers?|ans|results?|solutions?|responses?)[.:]?", re.I)
_LETTER = re.compile(r"\(?[a-z][.):]", re.I)
_NUMBER = re.compile(r"\d{1,3}\.?")


def add_table(page: Transcript, cells: Sequence[Sequence[Transcript]]) -> None:
    page.close_line()
    rows = [["\n".join(cell.lines).strip() for cell in row] for row in cells]
    rows = [row for row in rows if any(row)]
    if not rows:
        return
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) and _runs_across(rows):
        rows = [list(column) for column in zip(*rows, strict=True)]
    is_first = not any(map(any_label, page.lines[:_TOP]))
    if _arranges_the_page(rows):
        lines = [cell for row in rows for cell in row if cell]
        # With cells side by side, one that has no label may go on from the left or from above.
        if any(len(row) > 1 for row in rows) and not all(any_label(c) or is_header(c) for c in lines):
            page.doubts.add(Doubt.TABLE)
    elif is_first or _LABELS.fullmatch(rows[0][0]) or any(_is_label(row[0]) for row in rows):
        lines = _labelled(rows, page.doubts)
    else:
        lines = _grid(rows, page.doubts)
    page.lines += [*"\n".join(lines).split("\n"), ""]


def _is_label(cell: str) -> bool:
    """Whether a cell is a label and cannot be a value."""
    label = any_label(cell)
    return bool(_LETTER.fullmatch(cell) or (label and not label.rest and (label.letter or label.is_certain)))


def _runs_across(rows: Rows) -> bool:
    labels, answers = rows
    is_headed = _LABELS.fullmatch(labels[0]) and _ANSWERS.fullmatch(answers[0])
    return bool(is_headed) or (sum(map(_is_label, labels)) > 1 and not any(map(_is_label, answers)))


def _arranges_the_page(rows: Rows) -> bool:
    labels = (any_label(line) for row in rows for line in row[0].split("\n"))
    if any(label and label.is_certain and label.rest for label in labels):
        return True
    return all(len(row) == 1 for row in rows) and any(any_label(row[0]) for row in rows)


def _labelled(rows: Rows, doubts: set[Doubt]) -> list[str]:
    heads = [number for number, cell in enumerate(rows[0]) if number and _ANSWERS.fullmatch(cell)]
    lines = []
    for row in rows[1:] if heads else rows:
        if len(heads) == 1 and heads[0] < len(row):
            lines.append(_under_heading(row, heads[0], doubts))
        elif len(row) % 2 == 0 and all(_is_label(c) or _NUMBER.fullmatch(c) or not c for c in row[2::2]):
            lines += [_pair(*pair, doubts) for pair in zip(row[::2], row[1::2], strict=True) if any(pair)]
            if len(row) > 2 and not heads and not any(_is_label(each[2]) for each in rows if len(each) > 2):
                doubts.add(Doubt.TABLE)
        else:
            lines.append("\t".join(row))
            if len(row) > 1:
                doubts.add(Doubt.TABLE)
    return lines


def _under_heading(row: Sequence[str], column: int, doubts: set[Doubt]) -> str:
    """A row of a table that says which column holds the answers. The others hold prompts or working."""
    label, others = row[0], [*row[1:column], *row[column + 1 :]]
    if column > 1 and not _is_label(label) and re.fullmatch(r"\(?[a-z][.)]?", row[1]):
        label, others = label.rstrip(".") + row[1], others[1:]
    if any(others) and (not row[column] or any(map(_is_label, others))):
        doubts.add(Doubt.TABLE)
    return _pair(label, row[column], doubts)


def _pair(label: str, answer: str, doubts: set[Doubt]) -> str:
    if not label or "\n" in label:
        doubts.add(Doubt.TABLE)
    lines = answer.replace("\n", f"\n{INDENT}")
    return f"{label} {lines}" if label.endswith((":", "=")) else f"{label.rstrip('.')}: {lines}"


def _grid(rows: Rows, doubts: set[Doubt]) -> list[str]:
    """The rows of one answer, such as a matrix. Only the corner above row headings may be empty."""
    cells = [cell for row in rows for cell in row]
    is_ragged = len({len(row) for row in rows}) > 1
    if len(cells) > 1 and (is_ragged or not all(cells[1:]) or any("\n" in cell for cell in cells)):
        doubts.add(Doubt.TABLE)
    return [INDENT + "\t".join(row).lstrip() for row in rows]
