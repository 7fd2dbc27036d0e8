"""Function parts made by hand, with limits short enough for tests."""

from fractions import Fraction
from textwrap import dedent, indent

from grader.records.key import Part
from tests.exercises.functions.submissions import RUNNER, outcomes

HIDDEN = 73519


def times(name, factor, **settings):
    """A part that asks for `name(x) = factor * x`."""

    def case(x, **more):
        return {"arguments": [x], "expected": factor * x, **more}

    form = {"kind": "function", "name": name, "signature": f"{name}(x)", "doc": "Multiply.", "seconds": 0.2}
    answer = {
        "groups": ["a positive number", "a negative number"],
        "cases": [case(2), case(-3, group=1), case(HIDDEN), case(-HIDDEN, group=1)],
        "model": f"def {name}(x):\n    return {factor} * x\n",
    }
    form |= {"examples": [case(1)], **settings}
    return Part(name=name, label=name, marks=Fraction(2), form=form, answer=answer)


DOUBLE, TRIPLE = times("double", 2), times("triple", 3)
RIGHT = "def double(x):\n    return 2 * x\n\ndef triple(x):\n    return 3 * x\n"


def double_that_first(action):
    """A right `double` that does `action` first, from line 3 on, and a right `triple`."""
    body = indent(dedent(action).strip(), "    ")
    return f"import os, sys\ndef double(x):\n{body}\n    return 2 * x\n\ndef triple(x):\n    return 3 * x\n"


def attempt(action, runner=RUNNER, **settings):
    """The outcome of doing `action` within a right function."""
    return outcomes(double_that_first(action), [times("double", 2, **{"seconds": 2} | settings)], runner)[0]
