"""What every built-in exercise must do. `workings verify --seeds 1000` is the long form."""

import pytest

import workings
from exercises.registry import Registry
from templates.plain import one_line


@pytest.mark.parametrize("name", Registry().names)
def test_it_verifies(name):
    [report] = workings.verify(name, seeds=12, jobs=1)
    assert report.faults == ()
    assert report.distinct_answers > 1


@pytest.mark.parametrize("name", Registry().names)
def test_its_solution_has_working_and_its_prompts_read_as_plain_text(name):
    text = workings.show(name, seed=1).text
    assert all(text.working or part.working for part in text.parts)
    assert not any(sign in one_line(part.prompt) for part in text.parts for sign in ("\\", "$", "frac"))
