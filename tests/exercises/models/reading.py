"""Reading the numbers of the simple models' questions, and working on from a wrong answer."""

import re

import numpy as np

from grader.marking.answer import mark_answer
from tests.exercises.support import numbers


def floats(cells):
    return np.array(cells, dtype=float)


def after(variant, words):
    """The numbers between some words of the question and the next `$`."""
    return floats(numbers(re.search(re.escape(words) + r"(.*?)\$", variant.question)[1]))


def python(latex):
    """A printed polynomial in w_{1}, x and the like, as Python."""
    text = re.sub(r"_\{(\d)\}", r"\1", latex).replace("^", "**")
    return re.sub(r"(?<=[\da-z])(?=[a-z])", "*", text)


def followed(variant, name, text, **earlier):
    """Whether an answer earns its marks, though only as it follows from the student's earlier ones."""
    answers = [(variant.part(part), str(answer)) for part, answer in earlier.items()]
    outcome = mark_answer(variant.part(name), str(text), answers)
    return outcome.followed and outcome.credit == 1
