"""A function that agrees with no known bug is still told what is wrong, and one slip keeps some marks."""

import pytest

from tests.exercises.functions.submissions import marks, outcomes, part

MANHATTAN = """
def knn_classify(points, labels, query, k):
    return np.bincount(labels[abs(points - query).sum(axis=1).argsort()[:k]]).argmax()
"""
SQUARE_ONLY = """
def max_pool(image, size, stride):
    starts = range(0, len(image) - size + 1, stride)
    return [[image[r : r + size, c : c + size].max() for c in starts] for r in starts]
"""


def changed(name, change):
    """The outcome of the model, with `change` made to its result `r`."""
    stored = part(name)
    function = stored.form["name"]
    model = stored.answer["model"].replace(f"def {function}(", "def model(")
    return marks(name, f"{model}\ndef {function}(*case):\n    r = model(*case)\n    return {change}")


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("code-lp-norm", "-r", "but for its sign"),
        ("code-lp-norm", "3 * r", "the same factor"),
        ("code-lp-norm", "[r]", "not in the shape"),
        ("code-lp-norm", "r + 1", "out by one"),
        ("code-entropy", "round(r, 2)", "unrounded"),
        ("code-conv2d", "r.T", "transposed"),
        ("code-conv2d", "r.ravel()", "not in the shape"),
    ],
)
def test_one_slip_is_named_and_earns_half(name, change, said):
    outcome = changed(name, change)
    assert (outcome.verdict, outcome.credit, said in outcome.message) == ("partial", 0.5, True)


@pytest.mark.parametrize(
    ("name", "change"),
    [("code-lp-norm", "r**2 + 3"), ("code-lp-norm", "0 * r"), ("code-d-separated", "not r")],
)
def test_what_is_more_than_a_slip_earns_nothing(name, change):
    assert changed(name, change).credit == 0


def test_a_key_from_before_slips_earned_marks_keeps_its_rule():
    stored = part("code-entropy")
    earlier = stored.but(form={name: value for name, value in stored.form.items() if name != "slip_credit"})
    source = "import numpy as np\n" + stored.answer["model"].replace("-np.sum", "np.sum")
    assert [outcome.credit for outcome in outcomes(source, [earlier, stored])] == [0, 0.5]


def test_the_wrong_one_among_several_results_is_named():
    outcome = changed("code-backpropagation", "r[0], r[1], r[2] + 1, r[3]")
    assert outcome.credit == 0.5 and "as its third result" in outcome.message
    assert changed("code-backpropagation", "r[0] + 2, r[1], r[2] + 1, r[3]").credit == 0


def test_code_for_square_images_keeps_most_marks_and_is_told_the_cause():
    outcome = marks("code-max-pooling", SQUARE_ONLY)
    assert outcome.credit == 0.75
    assert "It fails just where `image` is not square." in outcome.message


def test_luck_does_not_decide_what_the_wrong_distance_earns():
    assert {marks("code-knn-classification", MANHATTAN, seed).credit * 5 for seed in range(8)} == {3}
