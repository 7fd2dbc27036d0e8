from collections import Counter
from typing import Literal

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
from exercises.kit import Choice, Draw, Exact, Label, Mistake, Steps, exercise, following, given, pinned, size
from solutions.linear import dot
from solutions.neighbours import commonest

CLASSES = {
    "fruit": ["apple", "pear"],
    "cells": ["benign", "malignant"],
    "machines": ["faulty", "sound"],
    "songs": ["folk", "jazz"],
    "customers": ["leaves", "stays"],
}
_TRIES = 60


@exercise("knn-classification", topic="Nearest neighbours", title="Classifying by nearest neighbours")
class KnnClassification:
    """Euclidean and Manhattan distances to a query, its k nearest neighbours and their vote."""

    story: str
    metrics: list[Metric]
    points: list[Point] = given("The features of each training example.", shape="examples, features")
    labels: list[Label] = given("The class of each.", shape="examples")
    query: Point = given("The point to classify.", shape="features")
    k: int = given(
        "How many neighbours vote. Where it is above 1, the single nearest is asked for too.", 3, ge=1, le=9
    )
    metric: Literal["euclidean", "manhattan", "both"] = kit.option("The distance to ask about.", "both")
    examples: int = size("The number of training examples, where they are drawn.", 6, (4, 12), pinned=(2, 12))
    features: int = size("", 2, (1, 5))

    def draw(self, rng: Draw) -> None:
        story, n, k = kit.draw_story(rng, CLASSES), self.examples, self.k
        if k > n:
            raise kit.Refused(f"k is {k}, but there are only {n} examples")
        if not pinned("labels") and k == n and k % 2 == 0:
            raise kit.Refused(
                f"with k = {k} every example votes, and drawn classes would tie; use a smaller k"
            )
        self.story = "plain" if pinned() else story
        self.metrics = list(OTHER) if self.metric == "both" else [self.metric]
        self.labels = rng.shuffled((rng.shuffled(CLASSES[story]) * n)[:n])
        kit.require(len(self.classes) > 1, "the labels need at least two classes")
        # Left to chance, the metrics mostly agree, and one's answers could be copied for the other.
        for _ in range(1 if pinned("points") or self.features == 1 or k == n else _TRIES):
            self.query = draw_query(rng, self.points if pinned("points") else None)
            self.points = draw_points(rng, n, self.query)
            if differ := self.metric != "both" or self._metrics_differ():
                break
        kit.prefer(differ, "the two distances give the same neighbours")
        for search in (self._search(self.metrics[0], 1), *(self._search(each, k) for each in self.metrics)):
            tied = f"is tied for k = {search.k} and metric {search.metric}"
            kit.require(search.is_clear, f"the last place among the neighbours {tied}")
            kit.require(len(commonest(self._ballots(search))) == 1, f"the vote {tied}")

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels))

    @property
    def series(self) -> dict[str, list[tuple[Exact, ...]]]:
        """The points of each class, each with its row number."""
        rows = list(enumerate(zip(self.points, self.labels, strict=True), 1))
        return {name: [(*x, number) for number, (x, label) in rows if label == name] for name in self.classes}

    def _search(self, metric: Metric, k: int) -> Search:
        return Search(self.points, self.query, k, metric)

    def _metrics_differ(self) -> bool:
        one, other = (self._search(metric, self.k) for metric in OTHER)
        return set(one.nearest) != set(other.nearest) and one.is_clear and other.is_clear

    def _ballots(self, search: Search) -> list[str]:
        return [self.labels[i] for i in search.nearest]

    def solve(self) -> Steps:
        def votes(neighbours: list[Exact]) -> list[Exact]:
            return [dot(neighbours, [int(label == name) for label in self.labels]) for name in self.classes]

        searches = [self._search(metric, self.k) for metric in self.metrics]
        yield {"searches": [(search, Counter(self._ballots(search)).most_common()) for search in searches]}
        for search in searches:
            distances, neighbours = f"{search.metric}_distances", f"{search.metric}_neighbours"
            yield from search.ask_distances(distances)
            if self.k > 1 and search is searches[0]:
                closest = following([distances], lambda each: kit.smallest(each, self.labels))
                why = "With k = 1, only the row at the least distance counts."
                yield Choice("nearest_class", closest, options=self.classes, why=why)
            yield from search.ask_neighbours(neighbours, after=distances, exam=search.metric == "euclidean")

            why = "Each of the k nearest rows has one vote, for its own class."
            yield Choice(
                f"{search.metric}_vote", following([neighbours], votes), options=self.classes, why=why
            )
            yield Mistake(self._ballots(search)[0], "All k neighbours vote, not just the nearest.")
            if search.other.is_clear:
                yield Mistake(commonest(self._ballots(search.other))[0], f"{WRONG_METRIC} {why}")
