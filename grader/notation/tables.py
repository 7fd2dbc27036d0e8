"""Tables whose rows or columns are named: Markdown, pasted cells, or "low: 0.25, high: 0.75"."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from grader.errors import Unreadable
from grader.notation.arrays import Cells, arranged, cells_of, contents
from grader.notation.brackets import is_enclosed, outline, split_outside
from grader.notation.characters import undecorated
from grader.notation.latex import GREEK
from grader.notation.names import find_name, name_key
from grader.notation.statements import CONSTANTS, is_label, sides, without_full_stop

Names: TypeAlias = Sequence[str]

_LINE_BREAK = re.compile(r"[;\n]")
_ITEM_BREAK = re.compile(r"""[;\n]|(?:,|(?<=\s)and\s)(?= *(?:["'∂(]*[^\W\d]|[-+]?\d+:))(?! *and\s)""")
_NAMING = re.compile(r"[:=≈]")
_RULE = re.compile(r"[-+|:= ]*(?:--|==|\|-\|)[-+|:= ]*")
_COMMA = re.compile(",")
_WORD = re.compile(r"[^\W\d][\w']*")
_BAR = re.compile(r"\|")
_INDEXED = re.compile(r"(\D*)(\d{1,4}|[a-z])(\W*)")
# What may stand before a label. Nothing that could negate it: P(not spam) is not the entry for spam.
_FRAME = re.compile(rf"(?!.*no[nt])(?:[^\W\d]+\d*\((?:\w+[|,;=])*|[d∂]\w+/[d∂]|[^\W\d]|{'|'.join(GREEK)})")
_NUMBERED_LABEL = re.compile(r"[^\W\d]+ (\d+)")
_INDEXED_CONSTANT = re.compile(rf"(?:{'|'.join(CONSTANTS)})_?(?:\d+|[({{]\d+[)}}])")
_NUMBERED_ROW = re.compile(r"row ?\d+", re.IGNORECASE)


def named_table(text: str, rows: Names, columns: Names, *, vector: bool = False) -> Cells | None:
    """The cells of a normalised table, in the order of the part's labels. None if it is not such a table.

    >>> named_table("high low\\nB 4 3\\nA 2 1", rows=["A", "B"], columns=["low", "high"])
    [['1', '2'], ['3', '4']]
    """
    if not re.search(r"[^\W\d]|[|:\n]", text):
        return None
    labels = (*rows, *columns)
    for label in labels:
        if " " in label:  # so that it stays one cell
            text = re.sub(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", lambda m: m[0].replace(" ", ""), text)
    text = _with_colons(_without_title(contents(without_full_stop(text))), rows)
    if lines := _named_items(text, labels, vector or len(columns) == 1):
        cells, names = _without_first_column(lines)
        # In a matrix, a subscript could number either a row or a column.
        if vector and (order := _subscript_positions(names, rows)):
            return [cells[row] for row in order]
        return _in_order(cells, names, [], rows, columns)
    lines = _drawn_lines(text)
    header = lines.pop(0) if len(lines) > 1 and _is_header(lines, rows, columns) else []
    if not lines:
        return None
    has_corner = bool(header) and (
        not header[0] or len(lines[0]) > len(columns) > 0 or len(lines[0]) > len(header)
    )
    if all(len(line) > 1 and (has_corner or _is_name(line[0], labels)) for line in lines):
        cells, row_names = _without_first_column(lines)
    elif header or _is_barred(text.split("\n")):
        cells, row_names = arranged(lines, vector=False), []
    else:
        return None
    if header and len(header) - len(cells[0]) not in (0, bool(row_names)):
        raise Unreadable("The heading and the rows of the table differ in length.")
    return _in_order(cells, row_names, header[-len(cells[0]) :], rows, columns)


def announced_order(text: str, labels: Names) -> list[int]:
    """Where each label is in a lead-in such as "(b, w) =". Empty if there is no such lead-in."""
    if len(labels) < 2:
        return []
    lead, *values = split_outside(text, _NAMING)
    if values and (order := _positions(split_outside(contents(lead), _COMMA), labels)):
        return order
    lead = text.rpartition(sides(text)[0])[0]
    mentioned = [label for word in _WORD.findall(lead) if (label := find_name(word, labels))]
    if len(set(mentioned)) == len(labels) and mentioned[-len(labels) :] != list(labels):
        raise Unreadable(f"The order of the entries is unclear. Give them as [{', '.join(labels)}].")
    return []


def _without_first_column(lines: Cells) -> tuple[Cells, Names]:
    return arranged([line[1:] for line in lines], vector=False), [line[0] for line in lines]


def _without_title(text: str) -> str:
    title, *lines = split_outside(text, re.compile("\n"))
    is_title = lines and title.endswith((":", "=")) and is_label(title.rstrip(" :="))
    return contents("\n".join(lines).strip()) if is_title else text


def _with_colons(text: str, labels: Names) -> str:
    """For "low 0.25, high 0.75", where every label starts an item."""
    names = [re.escape(label.replace(" ", "")) for label in labels if _is_name(label, labels)]
    start = rf"(?i)(?:^|(?<=, )|(?<=,)|(?<= and ))({'|'.join(names)}) +(?=[-+]?[\d.])"
    named, count = re.subn(start, r"\1: ", text)
    return named if count == len(names) == len(labels) > 1 and "\n" not in text else text


def _is_name(cell: str, labels: Names) -> bool:
    """Whether a cell can only be a name. A label that is a number could also be a value."""
    if not cell or cell[0] in "+-." or cell[0].isdigit() or cell.endswith("="):
        return False
    return (is_label(cell) and cell not in CONSTANTS) or find_name(cell, labels) is not None


def _is_header(lines: Cells, rows: Names, columns: Names) -> bool:
    first = lines[0]
    if not first[0] or all(_is_name(cell, (*rows, *columns)) for cell in first):
        return True
    has_every_label = _positions(first[-len(columns) :], columns) and _positions(
        [line[0] for line in lines[1:]], rows
    )
    return bool(has_every_label) and len(lines[1]) == len(columns) + 1


def _named_items(text: str, labels: Names, one_each: bool) -> Cells:
    """Each name with its values, where every item has the form "name: values"."""
    items = [item.removesuffix(",") for item in split_outside(text, _ITEM_BREAK) if item]
    equations = [label.replace(" ", "") for label in labels if "=" in label]
    lines = []
    for item in items:
        start = max((len(label) for label in equations if _is_named(item, label)), default=0)
        naming = _NAMING.search(outline(item), start)
        if not naming or len(items) < 2 or (not start and item.startswith(("|", *equations))):
            return []
        name = undecorated(item[: naming.start()].strip())
        is_name = _is_name(name, labels) or _INDEXED_CONSTANT.fullmatch(name)
        if not (is_name or (naming[0] == ":" and name in labels)):
            return []
        values = item[naming.end() :].strip()
        lines.append([name, *cells_of(contents(values), decimal_comma=one_each and not is_enclosed(values))])
    return lines


def _is_named(item: str, label: str) -> bool:
    return item.startswith(label) and bool(_NAMING.match(item[len(label) :].lstrip()))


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
    return _framed_positions(names, labels)


def _framed_positions(names: Names, labels: Names) -> list[int]:
    """As `_positions`, where the names are the labels in one frame, like H(Y|Wind) and H(Y|Outlook)."""
    if len(names) != len(labels) or len(labels) < 2:
        return []
    keys, wanted = ([name_key(name).casefold() for name in each] for each in (names, labels))
    frames = [
        found.groups()
        for found in (re.fullmatch(rf"(.+){re.escape(wanted[0])}(\)?)", key) for key in keys)
        if found
    ]
    for before, after in frames:
        framed = [before + label + after for label in wanted]
        if _FRAME.fullmatch(before) and sorted(framed) == sorted(set(keys)):
            return list(map(keys.index, framed))
    return []


def _subscript_positions(names: Names, labels: Names) -> list[int]:
    """As `_positions`, where the labels are numbered and the names are one symbol with those numbers.

    >>> _subscript_positions(["μ_2", "μ_1"], ["component 1", "component 2"])
    [1, 0]
    """
    numbers = [match[1] for label in labels if (match := _NUMBERED_LABEL.fullmatch(label))]
    return _framed_positions(names, numbers) if len(numbers) == len(labels) else []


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
