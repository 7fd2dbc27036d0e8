"""Givens that are declared once: pins, sizes, preferences and stories."""

import pytest

import workings as w
from exercises.variant import draw_variant, solve_stored
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen


@w.exercise("trial", topic="Trials")
class Trial:
    """A grid, and a number for each row."""

    grid: list[list[int]] = w.given("The grid.", shape="sides[0], sides[1]", called="table")
    ends: list[int] = w.given("One for each row, and one more.", shape="sides[0] + 1")
    k: int = w.given("A power.", 3, ge=1)
    shift: int = w.given("Added later.", before=0)
    sides: w.Sides = w.option("Rows and columns.", (2, 2))

    def draw(self, rng):
        self.grid = [rng.integers(self.sides[1], -9, 9) for _ in range(self.sides[0])]
        self.ends, self.shift = rng.integers(self.sides[0] + 1, -9, 9), rng.integer(1, 9)
        w.prefer(self.grid[0][0] > 0, "the corner is not positive")
        w.prefer(self.ends[0] > 0, "the first end is not positive")
        w.prefer(all(self.shift != other.shift for other in w.already_set()), "it repeats a shift")

    def solve(self):
        yield w.Integer("answer", self.grid[0][0] ** self.k + self.shift)


EXERCISE = Trial.__exercise__


def drawn(seed=0, beside=(), **written):
    return draw_variant(EXERCISE, w.Draw(seed), EXERCISE.read_options(written), occasion="", beside=beside)


def test_what_is_pinned_stays_and_the_rest_is_drawn_to_fit():
    givens = drawn(ends=[5, 6, 7, 8], k=2).givens
    assert (givens.ends, givens.k, len(givens.grid), len(givens.grid[0])) == ([5, 6, 7, 8], 2, 3, 2)


def test_options_are_not_stored():
    assert list(drawn(sides=3).stored_givens) == ["grid", "ends", "k", "shift"]


def test_a_preference_gives_way_only_where_pins_rule_it_out():
    for seed in range(8):
        givens = drawn(seed, table=[[-1]]).givens
        assert (givens.grid, givens.ends[0] > 0) == ([[-1]], True)


def test_a_draw_can_avoid_what_is_on_the_sheet_already():
    sheet = []
    for _ in range(5):
        sheet.append(drawn(beside=sheet))
    assert len({variant.givens.shift for variant in sheet}) == 5


def test_a_sheet_that_was_issued_without_a_given_keeps_its_givens():
    stored = {"grid": [[2]], "ends": [1, 1], "k": 3}
    variant = solve_stored(EXERCISE, stored, occasion="")
    assert (variant.stored_givens, variant.parts[0].answer) == (stored, "8")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"inputs": [[1], [2, 3]]}, "rows of inputs differ"),
        ({"targets": [1]}, "examples must be from 2 to 8, but it is 1 in targets"),
        ({"inputs": []}, "examples must be from 2 to 8"),
        ({"inputs": [[], []]}, "features must be from 1 to 4"),
        ({"examples": 9}, "8"),
    ],
)
def test_pins_of_the_wrong_size_are_refused(options, reason):
    assert_refused("regression-loss", options, reason)


def test_stories_vary_between_sheets_and_pinned_numbers_get_none():
    assert len({seen("regression-loss", seed).question[:40] for seed in range(20)}) == 4
    assert "predicts a target" in seen("regression-loss", weights=[1, -9]).question


def test_a_preference_gives_way_though_few_draws_reach_it():
    @w.exercise("rare", topic="Trials")
    class Rare:
        """Few draws are fit."""

        n: int = w.given("A number.")

        def draw(self, rng):
            w.require(rng.chance(10), "it is unfit")
            w.prefer(self.n > 0, "it is not positive")

        def solve(self):
            yield w.Integer("n", self.n)

    assert draw_variant(Rare.__exercise__, w.Draw(1), {"n": -1}, occasion="a test").givens.n == -1
