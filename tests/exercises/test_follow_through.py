"""A slip in each part of each built-in exercise, and what the later parts then earn."""

import pytest

from tests.exercises.built_in import PORTED, REGISTRY
from tests.exercises.slips import slips_in, working_on
from workings.authoring.showing import seeded_variant


@pytest.fixture(scope="module", params=PORTED)
def variants(request):
    return [seeded_variant(REGISTRY[request.param], seed, {}) for seed in (1, 2)]


@pytest.fixture(scope="module")
def scripts(variants):
    """Each with the name of the part that has the slip, and those of the parts after it."""
    found = []
    for variant in variants:
        sources = {name for part in variant.parts for follow in part.follows for name in follow.sources}
        for place, part in enumerate(variant.solution.parts):
            for slip in slips_in(variant, part)[: None if part.name in sources else 1]:
                script = working_on(variant, part.name, slip)
                found.append((script, part.name, list(script.own)[place + 1 :]))
    return found


def test_every_later_part_follows_through_or_says_that_it_stands_alone(variants):
    for variant in variants:
        later = zip(variant.solution.parts[1:], variant.parts[1:], strict=True)
        assert [
            part.name for part, record in later if not (record.follow or part.alone or record.by_hand)
        ] == []


def test_a_slip_costs_marks_in_its_own_part_and_in_no_other(scripts):
    assert scripts
    for script, slipped, later in scripts:
        story = f"after {script.own[slipped].answer} for {slipped}"
        assert script.mark(slipped, script.own[slipped].answer).credit < 1, story
        for name in later:
            answer = script.own[name].answer
            if script.is_fair(name, answer) and not script.record(name).by_hand:
                assert script.mark(name, answer).credit == 1, f"{answer} for {name} is not paid {story}"


def test_a_mistake_made_on_carried_values_is_named(scripts):
    for script, slipped, later in scripts:
        for name in later:
            for answer, message in script.mistakes[name]:
                if script.is_fair(name, answer) and (outcome := script.mark(name, answer)).credit < 1:
                    assert outcome.mistake, f"{message} after {script.own[slipped].answer} for {slipped}"
