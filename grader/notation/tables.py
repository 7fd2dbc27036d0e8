"""Tables whose rows or columns are named: Markdown, pasted cells, or "low: 0.25, high: 0.75"."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from grader.errors import Unreadable
from grader.notation.arrays import Cells, cells_of, contents
from grader.notation.brackets import outline, split_outside
from grader.notation.characters import undecorated
from grader.notation.names import find_name, name_key
from grader.notation.statements import is_label, without_full_stop

Names: TypeAlias = Sequence[str]

_LINE_BREAK = re.compile(r"[;\n]")
_ITEM_BREAK = re.compile(r"""[;\n]|(?:,|(?<=\s)and\s)(?= *["'∂(]*[^\W\d])(?! *and\s)""")
_NAMING = re.compile(r"[:=≈]")
_RULE = re.compile(r"[-+|:= ]*(?:--|==|\|-\|)[-+|:= ]*")
_BAR = re.compile(r"\|")
_INDEXED = re.compile(r"(\D*)(\d{1,4}|[a-z])(\W*)")
_NUMBERED_ROW = re.compile(r"row ?\d+", re.IGNORECASE)


def named_table(text: str, rows: Names, columns: Names) -> Cells | None:
    """The cells of a normalised table, in the order of the part's labels. None if it is not such a table.

    >>> named_table("high low\\nB 4 3\\nA 2 1", rows=["A", "B"], columns=["low", "high"])
    [['1', '2'], ['3', '4']]
    """
    if not re.search(r"[^\W\d]|\|", text):
        return None
    for label in (*rows, *columns):
        if " " in label:  # so that it stays one cell
            text = re.sub(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", lambda m: m[0].replace(" ", ""), text)
    text = _without_title(contents(without_full_stop(text)))
    lines = _named_items(text) or _drawn_lines(text)
    if not lines:
        return None
    header = lines.pop(0) if _is_header(lines[0]) else []
    if not lines:
        return None
    has_corner = header[:1] == [""]
    row_names = []
    if all(
        len(line) > 1 and (_is_name(line[0]) or (has_corner and len(line) == len(header))) for line in lines
    ):
        row_names = [line.pop(0) for line in lines]
    if not (header or row_names or _is_barred(text.split("\n"))):
        return None
    width = len(lines[0])
    if any(len(line) != width for line in lines) or (header and len(header) - width not in (0, 1)):
        raise Unreadable("The rows of the table differ in length.")
    return _in_order(lines, row_names, header[-width:], rows, columns)


def _without_title(text: str) -> str:
    title, newline, rest = text.partition("\n")
    if newline and title.rstrip().endswith((":", "=")) and "\n" in outline(text)[len(title) :][:1]:
        return contents(rest.strip()) if is_label(title.rstrip(" :=")) else text
    return text


def _is_name(cell: str) -> bool:
    return bool(cell) and "=" not in cell[-1] and not cell[0].isdigit() and is_label(cell)


def _is_header(line: list[str]) -> bool:
    return not line[0] or all(map(_is_name, line))


def _named_items(text: str) -> Cells:
    """Each name with its values, where every item has the form "name: values"."""
    items = [item.removesuffix(",") for item in split_outside(text, _ITEM_BREAK) if item]
    lines = []
    for item in items:
        naming = _NAMING.search(outline(item))
        name = undecorated(item[: naming.start()].strip()) if naming else ""
        if not naming or len(items) < 2 or not _is_name(name):
            return []
        lines.append([name, *cells_of(contents(item[naming.end() :].strip()), decimal_comma=True)])
    return lines


def _is_barred(lines: list[str]) -> bool:
    return len(lines) > 1 and all(re.fullmatch(r" *[|+].*[|+] *", line) for line in lines if line.strip())


def _drawn_lines(text: str) -> Cells:
    everything = [line for line in split_outside(text, _LINE_BREAK) if line]
    lines = [line for line in everything if not _RULE.fullmatch(line)]
    if len(everything) < 2 or any(_NAMING.search(outline(line)[-1:]) for line in lines):
        return []
    if _is_barred(lines) or (len(lines) < len(everything) and "|" in text):
        table = [split_outside(line.removeprefix("|").removesuffix("|"), _BAR) for line in lines]
        return [cells_of(row[0]) if len(row) == 1 else list(map(undecorated, row)) for row in table]
    if any(line[0] in "=≈[" or "[" in outline(line) for line in lines):
        return []
    return [
        ["", *cells_of(line[1:].strip())]
        if line[0] in "&,"
        else [cell.removesuffix(":") for cell in _labelled(line)]
        for line in lines
    ]


def _labelled(line: str) -> list[str]:
    name, rest = [*line.split(maxsplit=1), ""][:2]
    if re.fullmatch(r"[^\W\d][\w'=]*:?", name) and re.match(r"[-+]?[\d.]", rest):
        return [name, *cells_of(rest)]
    return cells_of(line)


def _in_order(cells: Cells, row_names: Names, column_names: Names, rows: Names, columns: Names) -> Cells:
    def matches(rows: Names, columns: Names) -> int:
        return bool(_positions(row_names, rows)) + bool(_positions(column_names, columns))

    if matches(columns, rows) > matches(rows, columns):
        cells, row_names, column_names = list(map(list, zip(*cells, strict=True))), column_names, row_names
    down, across = _order(row_names, rows, len(cells)), _order(column_names, columns, len(cells[0]))
    return [[cells[row][column] for column in across] for row in down]


def _order(names: Names, labels: Names, count: int) -> Sequence[int]:
    if positions := _positions(names, labels):
        return positions
    if len(names) < 2 or (_count_up(names) and (not labels or all(map(_NUMBERED_ROW.fullmatch, names)))):
        return range(count)
    if labels:
        raise Unreadable(f"The names in the answer are not those of the question ({', '.join(labels)}).")
    raise Unreadable("The names in the answer do not settle its order. Give just the numbers, in order.")


def _core(label: str) -> str:
    """The value that a label is about: "low" in "P(I = low)"."""
    return re.sub(r"^P\(|^.*=|\)$", "", label).strip() or label


def _positions(names: Names, labels: Names) -> list[int]:
    """Where each label is among the names. Empty unless each is there exactly once."""
    for spell in (str, _core):
        spelt = list(map(spell, labels))
        found = [find_name(spell(name), spelt) for name in names[: len(labels) + 1]]
        if len(found) == len(labels) and set(found) == set(spelt) and len(set(spelt)) == len(labels):
            return list(map(found.index, spelt))
    return []


def _count_up(names: Names) -> bool:
    """Whether the names run on by one, as x, y, z and w0, w1, w2 do."""
    offsets = set()
    for position, name in enumerate(names):
        match = _INDEXED.fullmatch(name_key(name).lower())
        if not match or (match[2].isalpha() and match[1][-1:].isalpha() and "/" not in match[1]):
            return False
        index = int(match[2]) if match[2].isdigit() else ord(match[2])
        offsets.add((match[1], index - position))
    return len(offsets) == 1
