"""Boolean formulas, and decision trees that compute them."""

from functools import lru_cache
from typing import Any, TypeAlias

from solutions.decision_trees import Tree, paths

Formula: TypeAlias = Any
"""True, False, a variable's name, ("not", f), or ("and" | "or" | "xor", f, g)."""

TRUTH_VALUES = {"true": True, "false": False}


def variables(formula: Formula) -> list[str]:
    """In alphabetical order."""
    if isinstance(formula, tuple):
        return sorted({name for operand in formula[1:] for name in variables(operand)})
    return [formula] if isinstance(formula, str) else []


def negation(formula: Formula) -> Formula:
    if isinstance(formula, bool):
        return not formula
    return formula[1] if isinstance(formula, tuple) and formula[0] == "not" else ("not", formula)


def given(formula: Formula, name: str, value: bool) -> Formula:
    """What is left of a formula once one variable is known.

    >>> given(("or", "A", ("and", "B", "C")), "B", True)
    ('or', 'A', 'C')
    """
    if not isinstance(formula, tuple):
        return value if formula == name else formula
    operator, *operands = formula[0], *(given(operand, name, value) for operand in formula[1:])
    if operator == "not":
        return negation(operands[0])
    for known, other in (operands, operands[::-1]):
        if isinstance(known, bool):
            if operator == "xor":
                return negation(other) if known else other
            return known if known == (operator == "or") else other
    return (operator, *operands)


@lru_cache(maxsize=4096)
def smallest_tree(formula: Formula) -> Tree:
    """A tree with the fewest leaves, by Shannon's expansion on each variable in turn.

    >>> smallest_tree(("and", "A", "B"))
    ('A', {'true': ('B', {'true': 'true', 'false': 'false'}), 'false': 'false'})
    """
    if isinstance(formula, bool):
        return str(formula).lower()
    trees: list[Tree] = []
    for name in variables(formula):
        branches = {word: smallest_tree(given(formula, name, value)) for word, value in TRUTH_VALUES.items()}
        trees.append(branches["true"] if branches["true"] == branches["false"] else (name, branches))
    return min(trees, key=lambda tree: len(list(paths(tree))))
