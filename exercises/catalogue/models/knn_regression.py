from exercises import kit
from exercises.catalogue.models._distances import (
    OTHER,
    WRONG_METRIC,
    Metric,
    Point,
    Search,
    draw_points,
    draw_query,
)
from exercises.kit import Draw, Exact, Mistake, Number, Steps, exercise, given, pinned, size
from solutions.linear import dot
from solutions.neighbours import mean

UNITS = {"flats": "pounds", "crops": "kg", "deliveries": "minutes", "batteries": "hours"}


@exercise("knn-regression", topic="Nearest neighbours", title="Regression by nearest neighbours")
class KnnRegression:
    """The k nearest neighbours of a query and the mean of their targets."""

    story: str
    points: list[Point] = given("The features of each training example.", shape="examples, features")
    targets: list[Exact] = given("The target value of each.", shape="examples")
    query: Point = given("The point to predict for.", shape="features")
    k: int = given("How many neighbours are averaged.", 3, ge=1, le=9)
    metric: Metric = given("The distance. It is drawn, or Euclidean where the points are pinned.")
    examples: int = size("The number of training examples, where they are drawn.", 6, (4, 12), pinned=(2, 12))
    features: int = size("", 2, (1, 5))

    def draw(self, rng: Draw) -> None:
        self.story = "plain" if pinned("points", "targets", "query") else kit.draw_story(rng, UNITS)
        self.query = draw_query(rng, self.points if pinned("points") else None)
        self.points = draw_points(rng, self.examples, self.query)
        self.targets = rng.sample(range(10, 71), self.examples)
        self.metric = "euclidean" if pinned("points") else rng.choice(OTHER)
        search = Search(self.points, self.query, self.k, self.metric)
        kit.require(search.is_clear, f"the last place among the neighbours is tied for k = {self.k}")

    def solve(self) -> Steps:
        k, y, search = self.k, self.targets, Search(self.points, self.query, self.k, self.metric)
        yield {"search": search, "chosen": [y[i] for i in search.nearest]}
        yield from search.ask_distances("distances")
        yield from search.ask_neighbours("neighbours", after="distances")

        yield Number(
            "prediction", lambda neighbours: dot(neighbours, y) / k, exam=True, unit=UNITS.get(self.story)
        )
        if k < len(y):
            yield Mistake(mean(y), "This is the mean of all the rows. Only the k nearest count.")
        if k > 1:
            yield Mistake(lambda prediction: k * prediction, "This is the sum, not the mean.", credit="1/2")
            yield Mistake(y[search.nearest[0]], "This is the nearest row's target alone. Average over all k.")
        averaged = "This averages the neighbours' distances. Average their targets."
        yield Mistake(lambda neighbours, distances: dot(neighbours, distances) / k, averaged, sometimes=True)
        yield Mistake(mean([y[i] for i in search.other.nearest]), WRONG_METRIC, sometimes=True)
