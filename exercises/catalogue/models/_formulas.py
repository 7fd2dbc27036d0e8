"""Boolean formulas as text: read from an instructor's file, drawn, typeset and taken apart."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from exercises.kit import Draw, Refused, require
from solutions.decision_trees import Path, paths
from solutions.logic import TRUTH_VALUES, Formula, given, smallest_tree, variables

MOST_VARIABLES = 5
_TRIES = 50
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


def _draw_formula(rng: Draw, names: list[str]) -> str:
    """A formula that names its variables in this order."""
    if len(names) == 1:
        return f"not {names[0]}" if rng.chance(35) else names[0]
    cut = rng.integer(1, len(names) - 1)
    left, right = _draw_formula(rng, names[:cut]), _draw_formula(rng, names[cut:])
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


def draw_with_leaves(rng: Draw, names: list[str], leaves: range) -> str:
    """A formula whose smallest tree has so many leaves, and tests every variable."""
    for _ in range(_TRIES):
        text = _draw_formula(rng, rng.shuffled(names))
        ways = [path for path, _ in paths(smallest_tree(read_formula(text)))]
        if fair := len(ways) in leaves and {name for path in ways for name, _ in path} == set(names):
            break
    require(fair, "no formula was found whose tree is of a fair size")
    return text


def checked_variables(text: str) -> list[str]:
    names = variables(formula := read_formula(text))
    if len(names) > MOST_VARIABLES:
        raise Refused(f"{text!r} has {len(names)} variables, and the limit is {MOST_VARIABLES}")
    if isinstance(leaf := smallest_tree(formula), str):
        raise Refused(f"{text!r} is always {leaf}, so its tree has no tests")
    return names


def misread(formula: Formula, swaps: Mapping[str, str]) -> Formula:
    """With some operators taken for others, or left out."""
    if not isinstance(formula, tuple):
        return formula
    operator, operands = swaps.get(formula[0], formula[0]), [misread(f, swaps) for f in formula[1:]]
    return (operator, *operands) if operator else operands[0]


def expansion(formula: Formula, tree: Any, path: Path = ()) -> Iterator[tuple[Path, str, str, str]]:
    """For each test: the way to it, its variable, and what each branch leaves of the formula."""
    if not isinstance(tree, str):
        name, branches = tree
        left = {word: given(formula, name, value) for word, value in TRUTH_VALUES.items()}
        shown = [
            rf"\text{{{b}}}" if isinstance(b, str) else typeset(left[word]) for word, b in branches.items()
        ]
        yield path, name, shown[0], shown[1]
        for word, subtree in branches.items():
            yield from expansion(left[word], subtree, (*path, (name, word)))
