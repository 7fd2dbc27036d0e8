import json
import random

import pytest

from grader.errors import WorkingsError
from grader.records.results import load_results
from grader.sandbox.runner import Runner
from workings.review.recording import Overtaken


def test_a_shared_part_is_dealt_out_and_its_progress_shown(course):
    course.command("--part", "4", "--share", "kim, Lee")
    review = course.review("lee")
    mine = [item for item in review.waiting() if item.subject in review.shares.of("lee")]
    assert [item.students for item in mine] == [("bob",)]
    assert len(review.shares.of("max")) == 3
    course.command("--item", mine[0].id, "--mark", "1", marker="lee")
    assert course.command("--progress").output == "Part 4: 2 left (kim 2), 1 done (lee 1)\n"


def test_a_history_has_the_files_every_decision_and_each_change(course):
    course.command("--student", "bob", "--part", "4", "--mark", "1", "--comment", "Thin")
    course.command("--student", "bob", "--part", "4", "--mark", "3", "--overrule", marker="lee")
    said = course.command("--student", "bob", "--history").output
    assert "bob/answers.txt, from download: marked" in said
    assert "kim: 4 given 33% of the marks. “Thin” (no longer stands)" in said
    assert "7 → 9, decision (4: 1/3 → 3/3)" in said


def test_taking_a_decision_back_restores_what_it_replaced(course):
    course.command("--student", "bob", "--part", "4", "--mark", "1", marker="lee")
    review = course.review(overrule=True)
    with review.together() as made:
        review.mark(review.part("bob", "4"), 3)
    review.take_back(decision.id for decision in made)
    review.regrade()
    assert course.mark_of("bob") == ("7", "marked")
    with pytest.raises(Overtaken):
        review.take_back(decision.id for decision in made)


def test_decisions_made_together_are_all_saved_or_none(course):
    review = course.review()
    with pytest.raises(WorkingsError), review.together():
        review.mark(review.part("bob", "4"), 3)
        review.mark(review.part("cy", "4"), 30)
    assert course.review().log() == []


def test_a_file_of_decisions_that_was_laid_out_again_is_still_added_to(course):
    review = course.review()
    review.mark(review.part("bob", "4"), 3)
    (path,) = course.out.glob("decisions/kim-*.json")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1))
    review.mark(review.part("cy", "4"), 3)
    assert len(json.loads(path.read_text())["decisions"]) == len(review.log()) == 2


def test_as_the_key_and_blank_are_marked_by_the_grader(course):
    course.command("--student", "bob", "--part", "1a", "--blank")
    course.command("--student", "bob", "--part", "4", "--as-key")
    assert course.mark_of("bob") == ("8", "marked")
    course.command("--student", "bob", "--part", "1a", "--as-key")
    assert course.mark_of("bob") == ("9", "marked")


@pytest.mark.parametrize("seed", range(4))
def test_keeping_up_decision_by_decision_gives_what_marking_afresh_gives(course, seed):
    rng, watcher, runner = random.Random(seed), course.review("max"), Runner()
    watcher.start(runner)
    markers = [course.review("kim"), course.review("lee")]
    answers, part = watcher.waiting(), watcher.question("4")
    for words in "AB":
        markers[0].add_to_rubric(part, words, 1)
    for _ in range(25):
        review, student = rng.choice(markers), rng.choice(list(course.sheets))
        match rng.randrange(6):
            case 0:
                review.mark(rng.choice(answers), rng.randrange(3))
            case 1:
                review.waiting()
                review.tick(rng.choice(answers), [rng.choice([1, 2])])
            case 2:
                markers[0].reword(markers[0].rubric_item(part, 1), marks=rng.randrange(3))
            case 3:
                review.means(review.part(student, "1a"), rng.choice(["0.25", "0.5"]))
            case 4:
                review.adjust(student, rng.randrange(2), "Why not")
            case 5:
                review.reject(review.submission(student))
        watcher.catch_up(runner)
    current = watcher.items.current
    course.grade()
    remembered = load_results(course.out).students
    course.grade(afresh=True)
    assert load_results(course.out).students == remembered
    assert [current.result(each.student.id).but(parts=()) for each in remembered] == [
        each.but(parts=()) for each in remembered
    ]
    assert [current.result(each.student.id).score for each in remembered] == [
        each.score for each in remembered
    ]
    assert {item.id for item in watcher.items.waiting()} == {
        row["item"] for row in course.table("review.csv")
    }
