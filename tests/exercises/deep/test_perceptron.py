import re

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from grader.marking.answer import mark_answer
from tests.exercises.models.reading import followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants


@pytest.mark.parametrize("options", [{}, {"at_zero": 1, "weights": [0, 0, 0], "bias": 0, "examples": 4}])
def test_training_on_the_printed_table_gives_the_answers(options):
    for variant in variants("perceptron", 15 if options else 70, **options):
        w = np.array(numbers(re.search(r"starts with .*?= (.*?)\$", variant.question)[1]))
        [rate] = numbers(re.search(r"\\eta = (.*?)\$", variant.question)[1])
        at_zero = r"outputs 1 if $s \ge 0$" in variant.question
        rows = {name: (np.array([*map(int, x), 1]), int(y)) for name, *x, y in variant.tables[0][1:]}
        assert variant.exact("sums") == [w @ x for x, _ in rows.values()]
        assert variant.exact("outputs") == [
            n for n, (x, _) in rows.items() if (w @ x > 0 if w @ x else at_zero)
        ]
        for number, (x, y) in enumerate(rows.values(), 1):
            w = w + rate * (y - int(w @ x > 0 if w @ x else at_zero)) * x
            assert variant.exact(f"after_{number}") == list(w)


PINS = {"weights": [1, 1], "bias": -4, "rate": 0.5, "inputs": [[2, 1], [3, -2]], "targets": [1, 0]}


def test_a_fixed_bias_and_a_wrong_sign_are_recognised():
    variant = seen("perceptron", **PINS)
    assert "bias" in variant.mark("after_1", "[2, 1.5, -4]").message
    assert "sign" in variant.mark("after_1", "[0, 0.5, -4.5]").message


@pytest.mark.parametrize(("own", "after"), [("[3, 2, -3]", "[1.5, 3, -3.5]"), ("[3, 2, -5]", "[3, 2, -5]")])
def test_an_update_follows_through_from_the_students_own_weights(own, after):
    variant = seen("perceptron", **PINS)
    assert variant.mark("after_2", after).credit < 1
    assert mark_answer(variant.part("after_2"), after, earlier=[(variant.part("after_1"), own)]).credit == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rate": 0}, "above 0"),
        (PINS | {"targets": [1]}, "number of examples differs"),
        (PINS | {"weights": [1]}, "number of features differs"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("perceptron", options, reason)


@pytest.mark.parametrize(("at_zero", "firing"), [(0, "A"), (1, "A, B")])
def test_the_outputs_follow_from_the_students_own_sums(at_zero, firing):
    assert followed(seen("perceptron", **PINS, at_zero=at_zero), "outputs", firing, sums=[3, 0])


def test_a_sum_on_the_threshold_does_not_let_any_weights_follow():
    variant, own = seen("perceptron", **PINS), [0.6, 0.3, -1.2]
    assert followed(variant, "after_2", own, after_1=own)
    assert not followed(variant, "after_2", [1.1, 0.7, -0.9], after_1=own)


@pytest.mark.parametrize("text", ["(2, 1.5, -3.5) (no change)", "2, 1.5, -3.5, unchanged."])
def test_weights_may_be_said_to_be_unchanged(text):
    assert seen("perceptron", **PINS).mark("after_2", text).credit == 1


@pytest.mark.parametrize("seed", range(5))
def test_with_labels_of_plus_and_minus_one_it_trains_as_scikit_learn_does(seed):
    shown = seen("perceptron", seed, signed=True, weights=[0, 0], bias=0, rate=1).shown
    rows = [
        line.strip("| ").split("|")[1:]
        for line in shown.question.splitlines()
        if re.match(r"\| *[ABC] ", line)
    ]
    table = np.array([[float(cell.strip(" $")) for cell in row] for row in rows])
    assert set(table[:, -1]) <= {-1, 1} and "ys \\le 0" in shown.question
    model = Perceptron(eta0=1, shuffle=False).partial_fit(table[:, :-1], table[:, -1], classes=[-1, 1])
    assert list(map(float, shown.parts[-1].answer)) == [*model.coef_[0], *model.intercept_]


def test_the_first_update_follows_from_the_students_own_sum_or_output():
    start = [0.7, -0.3, 0.6]
    variant = seen("perceptron", weights=start[:2], bias=start[2], inputs=[[-1, 2], [1, 0]], targets=[1, 0])
    assert followed(variant, "after_1", start, sums=[0.5, 1.3])
    assert followed(variant, "after_1", start, sums=[-0.7, 1.3], outputs="A, B")
    assert not followed(variant, "after_1", start, sums=[-0.9, 1.3], outputs="B")
