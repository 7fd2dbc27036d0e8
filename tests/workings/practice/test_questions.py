from pathlib import Path

import pytest

import workings
from workings import Practice, WorkingsError


def names(practice):
    return {exercise.name for exercise in practice.among()}


@pytest.mark.parametrize("words", [["Decision trees"], ["decision-TREES"], ["decision", "trees"]])
def test_a_topic_is_found_however_it_is_spelled(words):
    in_topic = {entry["name"] for entry in workings.catalogue() if entry["topic"] == "Decision trees"}
    assert names(Practice(*words, "Bayes_Rule")) == in_topic | {"bayes-rule"}


def test_no_name_means_every_typed_exercise():
    assert names(Practice()) == {e["name"] for e in workings.catalogue() if not e["name"].startswith("code-")}


@pytest.mark.parametrize(("typed", "meant"), [("entrophy", "entropy"), ("trees", "Decision trees")])
def test_an_unknown_name_gets_the_nearest(typed, meant):
    with pytest.raises(WorkingsError, match=f"Did you mean '{meant}'"):
        Practice(typed)


def test_a_code_exercise_is_refused_with_what_to_do():
    with pytest.raises(WorkingsError, match=r"code-entropy asks for code.*--web"):
        Practice("norms", "code-entropy")


def test_an_instructors_file_gives_its_typed_exercises():
    file = Path(__file__).parents[3] / "examples" / "own-exercises" / "my_exercises.py"
    assert names(Practice(file)) == {"gini"}
    with pytest.raises(WorkingsError, match="code-gini asks for code"):
        Practice(f"{file}:code-gini")


def test_each_question_is_fresh_and_its_seed_shows_it_again():
    practice = Practice("norms")
    questions = [practice.question() for _ in range(4)]
    assert len({question.text.stem for question in questions}) > 2
    assert all(workings.show("norms", seed=q.seed).text.stem == q.text.stem for q in questions)


@pytest.fixture
def question(practice):
    return practice.question(exercise="shares")


def test_blank_unreadable_and_over_rounded_answers_are_not_tries(question):
    part = question.parts[0]
    for text in ["", "1,585", "1.4e2", "1" * 2001]:
        feedback = part.answer(text)
        assert feedback.again and feedback.is_free
    assert "The limit is 2,000" in feedback.message
    assert part.answer("142.9").headline == "Right."
    assert part.credit == 1


def test_a_named_mistake_is_a_hint_for_a_second_try_that_does_not_count(question, practice):
    part = question.parts[0]
    feedback = part.answer("7000")
    assert (feedback.message, feedback.again) == ("Divide, do not multiply.", True)
    assert part.answer("1000/7").verdict == "correct"
    assert practice.standing().topic("Sharing out").recent == (0,)


def test_there_is_no_third_try_nor_a_second_at_yes_or_no(question):
    number, _, yes_no = question.parts
    assert [number.answer("5").again, number.answer("6").again, yes_no.answer("yes").again] == [
        True,
        False,
        False,
    ]
    with pytest.raises(WorkingsError, match="finished"):
        number.answer("1000/7")


def test_the_same_answer_again_is_not_a_second_try(question):
    part = question.parts[0]
    assert [part.answer(text).again for text in ("5", "5 ", "", "5", "6")] == [True] * 4 + [False]


def test_a_later_part_follows_through_from_the_last_readable_answer(question):
    first, second, _ = question.parts
    for text in ["111", "what?"]:
        first.answer(text)
    feedback = second.answer("333")
    assert (second.credit, feedback.message) == (1, "Worked correctly from your own answer to (a).")


def test_the_solution_waits_for_every_part_and_giving_up_earns_nothing(question, practice):
    question.parts[0].answer("1000/7")
    question.parts[1].answer("5")
    with pytest.raises(WorkingsError, match="every part"):
        _ = question.solution
    question.give_up()
    assert "142.9" in question.solution.parts[0].answer
    assert question.result == "1 of 3 right at the first try."
    assert practice.standing().exercise("shares").recent == (1, 0, 0)


def test_prose_is_not_scored(practice):
    part = practice.question(exercise="forms").parts[3]
    assert part.answer("It just is.").verdict == "unmarked"
    assert not part.is_open and not practice.standing().topics
