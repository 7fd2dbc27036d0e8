"""Follow-through is paid for work, and a slip is named only where it is the likely cause."""

from fractions import Fraction

import pytest

from grader.marking.answer import mark_answer
from grader.records.key import Follow, Part, StoredMistake


def part(name, kind, answer, rules=2, form=None, **rest):
    form = {"kind": kind, "rules": rules, **(form or {})}
    return Part(name=name, label=name, prompt="", marks=Fraction(1), form=form, answer=answer, **rest)


@pytest.mark.parametrize(("score", "rules", "credit"), [("1.5", 2, 1), ("7", 2, 0), ("1.5", 1, 0)])
def test_a_zero_is_followed_through_from_a_mistake_that_earns_marks(score, rules, credit):
    doubled = StoredMistake(answer="3/2", message="Doubled.", credit=Fraction(1, 2))
    first = part("a", "number", "3/4", rules, mistakes=(doubled,))
    hinge = part("b", "number", "1/4", rules, follow=Follow(inputs={"s": ("a", 0)}, formula="relu(1 - s)"))
    assert mark_answer(hinge, "0", [(first, score)]).credit == credit


@pytest.mark.parametrize(
    ("before", "after", "rules", "is_followed"),
    [("A, D", "A, D", 2, False), ("A, D", "A, D", 1, True), ("A, D, G", "A, D", 2, True)],
)
def test_a_set_that_is_only_copied_is_not_followed_through(before, after, rules, is_followed):
    form = {"universe": list("ABDG")}
    follow = Follow(inputs={n.lower(): ("a", n) for n in "ABD"}, formula=["2*a-1", "2*b-1", "2*d-1", "-1"])
    first = part("a", "set", list("ABDG"), rules, form)
    second = part("b", "set", list("ABD"), rules, form, follow=follow)
    assert mark_answer(second, after, [(first, before)]).followed == is_followed


@pytest.mark.parametrize(
    ("right", "typed", "is_named"),
    [("0.792", "0.892", False), ("0.95", "0.975", False), ("0.3", "0.548", True)],
)
def test_a_root_is_not_suspected_of_an_answer_that_is_simply_close(right, typed, is_named):
    assert ("square root" in mark_answer(part("a", "number", right), typed).message) == is_named
