import re
from collections import Counter

from exercises.catalogue._statements import read_bank
from exercises.catalogue.probability.learning_task import BANK, TASKS, LearningTask
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_each_printed_problem_has_its_own_answers():
    tasks = {entry["text"]: entry["group"].replace("-", " ") for entry in read_bank(BANK).values()}
    for variant in variants("learning-task", 60):
        problems = re.findall(r"\*\*Problem (\d)\.\*\* (.*)", variant.question)
        assert len({text for _, text in problems}) == 3
        assert {variant.exact(f"supervised_{number}") for number, _ in problems} == {True, False}
        for number, text in problems:
            assert variant.exact(f"task_{number}") == tasks[text]
            assert variant.exact(f"supervised_{number}") == (tasks[text] in ("classification", "regression"))


def test_every_task_has_many_problems_and_none_names_its_answer():
    bank = read_bank(BANK)
    counts = Counter(entry["group"].replace("-", " ") for entry in bank.values())
    assert set(counts) == set(TASKS)
    assert min(counts.values()) >= 10
    for entry in bank.values():
        assert not re.search("classif|regress|cluster|anomal|dimension|supervis|label", entry["text"])


def test_a_category_that_looks_like_a_number_is_explained():
    variant = seen("learning-task", problems="digits")
    assert variant.mark("supervised_1", "supervised").credit == 1
    assert "category" in variant.mark("task_1", "regression").message


def test_claims_say_what_the_problem_is():
    claims = LearningTask(["spam"]).claims(Draw(1))
    true = {claim.statement if claim.holds else claim.negation for claim in claims}
    assert len(true) == 8
    assert {"Problem 1 is supervised learning.", "Problem 1 is not a task of clustering."} < true


def test_an_unknown_problem_is_answered_with_the_list():
    assert_refused("learning-task", {"problems": "eggs"}, "spam, digits")


def test_other_names_for_a_task_are_read():
    assert seen("learning-task", problems="spam").mark("task_1", "Multi-class classification").credit == 1
    assert seen("learning-task", problems="engine").mark("task_1", "outlier detection").credit == 1


def test_set_twice_it_repeats_no_problem():
    exercise = Registry()["learning-task"]
    for rng in map(Draw, range(20)):
        first = draw_variant(exercise, rng, {}, occasion="a test")
        second = draw_variant(exercise, rng, {}, occasion="a test", beside=[first])
        assert set(first.givens.problems).isdisjoint(second.givens.problems)
