from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field
from sympy import Expr, Poly, Rational, expand, latex
from sympy.abc import u, v, x, z

from exercises.catalogue.deep._threshold import if_positive
from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Expression, Mistake, Number, Solution, Vector
from exercises.values import Exact
from solutions.errors import Refused
from solutions.linear import dot
from solutions.neural import backpropagate

Coefficients = Annotated[list[Exact], Field(min_length=2, max_length=4)]
Power = Annotated[int, Field(ge=0, le=3)]
Terms = Annotated[list[tuple[Exact, Power, Power]], Field(min_length=1, max_length=4)]

# The powers of u and v in the term that joins the product uv.
SECOND_TERMS = [(1, 0), (0, 1), (2, 0), (0, 2)]
ONE_PATH = "This follows one path only. Add the products along every path from x to z."


@exercise("backpropagation", topic="Neural networks")
class Backpropagation:
    """A derivative by the chain rule, summed over all paths of a computation graph."""

    u_coefficients: list[Exact]
    v_coefficients: list[Exact]
    z_terms: list[tuple[Exact, int, int]]
    at: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        u: Coefficients | None = None,
        v: Coefficients | None = None,
        z: Terms | None = None,
        at: Exact | None = None,
        degree: Annotated[int, Field(ge=1, le=3)] = 2,
    ) -> Self:
        """
        u: The coefficients of u as a polynomial in x, from the highest power down.
        v: Those of v, likewise.
        z: The terms of z, each as [coefficient, power of u, power of v].
        at: The value of x.
        degree: That of one drawn polynomial. The other is linear.
        """
        curved = [rng.nonzero(-2, 3), *[0] * (degree - 1), rng.nonzero(-5, 5)]
        straight = [rng.choice([-3, -2, 2, 3, 4]), rng.nonzero(-5, 5)]
        first, second = rng.shuffled([curved, straight])
        terms = [(rng.integer(1, 3), 1, 1), (rng.nonzero(-4, 5), *rng.choice(SECOND_TERMS))]
        drawn = cls(u or first, v or second, z or terms, rng.nonzero(-2, 3) if at is None else at)
        if not (u or v or at is not None):
            sizes = [abs(Poly(p, x).eval(drawn.at)) for p in (first, second)]
            require(0 < min(sizes) <= max(sizes) <= 15, "u or v is zero or large")
        return drawn

    @property
    def _nodes(self) -> dict[Expr, Expr]:
        return {
            u: Poly(self.u_coefficients, x).as_expr(),
            v: Poly(self.v_coefficients, x).as_expr(),
            z: sum((c * u**i * v**j for c, i, j in self.z_terms), Rational(0)),
        }

    @property
    def formulas(self) -> list[str]:
        return [f"{node} = {latex(formula, order='grlex')}" for node, formula in self._nodes.items()]

    def solve(self) -> Solution:
        nodes = self._nodes
        if not all(nodes[node].has(parent) for parent, node in ((x, u), (x, v), (u, z), (v, z))):
            raise Refused("u and v must both depend on x, and z on both of them")
        symbolic, numeric = backpropagate(nodes, {x: x}), backpropagate(nodes, {x: self.at})
        local, values = symbolic.local, numeric.values
        paths = [expand(symbolic.total[node] * local[x, node]) for node in (u, v)]
        slopes = [local[x, node].xreplace(values) for node in (u, v)]
        shares = [numeric.total[node] * slope for node, slope in zip((u, v), slopes, strict=True)]

        def from_own(forward: list[Expr], derivative: Callable[[Rational], Expr]) -> Expr:
            """From the student's formula if that is wrong here, and otherwise from their forward pass."""
            own = {u: forward[0], v: forward[1]}
            backward = dot([local[node, z].xreplace(own) for node in (u, v)], slopes)
            substituted, true = derivative(self.at), numeric.total[x]
            margin = abs(true) / 100 + Rational(1, 1000)
            is_wrong = if_positive(substituted - true - margin) + if_positive(true - substituted - margin)
            return backward + is_wrong * (substituted - backward)

        unchained = "Each partial derivative of z must be multiplied by that node's derivative in x."
        both = {"u": (-3, 3), "v": (-3, 3)}
        parts = [
            Vector("forward", [values[u], values[v], values[z]], entries=["u", "v", "z"]),
            *(
                Expression(
                    f"dz_d{node}",
                    local[node, z],
                    domain=both,
                    mistakes=[Mistake(local[other, z], "This differentiates by the other variable.")],
                )
                for node, other in ((u, v), (v, u))
            ),
            Expression(
                "derivative",
                sum(paths),
                marks=2,
                domain={"x": (-3, 3)},
                mistakes=[
                    *(Mistake(path, ONE_PATH) for path in paths),
                    Mistake(expand(symbolic.total[u] + symbolic.total[v]), unchained),
                ],
            ),
            Number(
                "value",
                numeric.total[x],
                follows=from_own,
                mistakes=[
                    *(Mistake(share, ONE_PATH, sometimes=0 in slopes) for share in shares),
                    Mistake(numeric.total[u] + numeric.total[v], unchained),
                    Mistake(shares[0] * shares[1], "The paths were multiplied together. They add."),
                ],
            ),
        ]
        routes = [
            {
                "node": node,
                "outer": expand(symbolic.total[node]),
                "inner": local[x, node],
                "outer_value": numeric.total[node],
                "inner_value": slope,
            }
            for node, slope in zip((u, v), slopes, strict=True)
        ]
        return Solution(parts, {"routes": routes})
