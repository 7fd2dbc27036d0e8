"""Looking at an exercise as a student does: through what is printed."""

import re
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

import workings
from grader.marking.answer import mark_answer
from grader.notation import evaluate


@dataclass
class Seen:
    shown: workings.Shown

    @property
    def question(self):
        return self.shown.question

    @property
    def tables(self):
        """Each table of the question as rows of cells, the header first, without `$` signs."""
        blocks = [block.splitlines() for block in self.question.split("\n\n") if block.startswith("| ")]
        return [[_cells(line) for line in (block[0], *block[2:])] for block in blocks]

    @property
    def edges(self):
        """The arrows of the question's graph, read from the drawing's description."""
        return re.findall(r"([\w′]+) to ([\w′]+)", re.search(r"Arrows: (.*?)\]\(", self.question)[1])

    def part(self, name):
        return next(part for part in self.shown.parts if part.name == name)

    def exact(self, name):
        """A part's stored answer, with numbers as Fractions."""
        part = self.part(name)
        return _each(evaluate, part.answer) if part.form["kind"] in NUMERIC else part.answer

    def value(self, name):
        return _each(float, self.exact(name))

    def mark(self, name, text, **earlier):
        """`earlier` holds what was typed for other parts."""
        return mark_answer(self.part(name), str(text), [(self.part(n), str(t)) for n, t in earlier.items()])


NUMERIC = ("number", "integer", "vector", "matrix")


def _cells(line):
    return [cell.strip().strip("$") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]


def _each(function, nested):
    return [_each(function, entry) for entry in nested] if isinstance(nested, list) else function(nested)


def seen(name, seed=1, **options):
    return Seen(workings.show(name, seed=seed, options=options))


def variants(name, seeds, **options):
    return (seen(name, seed, **options) for seed in range(seeds))


def numbers(text):
    return [Fraction(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def figures(value, count):
    """A float rounded as a student would round it."""
    return float(f"{value:.{count}g}")


rounded = np.vectorize(figures)
"""The same for every entry of an array."""
