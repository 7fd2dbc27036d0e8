import math
import random

import pytest

from grader.analysis.departures import find_departures
from grader.analysis.traces import Trace, Wrong

PART = ("entropy", "h")


def departures(depart, students=10, size=1):
    """Of 30 students, some depart from their own key in one way, and 10 more are wrong at random."""
    rng = random.Random(1)
    traces = []
    for student in range(students + 10):
        right = tuple(rng.uniform(0.1, 0.9) for _ in range(size))
        given = depart(right) if student < students else [rng.uniform(-3, 3) for _ in right]
        typed = tuple(float(f"{number:.4g}") for number in given)
        traces.append(
            Trace(str(student), (), (Wrong(PART, "1", f"{typed[0]:g}", typed, right, False, "", False),))
        )
    return find_departures(traces, {PART: 30})


@pytest.mark.parametrize(
    ("depart", "size", "description"),
    [
        (lambda key: [2 * x for x in key], 2, "the key times 2"),
        (lambda key: [-x for x in key], 1, "the key with its sign changed"),
        (lambda key: [x * math.log(2) for x in key], 1, "the key times 0.693, as natural logs"),
        (lambda key: [x - 1 for x in key], 2, "the key minus 1"),
        (lambda key: [1 - x for x in key], 1, "1 minus the key"),
        (lambda key: [x * x for x in key], 1, "the key squared"),
        (lambda key: key[::-1], 3, "the key in reverse order"),
        (lambda key: [key[0], key[2], key[1], key[3]], 4, "the key's numbers in another order"),
        (lambda key: [0], 1, "“0”"),
    ],
)
def test_a_shared_departure_is_found_though_every_student_has_other_numbers(depart, size, description):
    (found,) = departures(depart, size=size)
    assert found.description.startswith(description)
    assert (found.students, found.out_of) == (10, 30)


def test_scattered_errors_and_a_few_alike_are_no_departure():
    assert departures(lambda key: [2 * x for x in key], students=4) == []
