"""Marking a piece of source code against a code exercise, as a student's file."""

import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent

from exercises.registry import Registry
from grader.marking.functions import mark_functions
from grader.sandbox.inside.values import as_python, decode
from grader.sandbox.matching import one_right_value
from grader.sandbox.runner import Runner
from workings.authoring.showing import seeded_variant

DATA = Registry()["code-logistic-classifier"].source.parent
RUNNER = Runner()
"""Confined, and shared by all tests because starting it is the slow part."""


@cache
def part(name, seed=1):
    return seeded_variant(Registry()[name], seed, {}).parts[0].but(label="1")


def outcomes(source, parts, runner=RUNNER, file_name="functions.py"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, file_name)
        path.write_bytes(source if isinstance(source, bytes) else dedent(source).encode())
        return mark_functions(path, parts, runner, find_data=lambda file: DATA / file.name)


def marks(name, source, seed=1):
    """The outcome for `source`, which may use `np` and `math`."""
    return outcomes(f"import math, numpy as np\n{dedent(source)}", [part(name, seed)])[0]


def cases(name, seeds):
    """The arguments of every hidden case, and what is expected as the key stores it."""
    for seed in range(seeds):
        for case in part(name, seed).answer["cases"]:
            yield decode(case["arguments"]), case["expected"]


def constants(name, seed=1):
    """For each result that some hidden case has, a function that always returns it."""
    stored = part(name, seed)
    values = {as_python(one_right_value(case["expected"])) for case in stored.answer["cases"]}
    return [f"def {stored.form['name']}(*arguments): return {value}" for value in sorted(values)]
