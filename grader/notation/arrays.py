"""Finding the rows and cells of a vector or a matrix."""

import re

from grader.errors import Unreadable
from grader.notation.brackets import HIDDEN, is_enclosed, outline, split_outside
from grader.notation.characters import undecorated

Cells = list[list[str]]

_TRANSPOSE = re.compile(r"(?<=[)\]}]) *(?:\^ *(?:[Tt]|\([Tt]\)|\{[Tt]\})|\.T|'|T|transposed?)$")
_GROUP = rf"[(\[{{]{HIDDEN}*[)\]}}]"
_GROUPS = re.compile(rf"(?:{_GROUP}[\s,;]*)+")
_FACTOR_BEFORE = re.compile(rf"(?P<factor>-|[^\s,;&]+?) *[*×]? *(?P<array>{_GROUP})")
_FACTOR_AFTER = re.compile(rf"(?P<array>{_GROUP}) *(?P<factor>[*×/] *[^\s,;&+-]+)")
_TERM = re.compile(r"(?<=[)\]}T]) *(?=[-+])")
_ROW_BREAK = re.compile(r";\s*|\n\s*")
_LINE_BREAK = re.compile(r"\n\s*")
_WRAPPED_LINE = re.compile(r"(?:(?<=,) *|(?<=[^\n;]{50}))\n")  # numpy wraps long vectors
_COMMA = re.compile(r",(?: and )?| and ")
_SEMICOLON = re.compile(";")
_COLUMN_BREAK = re.compile(r"&|\t+| \| ")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+%?")
_DECIMAL_CELL = re.compile(r"\[\s*\(\s*[-+]?\d+,\d+%?\s*\)\s*\]")
_PAIR = re.compile(r"[(\[{][-+]?\d+,\d+[)\]}]")
# As in MATLAB, "2 -3" is two entries and "2 - 3" is one.
_GAP = re.compile(r"(?<![-+*/^×=≈:√\s])\s+(?![\s*/^×=≈%:]|[-+]\s)")
_ROW_OF_NUMBERS = re.compile(r"[-+]?[\d.,/]+%?(?: +[-+]?[\d.,/]+%?)+")


def layout(text: str, *, vector: bool) -> Cells:
    """Cut one step of a normalised answer into cells. A vector comes out as one row.

    >>> layout("[1 -2; 3 1 - 4]^T", vector=False)
    [['1', '3'], ['-2', '1 - 4']]
    >>> layout("(1, 2) - 0.1(3, 4)", vector=True)
    [['(1)+((-0.1)*(3))', '(2)+((-0.1)*(4))']]
    """
    terms = [re.sub(r"^\+ *|(?<=^-) +", "", term) for term in split_outside(text, _TERM)]
    if len(terms) == 1 or not all(_is_array(term) for term in terms):
        return _term(text, vector)
    tables = [_term(term, vector) for term in terms]
    if len({(len(table), len(table[0])) for table in tables}) > 1:
        raise Unreadable("The terms of this sum differ in size.")
    return [
        ["+".join(f"({cell})" for cell in cells) for cells in zip(*rows, strict=True)]
        for rows in zip(*tables, strict=True)
    ]


def _is_array(term: str) -> bool:
    array, _ = _factored(_TRANSPOSE.sub("", term))
    return is_enclosed(array) and _is_list(array)


def _term(text: str, vector: bool) -> Cells:
    text, transposed = _TRANSPOSE.subn("", text)
    text, factor = _factored(text)
    rows = [cells_of(row) for row in _rows(contents(text), vector)]
    rest = factor or (text if rows == [[text]] else "")
    if re.search(r"(?<!\w)[(\[][^()]*,", rest):
        raise Unreadable(
            "Products and powers of vectors or matrices are not worked out here. Give the entries."
        )
    in_grid = vector or len(rows) > 1 or text.startswith("[[")  # a grid saves 0,25 as (0,25)
    if any(_PAIR.fullmatch(cell) and not (in_grid and cell[0] == "(") for row in rows for cell in row):
        raise Unreadable("Only some of the entries are in rows. Check the brackets.")
    if factor:
        rows = [[f"({factor})*({cell})" for cell in row] for row in rows]
    return arranged(rows, vector=vector, transposed=bool(transposed))


def arranged(rows: Cells, *, vector: bool, transposed: bool = False) -> Cells:
    lengths = {len(row) for row in rows}
    if len(lengths) > 1:
        raise Unreadable(f"The rows differ in length: {min(lengths)} and {max(lengths)} entries.")
    turn = lengths == {1} if vector else transposed
    return list(map(list, zip(*rows, strict=True))) if turn else rows


def _factored(text: str) -> tuple[str, str]:
    outside = outline(text)
    for pattern in (_FACTOR_BEFORE, _FACTOR_AFTER):
        if match := pattern.fullmatch(outside):
            array, factor = (text[slice(*match.span(group))] for group in ("array", "factor"))
            if re.search("[,;&]|[\\d.] +-?[\\d.]", array) and not (is_enclosed(factor) and _is_list(factor)):
                if factor == "c":  # R's way to write a vector
                    return array, ""
                if pattern is _FACTOR_AFTER:
                    return array, f"1{factor}"
                if not re.search(r"[^(]-|\+", match["factor"]):
                    return array, "-1" if factor == "-" else factor
    return text, ""


def _is_list(text: str) -> bool:
    return "[" in text[:2] or len(cells_of(text[1:-1].strip())) > 1


def contents(text: str) -> str:
    """What is inside the brackets, if any, that hold all of a list."""
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    while is_enclosed(text):
        text, last = undecorated(text[1:-1].strip()), _DECIMAL_CELL.fullmatch(text)
        if last:
            break
    return text


def _rows(text: str, vector: bool) -> list[str]:
    outside = outline(text)
    if _GROUPS.fullmatch(outside):
        groups = [text[slice(*match.span())] for match in re.finditer(_GROUP, outside)]
        # In a vector, round brackets belong to an entry, such as (1/2) or a grid's (0,25).
        if all("[" in group[:2] or (not vector and _is_list(group)) for group in groups):
            return list(map(contents, groups))
    if vector:
        text = _WRAPPED_LINE.sub(" ", text)
    text = text.rstrip("; \n")
    lines = split_outside(text, _LINE_BREAK)
    if len(lines) > 1 and all(";" in line[:-1] for line in lines):
        return lines  # "0,5; 0,5" on each line
    rows = split_outside(text, _ROW_BREAK)
    if not vector and len(rows) == 1 and " / " in outside:
        raise Unreadable(
            'It is unclear whether "/" divides or starts a row. Write a matrix as [[a, b], [c, d]].'
        )
    if vector and len(rows) > 1:
        return [f"({row})" if _DECIMAL_COMMA.fullmatch(row) else row for row in rows]
    return [contents(row) if row[:1] == "[" and len(rows) > 1 else row for row in rows]


def cells_of(row: str, *, decimal_comma: bool = False) -> list[str]:
    """The entries of one row. `decimal_comma` says that a row such as 0,25 is one entry."""
    if decimal_comma and _DECIMAL_COMMA.fullmatch(row):
        return [row]
    for separator in (_COLUMN_BREAK, _SEMICOLON):
        if len(cells := split_outside(row, separator)) > 1:
            return _filled([cell.removesuffix(",") for cell in cells])
    row = row.removesuffix(",")
    cells = split_outside(row, _COMMA)
    if len(cells) == 1:
        return _filled(split_outside(row, _GAP))
    if ", " not in row and any(" " in cell for cell in cells) and _ROW_OF_NUMBERS.fullmatch(row):
        return row.split()  # 0,25 0,75
    if _may_have_decimal_commas(row):
        raise Unreadable("It is unclear which commas separate entries. Use a point for decimals.")
    return _filled(cells)


def _may_have_decimal_commas(row: str) -> bool:
    """As in "1,5, 2,5", "0,5, 1" and "1,05"."""
    spaced = re.split(r", +", row)
    decimals = [item for item in spaced if _DECIMAL_COMMA.fullmatch(item)]
    if len(spaced) > 1 and (decimals == spaced or any(item.lstrip("-")[0] == "0" for item in decimals)):
        return True
    return bool(re.search(r"\d,0\d", outline(row)))


def _filled(cells: list[str]) -> list[str]:
    if not all(cells):
        raise Unreadable("An entry is empty. Fill it in, or write ? for one that you leave out.")
    return cells
