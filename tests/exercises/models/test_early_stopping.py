import re

import numpy as np
import pytest

from tests.exercises.models.reading import floats, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants

CURVES = {"training": [0.5, 0.4, 0.3, 0.2, 0.11], "validation": [0.6, 0.45, 0.5, 0.4, 0.47], "patience": 1}


def plotted(variant, name):
    return floats(numbers(re.search(rf"Points “{name}”: (.*?)\. ", variant.question)[1]))[1::2]


def test_the_plotted_curves_give_the_keys_epochs():
    for variant in variants("early-stopping", 100):
        training, validation = plotted(variant, "training"), plotted(variant, "validation")
        assert np.allclose(validation * 20, np.round(validation * 20))
        assert (training < validation).all()
        assert variant.exact("best_epoch") == validation.argmin() + 1
        both = np.flatnonzero((np.diff(training) < 0) & (np.diff(validation) > 0))
        assert variant.exact("overfitting") == [str(i + 2) for i in both]
        wait = int(re.search(r"patience of (\d)", variant.question)[1])
        stops = (
            n for n in range(wait + 1, 13) if validation[n - wait : n].min() >= validation[: n - wait].min()
        )
        assert variant.exact("stop") == next(stops)
        assert variant.value("gap") == pytest.approx(validation[-1] - training[-1])


def test_errors_off_the_grid_are_printed_too_and_the_least_training_error_is_recognised():
    variant = seen("early-stopping", **CURVES)
    assert variant.tables[0][2][-1] == "0.47"
    assert (variant.exact("best_epoch"), variant.exact("stop")) == (4, 3)
    assert "training error" in variant.mark("best_epoch", 5).message


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"patience": 2}, "never stops"),
        ({"validation": [0.6, 0.4, 0.5, 0.4, 0.5]}, "share the lowest"),
        ({"validation": [0.6, 0.4, 0.5, 0.6]}, "number of epochs differs"),
        ({"training": [3, 2, 1, 0, -1]}, "negative"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("early-stopping", CURVES | options, reason)


def test_the_last_epoch_follows_from_a_misread_best_epoch():
    curves = {"training": [9, 7, 5, 4, 3, 2, 1], "validation": [9, 8, 6, 7, 8, 8, 9], "patience": 2}
    assert followed(seen("early-stopping", **curves), "stop", 6, best_epoch=4)
