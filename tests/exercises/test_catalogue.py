"""What every built-in exercise must do. `make verify` is the long form."""

import pytest

import workings
from exercises import kit
from templates.plain import one_line
from templates.question_text import story_names
from tests.exercises.built_in import NOT_YET_PORTED, PORTED, REGISTRY, ROOT, imports
from workings.authoring.showing import seeded_variant

OURS = ("exercises", "grader", "templates", "workings", ".")


@pytest.mark.parametrize("name", REGISTRY.names)
def test_it_verifies(name):
    [report] = workings.verify(name, seeds=12, jobs=1)
    excused = "has no follow-through" if name in NOT_YET_PORTED else None
    assert [fault for fault in report.faults if not (excused and excused in fault)] == []
    assert report.distinct_answers > 1


@pytest.mark.parametrize("name", REGISTRY.names)
def test_its_solution_has_working_and_its_prompts_read_as_plain_text(name):
    text = workings.show(name, seed=1).text
    assert all(text.working or part.working for part in text.parts)
    assert not any(sign in one_line(part.prompt) for part in text.parts for sign in ("\\", "$", "frac"))


def private_imports(path):
    """Those that an instructor could not make. A helper beside it counts as part of the file."""
    for name in imports(path):
        module = name.rpartition(".")[0]
        if module.startswith("exercises.catalogue."):
            yield from private_imports(ROOT / f"{module.replace('.', '/')}.py")
        elif (
            name.startswith(OURS)
            and name != "exercises.kit"
            and name.removeprefix("exercises.kit.") not in kit.__all__
        ):
            yield name


@pytest.mark.parametrize("name", [name for name in REGISTRY.names if name not in NOT_YET_PORTED])
def test_it_uses_only_names_that_an_instructor_may(name):
    assert list(private_imports(REGISTRY[name].source)) == []


def test_the_kit_is_public():
    assert [name for name in kit.__all__ if getattr(workings, name, None) is not getattr(kit, name)] == []


@pytest.mark.parametrize("name", PORTED)
def test_it_can_do_without_its_story_and_explains_its_options(name):
    exercise = REGISTRY[name]
    stories = story_names(seeded_variant(exercise, 1, {}))
    assert "none" in stories or not (stories or exercise.draws_story)
    assert all(exercise.option_help.get(option) for option in exercise.options_model.model_fields)
