"""Following the shapes through a line of numpy. The line is parsed, and never run."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from solutions import numpy_rules
from solutions.errors import Refused
from solutions.numpy_rules import Axes, Mismatch

RULES: dict[str, Callable[..., Axes]] = {
    "transpose": numpy_rules.transposed,
    "diag": numpy_rules.diag,
    "matmul": numpy_rules.matmul,
    "broadcast": numpy_rules.broadcast,
}
_KNOWN = "np.zeros(shape), np.ones(shape), np.eye(n), np.diag(a), a.T, @, +, - and *"


@dataclass(frozen=True)
class Step:
    rule: str
    operands: tuple[Axes, ...]
    result: Axes | Literal["error"]


@dataclass(frozen=True)
class Traced:
    result: Axes | Literal["error"]
    steps: list[Step]


def trace(code: str, rules: Mapping[str, Callable[..., Axes]] = RULES) -> Traced:
    """
    >>> trace("np.ones((2, 3)).T @ np.zeros(2)").result, trace("np.ones(2) + np.ones(3)").result
    ((3,), 'error')
    """
    steps: list[Step] = []

    def apply(rule: str, *nodes: ast.expr) -> Axes | Literal["error"]:
        # Both operands are read even if one fails, so that nothing unknown hides behind an error.
        shapes = [shape(node) for node in nodes]
        operands = tuple(each for each in shapes if each != "error")
        if len(operands) < len(shapes):
            return "error"
        try:
            steps.append(Step(rule, operands, rules[rule](*operands)))
        except Mismatch:
            steps.append(Step(rule, operands, "error"))
        return steps[-1].result

    def shape(node: ast.expr) -> Axes | Literal["error"]:
        match node:
            case ast.Attribute(array, "T"):
                return apply("transpose", array)
            case ast.BinOp(left, ast.MatMult(), right):
                return apply("matmul", left, right)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
                return apply("broadcast", left, right)
            case ast.Call(ast.Attribute(ast.Name("np"), name), [argument], []):
                if name == "diag":
                    return apply("diag", argument)
                if name in ("zeros", "ones"):
                    sizes = argument.elts if isinstance(argument, ast.Tuple | ast.List) else [argument]
                    return tuple(map(_size, sizes))
                if name == "eye":
                    return (_size(argument),) * 2
        raise Refused(f"{ast.unparse(node)} is not understood: an expression is made of {_KNOWN}")

    return Traced(shape(_parsed(code)), steps)


def tidied(code: str) -> str:
    """With the usual spacing, and no comment."""
    return ast.unparse(_parsed(code))


def _parsed(code: str) -> ast.expr:
    try:
        return ast.parse(code.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise Refused(f"{code!r} is not a Python expression") from None


def _size(node: ast.expr) -> int:
    if isinstance(node, ast.Constant) and type(node.value) is int and 1 <= node.value <= 10_000:
        return node.value
    raise Refused(f"{ast.unparse(node)} is not a size from 1 to 10000")
