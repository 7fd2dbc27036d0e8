from collections.abc import Callable
from typing import Annotated

from pydantic import Field
from sympy import Expr, Poly, Rational, expand, latex
from sympy.abc import u, v, x, z

from exercises import kit
from exercises.kit import Draw, Exact, Expression, Mistake, Number, Steps, Vector, exercise, given
from solutions.neural import backpropagate

Formula = Callable[..., Expr]
Power = Annotated[int, Field(ge=0, le=3)]
SECOND_TERMS = [(1, 0), (0, 1), (2, 0), (0, 2)]
"""The powers of u and v in the term that joins the product uv."""
ONE_PATH = "This follows one path only. Add the products along every path from x to z."
UNCHAINED = "Each partial derivative of z must be multiplied by that node's derivative in x."


@exercise("backpropagation", topic="Neural networks")
class Backpropagation:
    """A derivative by the chain rule, summed over all paths of a computation graph."""

    u_coefficients: list[Exact] = given(
        "The coefficients of u as a polynomial in x, from the highest power down.",
        called="u",
        min_length=2,
        max_length=4,
    )
    v_coefficients: list[Exact] = given("Those of v, likewise.", called="v", min_length=2, max_length=4)
    z_terms: list[tuple[Exact, Power, Power]] = given(
        "The terms of z, each as [coefficient, power of u, power of v].",
        called="z",
        min_length=1,
        max_length=4,
    )
    at: Exact = given("The value of x.")
    degree: int = kit.option("That of one drawn polynomial. The other is linear.", 2, ge=1, le=3)

    def draw(self, rng: Draw) -> None:
        curved = [rng.nonzero(-2, 3), *[0] * (self.degree - 1), rng.nonzero(-5, 5)]
        straight = [rng.choice([-3, -2, 2, 3, 4]), rng.nonzero(-5, 5)]
        self.u_coefficients, self.v_coefficients = rng.shuffled([curved, straight])
        self.z_terms = [(rng.integer(1, 3), 1, 1), (rng.nonzero(-4, 5), *rng.choice(SECOND_TERMS))]
        self.at = rng.nonzero(-2, 3)
        sizes = [abs(self._nodes[node].subs(x, self.at)) for node in (u, v)]
        kit.prefer(0 < min(sizes) <= max(sizes) <= 15, "u or v is zero or large")

    @property
    def _nodes(self) -> dict[Expr, Expr]:
        joined = sum((c * u**i * v**j for c, i, j in self.z_terms), Rational(0))
        return {
            u: Poly(self.u_coefficients, x).as_expr(),
            v: Poly(self.v_coefficients, x).as_expr(),
            z: joined,
        }

    @property
    def formulas(self) -> list[str]:
        return [f"{node} = {latex(formula, order='grlex')}" for node, formula in self._nodes.items()]

    def solve(self) -> Steps:
        nodes, at, both = self._nodes, self.at, {"u": (-3, 3), "v": (-3, 3)}
        if not all(nodes[node].has(parent) for parent, node in ((x, u), (x, v), (u, z), (v, z))):
            raise kit.Refused("u and v must both depend on x, and z on both of them")
        symbolic, numeric = backpropagate(nodes, {x: x}), backpropagate(nodes, {x: at})
        du, dv, inner = symbolic.local[x, u], symbolic.local[x, v], (nodes[u], nodes[v])
        slopes = [du.subs(x, at), dv.subs(x, at)]
        yield Vector("forward", [numeric.values[node] for node in (u, v, z)], entries=["u", "v", "z"])

        for node, other in ((u, v), (v, u)):
            yield Expression(f"dz_d{node}", symbolic.local[node, z], domain=both, alone=True)
            yield Mistake(symbolic.local[other, z], "This differentiates by the other variable.")

        yield Expression(
            "derivative",
            lambda dz_du, dz_dv: expand(dz_du(*inner) * du) + expand(dz_dv(*inner) * dv),
            marks=2,
            domain={"x": (-3, 3)},
        )
        yield Mistake(lambda dz_du: expand(dz_du(*inner) * du), ONE_PATH, credit="1/4")
        yield Mistake(lambda dz_dv: expand(dz_dv(*inner) * dv), ONE_PATH, credit="1/4")
        yield Mistake(lambda dz_du, dz_dv: expand(dz_du(*inner) + dz_dv(*inner)), UNCHAINED)

        def backward(forward: list[Expr], dz_du: Formula, dz_dv: Formula) -> Expr:
            return dz_du(*forward[:2]) * slopes[0] + dz_dv(*forward[:2]) * slopes[1]

        yield Number("value", lambda derivative: derivative(at), also=[backward])
        shares = [numeric.total[node] * slope for node, slope in zip((u, v), slopes, strict=True)]
        yield from (Mistake(share, ONE_PATH, sometimes=0 in slopes) for share in shares)
        yield Mistake(numeric.total[u] + numeric.total[v], UNCHAINED)
        yield Mistake(shares[0] * shares[1], "The paths were multiplied together. They add.")
        yield {"symbolic": symbolic, "numeric": numeric, "routes": [(u, du, slopes[0]), (v, dv, slopes[1])]}
