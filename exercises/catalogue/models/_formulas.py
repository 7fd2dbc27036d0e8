"""Boolean formulas as text: read from an instructor's file, drawn, and typeset."""

import ast
import re
from typing import Any

from exercises.draw import Draw
from solutions.errors import Refused
from solutions.logic import Formula

_SIGNS = {"not": "~", "¬": "~", "!": "~", "and": "&", "∧": "&", "or": "|", "∨": "|", "xor": "^", "⊕": "^"}
_OPERATORS: dict[Any, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_LATEX = {"and": r"\land", "or": r"\lor", "xor": r"\oplus"}


def read_formula(text: str) -> Formula:
    """`not` binds tightest, then `and`, `xor` and `or`.

    >>> read_formula("A or not B ∧ C")
    ('or', 'A', ('and', ('not', 'B'), 'C'))
    """
    signed = re.sub(r"\w+|\S", lambda word: _SIGNS.get(word[0].lower(), word[0]), " ".join(text.split()))
    try:
        return _formula(ast.parse(signed, mode="eval").body)
    except (SyntaxError, ValueError):
        raise Refused(
            f"{text!r} is not a formula such as (A and not B) or (C xor D), "
            "whose variables are letters, or letters with a digit, other than T and F"
        ) from None


def _formula(node: ast.expr) -> Formula:
    match node:
        case ast.Name(id=name) if re.fullmatch(r"(?![TFtf]$)[A-Za-z]\d?", name):
            return name
        case ast.UnaryOp(op=ast.Invert(), operand=operand):
            return "not", _formula(operand)
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            return _OPERATORS[type(operator)], _formula(left), _formula(right)
    raise ValueError(node)


def draw_formula(rng: Draw, names: list[str]) -> str:
    """A formula that names its variables in this order."""
    if len(names) == 1:
        return f"not {names[0]}" if rng.chance(35) else names[0]
    cut = rng.integer(1, len(names) - 1)
    left, right = draw_formula(rng, names[:cut]), draw_formula(rng, names[cut:])
    return f"({left} {rng.choice(['and', 'and', 'or', 'or', 'xor'])} {right})"


def typeset(formula: Formula, inside: str = "") -> str:
    r"""LaTeX, with brackets wherever two different operators meet.

    >>> typeset(read_formula("A or B or not C and X1"))
    'A \\lor B \\lor (\\lnot C \\land X_1)'
    """
    if isinstance(formula, bool):
        return rf"\text{{{str(formula).lower()}}}"
    if isinstance(formula, str):
        return "_".join(formula)
    operator, *operands = formula
    if operator == "not":
        return rf"\lnot {typeset(operands[0], operator)}"
    text = f" {_LATEX[operator]} ".join(typeset(operand, operator) for operand in operands)
    return text if inside in ("", operator) else f"({text})"
