"""Entries that a student names with the textbook's symbols, where the part's labels are words."""

import pytest

from workings.authoring.typed import mark

COMPONENTS = ["component 1", "component 2"]


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("μ1 = 3, μ2 = 8", "correct"),
        ("mu_2 = 8, mu_1 = 3", "correct"),
        ("π₁ = 3, π₂ = 8", "correct"),
        ("p(1) = 3; p(2) = 8", "correct"),
        ("α_3(2) = 8, α_3(1) = 3", "correct"),
        ("μ2 = 3, μ1 = 8", "incorrect"),
        ("μ0 = 3, μ1 = 8", "unreadable"),
        ("μ1 = 3, w2 = 8", "unreadable"),
        ("α1(1) = 3, α2(1) = 8", "unreadable"),
    ],
)
def test_a_subscript_picks_the_label_with_that_number(given, verdict):
    assert mark(given, [3, 8], "vector", entries=COMPONENTS).verdict == verdict


def test_a_subscript_does_not_say_whether_it_numbers_a_matrixs_rows_or_columns():
    marked = mark("x1 = (1, 2), x2 = (3, 4)", [[1, 3], [2, 4]], "matrix", rows=COMPONENTS, columns=["a", "b"])
    assert marked.verdict == "unreadable"


def test_labels_may_be_the_arguments_of_a_numbered_function():
    assert mark("V_2(B) = 8, V_2(A) = 3", [3, 8], "vector", entries=["A", "B"]).verdict == "correct"


@pytest.mark.parametrize("given", ["3 + 8", "3 + 8 = 11"])
def test_the_entries_written_as_a_sum_go_to_a_marker(given):
    assert mark(given, [3, 8], "vector", entries=COMPONENTS).verdict == "unreadable"


@pytest.mark.parametrize("side", ["σ²", "sigma^2", r"\sigma^{2}"])
def test_sigma_squared_names_a_variance_only_where_one_is_asked_for(side):
    assert mark(f"{side} = 5", 5, asks=["σ^2"]).verdict == "correct"
    assert mark(f"{side} = 25", 5).verdict == "unreadable"
