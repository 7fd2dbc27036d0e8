from math import isqrt

from exercises import kit
from exercises.kit import Draw, Exact, Matrix, Mistake, Number, Refused, Steps, Vector, exercise, given, size
from solutions import components
from solutions.components import centred, second_moments, unit
from solutions.gaussian import mean
from solutions.linear import dot

Pair = tuple[Exact, Exact]
SMALLEST = "This belongs to the smaller eigenvalue. The first component has the most variance."


def scattered(rng: Draw, count: int) -> list[tuple[int, int]]:
    """Points with a whole mean and rational eigenvalues, along a direction that is no axis or diagonal."""
    while True:
        xs, ys = ([n - 4 for n in rng.counts(count, 4 * count, least=0)] for _ in range(2))
        a, b, d = (sum(map(int.__mul__, *pair)) for pair in ((xs, xs), (xs, ys), (ys, ys)))
        square = (a - d) ** 2 + 4 * b**2
        if b and a != d and a * d > b**2 and isqrt(square) ** 2 == square and max(xs + ys) <= 6:
            across, up = rng.integers(2, 5, 8)
            return [(x + across, y + up) for x, y in zip(xs, ys, strict=True)]


@exercise("pca", topic="Unsupervised learning", title="Principal component analysis")
class Pca:
    """From points or their covariance: the eigenvalues, the first component, its share and a projection."""

    points: list[Pair] | None = given("The data, with two features each.", None, shape="examples")
    covariance: tuple[Pair, Pair] | None = given("A 2 × 2 covariance matrix, in place of points.", None)
    query: Pair = given("The point to project.")
    noise: int
    examples: int = size("The number of points, where they are drawn.", 5, (4, 6), pinned=(2, 10))

    def draw(self, rng: Draw) -> None:
        if self.covariance and self.points:
            raise Refused("give either points or covariance, not both")
        if not (self.covariance or self.points):
            self.points = scattered(rng, self.examples)
        self.query, self.noise = (rng.integer(1, 11), rng.integer(1, 11)), rng.integer(1, 6)
        (a, b), (c, d) = self._matrix()
        if b != c or min(a, d, a * d - b * c) < 0:
            raise Refused("a covariance matrix is symmetric, and has no negative eigenvalue")
        if a == d and not b:
            raise Refused("the eigenvalues are equal, so no one direction is the first component")
        first, second = components.eigenvalues(self._matrix())
        kit.prefer(self.covariance or first > 2 * second, "no direction stands out")
        kit.prefer(self.query not in (self.points or []), "the new point is one of the data")
        along = components.eigenvector(self._matrix(), first, 1 if a >= d else 0)
        kit.prefer(dot(along, self._offset()), "the new point projects to 0")

    def _offset(self) -> list[Exact]:
        columns = zip(*self.points or [(0, 0)], strict=True)
        return [x - mean(column) for x, column in zip(self.query, columns, strict=True)]

    def _matrix(self) -> list[list[Exact]]:
        points = self.points or []
        return list(map(list, self.covariance or second_moments(centred(points), len(points) - 1)))

    def solve(self) -> Steps:
        s, offset, points = self._matrix(), self._offset(), self.points or []
        n, row = len(points), 1 if s[0][0] >= s[1][1] else 0
        if self.points:
            yield Matrix("covariance", s, marks=2, rows="x{n}", columns="x{n}")
            yield Mistake(second_moments(points, n - 1), "The points are not centred. Subtract their mean.")
            yield Mistake(second_moments(centred(points), n), "Divide by n − 1, not by n.", credit="1/2")
            yield Mistake(second_moments(centred(points), 1), "Divide these sums by n − 1.", credit="1/2")

        sources = ["covariance"] if self.points else []
        roots = kit.following(sources, lambda own=s: components.eigenvalues(own))
        yield Vector("eigenvalues", roots, entries="λ{n}", within=(0, None))
        yield Mistake(lambda eigenvalues: eigenvalues[::-1], "Give the larger first.", credit="1/2")
        yield Mistake([s[1 - row][1 - row], s[row][row]], "These are the variances along the axes.")

        def direction(eigenvalues: list[Exact], own: list[list[Exact]] = s) -> list[Exact]:
            return components.eigenvector(own, eigenvalues[0], row)

        along = direction(components.eigenvalues(s))
        yield {"s": s, "offset": offset, "along": along, "row": row}
        forwards = kit.following(["eigenvalues", *sources], lambda *own: unit(direction(*own)))
        backwards = kit.following(["eigenvalues", *sources], lambda *own: unit([-x for x in direction(*own)]))
        either = [backwards, [-x for x in unit(along)]]
        yield Vector(
            "component",
            forwards,
            also=either,
            either_sign=True,
            marks=2,
            entries="x{n}",
            within=(-1, 1),
            exam=True,
        )
        for sign in (1, -1):
            x, y = (sign * entry for entry in unit(along))
            yield Mistake([-y, x], SMALLEST)
            if (x / (y or x)).is_Rational:
                whole = [entry * (x / (y or x)).q / abs(y or x) for entry in (x, y)]
                yield Mistake(whole, "The direction is right. Scale it to length 1.", credit="1/2")

        yield kit.Probability("share", lambda eigenvalues: eigenvalues[0] / sum(eigenvalues))
        yield Mistake(lambda share: 1 - share, SMALLEST)

        either = [-dot(unit(along), offset), lambda component: -dot(component, offset)]
        yield Number(
            "projection",
            lambda component: dot(component, offset),
            also=either,
            either_sign=True,
            cancels=True,
        )
        for sign in (1, -1) if self.points else ():
            yield Mistake(sign * dot(unit(along), self.query), "The point is not centred. Subtract the mean.")

        def noisy(eigenvalues: list[Exact], times: int = 2) -> Exact:
            return (eigenvalues[0] + self.noise) / (sum(eigenvalues) + times * self.noise)

        yield kit.Probability(
            "noisy", noisy, why="What does the noise add to the variance in each direction?"
        )
        yield Mistake(lambda share: share, "The components stay as they are, but their variances do not.")
        yield Mistake(lambda eigenvalues: noisy(eigenvalues, 1), "The noise adds to both eigenvalues.")
