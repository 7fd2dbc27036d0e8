import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats.contingency import expected_freq, margins

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants

GRADES = [[0.07, 0.18], [0.28, 0.09], [0.35, 0.03]]


def test_the_printed_table_gives_scipys_marginals_and_conditionals():
    independent = 0
    for variant in variants("conditional-table", 60):
        header, *rows = variant.tables[0]
        assert sum(Fraction(cell) for row in rows for cell in row[1:]) == 1
        joint = np.array([row[1:] for row in rows], dtype=float)
        by_row, by_column = margins(joint)
        row, column = re.search(r"Find \$P\((.*) \\mid (.*)\)\$", variant.question).groups()
        i, j = [r[0] for r in rows].index(row), header[1:].index(column)
        assert np.allclose(variant.value("row_marginal"), by_row.ravel())
        assert np.allclose(variant.value("column_marginal"), by_column.ravel())
        assert np.allclose(variant.value("conditional"), (joint / by_column)[i, j])
        assert np.allclose(variant.value("table"), joint / by_row)
        assert not np.allclose(joint, expected_freq(joint))
        assert variant.value("conditional") != pytest.approx(by_row[i, 0])
        row, column = re.search(r"the events \$(.*?)\$ and \$(.*?)\$", variant.question).groups()
        cell = [r[0] for r in rows].index(row), header[1:].index(column)
        assert variant.exact("independent") == np.isclose(joint, expected_freq(joint))[cell]
        independent += variant.exact("independent")
    assert 20 < independent < 40


def test_grade_by_intelligence_is_the_courses_example():
    variant = seen("conditional-table", table=GRADES)
    assert variant.exact("column_marginal")[1] == Fraction("0.3")
    assert variant.exact("table")[0][1] == Fraction("0.72")


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ([[0.1, 0.2], [0.3, 0.3]], "sum to 0.9"),
        ([[0.5, 0.2], [0.1, 0.1, 0.1]], "differ in length"),
        ([[0.5, 0.5], [0, 0]], "all zeros"),
    ],
)
def test_a_senseless_table_is_refused_with_the_reason(table, reason):
    assert_refused("conditional-table", {"table": table}, reason)


def test_a_pinned_table_asks_about_the_variables_and_follows_a_slip_in_a_marginal():
    variant = seen("conditional-table", table=[[0.08, 0.12], [0.32, 0.48]])
    assert "Are $X$ and $Y$ independent?" in variant.question
    assert variant.exact("independent")
    slip = {"row_marginal": "0.25, 0.8", "column_marginal": "0.4, 0.6"}
    assert variant.mark("table", "[[0.32, 0.48], [0.4, 0.6]]", **slip).credit == 1
    assert variant.mark("independent", "no", **slip).credit == 1
    unearned = variant.mark("independent", "no", row_marginal="0.2, 0.8", column_marginal="0.4, 0.6")
    assert (unearned.credit, "product" in unearned.message) == (0, True)


def test_a_pinned_table_that_is_nearly_independent_is_not():
    assert not seen("conditional-table", table=[[0.0801, 0.1199], [0.3199, 0.4801]]).exact("independent")
