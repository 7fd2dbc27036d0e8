"""A draw for a quiz or an exam, which asks only some parts."""

import pytest

from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant, solve_stored


@pytest.mark.parametrize(
    ("name", "asked"),
    [("conv-shape", "same_padding"), ("conditional-table", "conditional"), ("bn-joint", "joint")],
)
def test_the_asked_part_and_those_before_it_are_vetted_as_on_a_sheet(name, asked):
    exercise = Registry()[name]
    for seed in range(25):
        drawn = draw_variant(exercise, Draw(seed), {}, occasion="a test", asked=[asked])
        whole = solve_stored(exercise, drawn.stored_givens, occasion="a test")
        assert [part.answer for part in drawn.parts] == [part.answer for part in whole.parts]
        names = [part.name for part in whole.parts]
        place = names.index(asked)
        assert not [flaw for flaw in whole.flaws for each in names[: place + 1] if f"in {each!r}" in flaw]
        unfollowed = tuple(mistake.but(follow=None) for mistake in whole.parts[place].mistakes)
        assert drawn.parts[place] == whole.parts[place].but(mistakes=unfollowed)
