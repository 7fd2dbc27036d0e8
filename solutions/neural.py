"""Passes through a network: values forwards and derivatives backwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sympy import Expr, Max, Rational, Symbol, sqrt, tanh

from solutions.linear import dot
from solutions.logistic import sigmoid


def relu(z: Expr) -> Expr:
    return Max(0, z, evaluate=False) if z.free_symbols else max(Rational(0), z)


ACTIVATIONS: dict[str, Callable[[Expr], Expr]] = {"relu": relu, "sigmoid": sigmoid, "tanh": tanh}


def affine(
    weights: Sequence[Sequence[Rational]], biases: Sequence[Rational], x: Sequence[Expr]
) -> list[Expr]:
    """Wx + b, with a row of W for each unit.

    >>> [relu(z) for z in affine([[1, 1], [1, 1]], [0, -1], [0, 1])]
    [1, 0]
    """
    return [dot(row, x) + bias for row, bias in zip(weights, biases, strict=True)]


@dataclass(frozen=True)
class Passes:
    values: dict[Symbol, Expr]
    local: dict[tuple[Symbol, Symbol], Expr]
    """∂node/∂parent for each edge (parent, node), as a formula in the node's parents."""
    total: dict[Symbol, Expr]
    """The derivative of the last node with respect to each node, over all paths."""


def backpropagate(nodes: Mapping[Symbol, Expr], inputs: Mapping[Symbol, Expr]) -> Passes:
    """Each node is a formula in the inputs and earlier nodes. An input's value may be its own symbol.

    >>> from sympy.abc import u, v, x, z
    >>> backpropagate({u: x**2, v: 3 * x, z: u * v}, {x: 2}).total[x]
    36
    """
    values = dict(inputs)
    local: dict[tuple[Symbol, Symbol], Expr] = {}
    for node, formula in nodes.items():
        local |= {(parent, node): formula.diff(parent) for parent in values if formula.has(parent)}
        values[node] = formula.xreplace(values)
    total = dict.fromkeys(values, Rational(0)) | {list(nodes)[-1]: Rational(1)}
    for (parent, node), derivative in reversed(local.items()):
        total[parent] += total[node] * derivative.xreplace(values)
    return Passes(values, local, total)


def normalised(x: Expr, mean: Expr, variance: Expr, scale: Expr, shift: Expr) -> Expr:
    """Batch normalisation's γ (x − μ) / σ + β, with its ε left out.

    >>> normalised(7, 1, 4, 2, -1)
    5
    """
    return scale * (x - mean) / sqrt(variance) + shift
