from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field
from sympy import Add, Expr

from exercises.catalogue.models._distances import (
    WRONG_METRIC,
    Metric,
    Point,
    Points,
    Search,
    draw_points,
    draw_query,
    margins,
)
from exercises.catalogue.models._following import sign
from exercises.catalogue.models._sizes import agreed, length, width
from exercises.draw import Draw, Redraw
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Mistake, Solution, SolvedPart, following
from exercises.values import Label
from solutions.errors import Refused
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
    points: list[Point]
    labels: list[str]
    query: Point
    k: int
    metrics: list[Metric]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        points: Points | None = None,
        labels: Annotated[list[Label], Field(min_length=2, max_length=12)] | None = None,
        query: Point | None = None,
        k: Annotated[int, Field(ge=1, le=9)] = 3,
        metric: Literal["euclidean", "manhattan", "both"] = "both",
        examples: Annotated[int, Field(ge=4, le=12)] = 6,
    ) -> Self:
        """
        points: The features of each training example.
        labels: The class of each.
        query: The point to classify.
        k: How many neighbours vote. Where it is above 1, the single nearest is asked for too.
        metric: The distance to ask about.
        examples: The number of training examples, where they are drawn.
        """
        count = agreed("examples", examples, points=length(points), labels=length(labels))
        agreed("features", 2, points=width(points, "points"), query=length(query))
        if k > count:
            raise Refused(f"k is {k}, but there are only {count} examples")
        if labels and len(set(labels)) == 1:
            raise Refused("the labels need at least two classes")
        if not labels and k == count and k % 2 == 0:
            raise Refused(f"with k = {k} every example votes, and drawn classes would tie; use a smaller k")
        metrics: list[Metric] = ["euclidean", "manhattan"] if metric == "both" else [metric]
        story = rng.choice(CLASSES)
        # Left to chance, the metrics mostly agree, and one's answers could be copied for the other.
        contrast = metric == "both" and rng.chance(75)
        clear: Self | None = None
        for _ in range(1 if points and labels and query else _TRIES):
            at = query or draw_query(rng, points)
            givens = cls(
                "plain" if points or labels or query else story,
                points or draw_points(rng, count, at),
                labels or rng.shuffled((rng.shuffled(CLASSES[story]) * count)[:count]),
                at,
                k,
                metrics,
            )
            if not (tie := givens._tie()):
                clear, search = givens, givens._search(metrics[0])
                if not contrast or set(search.nearest) != set(search.other.nearest):
                    break
        if clear is None:
            raise Redraw(tie)
        return clear

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels))

    @property
    def series(self) -> dict[str, list[tuple[Any, ...]]]:
        """The points of each class, each with its row number."""
        rows = list(enumerate(zip(self.points, self.labels, strict=True), 1))
        return {name: [(*x, number) for number, (x, label) in rows if label == name] for name in self.classes}

    def _search(self, metric: Metric, k: int | None = None) -> Search:
        return Search(self.points, self.query, k or self.k, metric)

    def _winners(self, search: Search) -> list[str]:
        return commonest([self.labels[i] for i in search.nearest])

    def _tie(self) -> str:
        for search in (self._search(self.metrics[0], k=1), *map(self._search, self.metrics)):
            if not search.is_clear or len(self._winners(search)) > 1:
                tied = "vote" if search.is_clear else "last place among the neighbours"
                return f"the {tied} is tied for k = {search.k} and metric {search.metric}"
        return ""

    def _votes(self, chosen: Sequence[Expr]) -> list[Expr]:
        """For follow-through: the votes of each class, given 1 for each neighbour and 0 for the rest."""
        return [
            Add(*(vote for vote, label in zip(chosen, self.labels, strict=True) if label == name))
            for name in self.classes
        ]

    def _vote_part(self, name: str, search: Search) -> Choice:
        slips = [Mistake(self._winners(search.other)[0], WRONG_METRIC)] if search.other.is_clear else []
        if search.k > 1:
            slips.insert(
                0, Mistake(self.labels[search.nearest[0]], "All k neighbours vote, not just the nearest.")
            )
        if search.k == self.k:
            follows = following([f"{search.metric}_neighbours"], self._votes)
        else:
            follows = following(
                [f"{search.metric}_distances"],
                lambda distances: self._votes([(1 + sign(m)) / 2 for m in margins(distances, search.k)]),
            )
        return Choice(name, self._winners(search)[0], options=self.classes, follows=follows, mistakes=slips)

    def solve(self) -> Solution:
        parts: list[SolvedPart] = []
        searches = [self._search(metric) for metric in self.metrics]
        for search in searches:
            metric = search.metric
            parts.append(search.distances_part(f"{metric}_distances"))
            if self.k > 1 and metric == self.metrics[0]:
                parts.append(self._vote_part("nearest_class", self._search(metric, k=1)))
            parts.append(search.neighbours_part(f"{metric}_neighbours", after=f"{metric}_distances"))
            parts.append(self._vote_part(f"{metric}_vote", search))
        tallies = [Counter(self.labels[i] for i in search.nearest).most_common() for search in searches]
        return Solution(parts, working={"searches": list(zip(searches, tallies, strict=True))})
