import shutil
import sys

import pexpect
import pytest

from grader.errors import WorkingsError
from tests.workings.grading.course import Course
from tests.workings.support import run


@pytest.fixture
def hedged(course):
    """Ada, whose answer is 0.25, and Bob, whose answer is not, typed the same unreadable text."""
    for student in ("ada", "bob"):
        course.hand_in(student, {"1a": "0.25 or so"})
    course.grade()
    return course


def decide(course, *options, marker="kim"):
    return run("review", course.built, course.out, "--marker", marker, *options)


def test_a_distinct_answer_is_settled_once_and_marked_against_each_key(hedged):
    review = hedged.review()
    (item,) = review.waiting()
    assert item.students == ("ada", "bob")
    review.means(item, "0.25")
    assert not review.waiting()
    assert [change.why for change in review.regrade().changes] == ["decision", "decision"]
    assert (hedged.mark_of("ada"), hedged.mark_of("bob")) == (("6", "marked"), ("5", "marked"))
    assert not hedged.table("review.csv")


def test_a_decision_survives_later_runs_and_serves_a_late_student(hedged):
    decide(hedged, "--item", hedged.table("review.csv")[0]["item"], "--means", "0.25")
    hedged.new_download()
    hedged.hand_in("cy", {"1a": "0.25  or so"})
    assert hedged.grade().waiting == 0
    assert hedged.mark_of("ada") == ("6", "marked")


def test_a_markers_reading_is_followed_through(course):
    course.hand_in("ada", {"1a": "0.6 or so", "1b": "0.36"})
    course.grade()
    decide(course, "--student", "ada", "--part", "1(a)", "--means", "0.6")
    assert course.mark_of("ada") == ("5", "marked")


def test_one_mark_is_not_given_across_different_keys_unless_it_is_zero(hedged):
    review = hedged.review()
    (item,) = review.waiting()
    with pytest.raises(WorkingsError, match="different keys"):
        review.mark(item, 1)
    review.mark(item, 0, "Give one value.")
    review.regrade()
    assert hedged.mark_of("ada") == hedged.mark_of("bob") == ("5", "marked")
    assert "Give one value." in hedged.feedback("bob")


def test_a_mark_for_an_answer_does_not_pass_to_a_student_with_another_key(course):
    course.hand_in("ada", {"1a": "0.25 or so"})
    course.grade()
    decide(course, "--item", course.table("review.csv")[0]["item"], "--mark", "1")
    course.hand_in("bob", {"1a": "0.25 or so"})
    course.grade()
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("6", "marked"), ("5", "review"))


def test_prose_is_marked_by_hand(tmp_path):
    course = Course(tmp_path, prose=True)
    for student, why in {"ada": "They cancel.", "bob": "They  cancel.", "cy": "Magic."}.items():
        course.hand_in(student, {"4": why})
    assert not course.grade().obstacles
    review = course.review()
    good, bad = review.waiting()
    assert "Because the terms cancel." in review.describe(good)
    review.mark(good, "2,5")
    review.mark(bad, 0)
    review.regrade()
    assert [course.mark_of(student)[0] for student in course.sheets] == ["8.5", "8.5", "6"]
    assert "Because the terms" not in course.feedback("cy")


def test_an_override_has_a_comment_and_can_be_undone(course):
    course.hand_in("ada", {"1b": "0.5"})
    course.grade()
    decide(course, "--student", "ADA", "--part", "1b", "--mark", "1.5", "--comment", "Right method.")
    course.grade()
    assert course.mark_of("ada") == ("5.5", "marked")
    assert "Right method." in course.feedback("ada")
    assert "kim: ada square area given 75% of the marks" in decide(course, "--log").output
    decide(course, "--student", "ada", "--part", "1b", "--undo")
    assert course.mark_of("ada") == ("4", "marked")


def test_an_override_holds_while_its_answer_does_and_then_goes_to_review(course):
    course.hand_in("ada", {"1b": "0.5", "2": "no"})
    course.grade()
    decide(course, "--student", "ada", "--part", "1b", "--mark", "2")
    course.hand_in("ada", {"1b": "0.5"})
    course.grade()
    assert course.mark_of("ada") == ("6", "marked")
    course.hand_in("ada", {"1b": "9"})
    course.grade()
    assert course.mark_of("ada") == ("4", "review")
    (row,) = course.table("review.csv")
    assert "has changed" in row["problem"]
    decide(course, "--item", row["item"], "--undo", marker="lee")
    assert course.mark_of("ada") == ("4", "marked")


def test_markers_files_merge_and_a_conflict_waits_for_a_third_decision(course):
    course.hand_in("ada", {"1a": "", "1b": "9"})
    course.grade()
    elsewhere = shutil.copytree(course.out, course.out.with_name("elsewhere"))
    decide(course, "--student", "ada", "--part", "1b", "--mark", "2")
    for part in ("1a", "1b"):
        run(
            "review",
            course.built,
            elsewhere,
            "--marker",
            "lee",
            "--student",
            "ada",
            "--part",
            part,
            "--mark",
            1,
        )
    shutil.copytree(elsewhere / "decisions", course.out / "decisions", dirs_exist_ok=True)
    course.grade()
    assert course.mark_of("ada") == ("4", "review")
    (row,) = course.table("review.csv")
    assert all(word in row["problem"] for word in ("disagree", "kim", "lee"))
    decide(course, "--item", row["item"], "--mark", "1.5", marker="max")
    assert course.mark_of("ada") == ("5.5", "marked")


def test_markers_of_one_name_on_two_copies_lose_no_decision(course):
    course.hand_in("ada", {"1a": "", "1b": "9"})
    course.grade()
    elsewhere = shutil.copytree(course.out, course.out.with_name("elsewhere"))
    for results, part, mark in ((course.out, "1a", 1), (elsewhere, "1b", 2)):
        own = ["--student", "ada", "--part", part, "--mark", mark]
        run("review", course.built, results, "--marker", "kim", *own)
    shutil.copytree(elsewhere / "decisions", course.out / "decisions", dirs_exist_ok=True)
    course.grade()
    assert course.mark_of("ada") == ("6", "marked")
    decide(course, "--student", "ada", "--part", "1b", "--mark", "1")
    assert course.mark_of("ada") == ("5", "marked")
    assert len(list(course.out.glob("decisions/*.json"))) == 2


def test_a_marker_replaces_their_own_decision_but_not_anothers_unasked(hedged):
    item = ["--item", hedged.table("review.csv")[0]["item"]]
    decide(hedged, *item, "--mark", "0")
    decide(hedged, *item, "--means", "0.25")
    decide(hedged, *item, "--means", "0.25", marker="lee")
    assert hedged.mark_of("ada") == ("6", "marked")
    decide(hedged, *item, "--mark", "0", "--overrule", marker="max")
    assert hedged.mark_of("ada") == ("5", "marked")
    assert "--overrule" in decide(hedged, *item, "--undo").output
    assert "disagree" in decide(hedged, *item, "--means", "0.25").output
    assert hedged.mark_of("ada") == ("5", "review")


@pytest.mark.parametrize(("what", "out_of"), [("1", "3"), ("square", "3"), ("1a", "5")])
def test_a_dropped_question_counts_for_nobody_and_waits_for_nobody(hedged, what, out_of):
    decide(hedged, "--drop", what)
    assert {row["out_of"] for row in hedged.table("grades.csv")} == {out_of}
    assert hedged.mark_of("ada") == (out_of, "marked")
    decide(hedged, "--restore", what)
    assert hedged.mark_of("ada") == ("5", "review")


def test_a_file_is_accepted_against_the_sheet_it_was_worked_from(course):
    course.hand_in("bob", course.model("ada"))
    course.grade()
    decide(course, "--student", "bob", "--sheet", "code-0")
    assert (course.mark_of("bob"), course.result("bob").sheet_of) == (("6", "marked"), "ada")
    course.hand_in("bob", course.model("ada", {"2": "no"}))
    course.grade()
    assert course.mark_of("bob")[1] == "review"


def test_a_rejection_does_not_outlive_its_submission(course):
    course.hand_in("bob", course.model("ada"))
    course.grade()
    decide(course, "--student", "bob", "--reject", "--comment", "Not your sheet.")
    assert course.mark_of("bob") == ("0", "marked")
    assert "Not your sheet." in course.feedback("bob")
    course.hand_in("bob")
    course.grade()
    assert course.mark_of("bob") == ("6", "marked")
    assert "does not apply" in course.feedback("bob")


def test_a_stray_line_is_given_to_its_part(course):
    course.hand_in("ada", course.model("ada", {"2": ""}) + "\nthe second is yes")
    course.grade()
    decide(course, "--student", "ada", "--part", "2", "--means", "yes", "--later")
    assert course.mark_of("ada") == ("5", "review")
    decide(course, "--student", "ada", "--accept")
    assert course.mark_of("ada") == ("6", "marked")


def test_a_word_file_is_replaced_by_the_markers_copy_of_its_text(course, tmp_path):
    course.hand_in("ada", b"PK\x03\x04", "answers.docx")
    course.grade()
    assert "nothing to mark" in decide(course, "--student", "ada", "--accept").output
    (tmp_path / "typed.txt").write_text(course.model("ada"))
    decide(course, "--student", "ada", "--use", tmp_path / "typed.txt")
    (tmp_path / "typed.txt").unlink()
    course.grade()
    assert course.mark_of("ada") == ("6", "marked")


def test_a_marker_chooses_between_rival_files(course):
    course.hand_in("ada", {"2": "no"}, "answers-a.txt")
    course.hand_in("ada", name="answers-b.txt")
    course.grade()
    description = decide(course, "--list").output
    (kept,) = (course.out / "received").rglob("answers-b.txt")
    assert str(kept) in description
    decide(course, "--student", "ada", "--use", kept)
    assert course.mark_of("ada") == ("6", "marked")
    assert "review" not in {file.fate for file in course.grade().files}


def test_stray_files_are_assigned_or_ignored(course):
    course.hand_in("one", course.model("ada"))
    course.hand_in("two", "a shopping list", "list.txt")
    course.grade()
    course.new_download()
    review = course.review()
    one, two = review.waiting()
    review.assign(one, "ada")
    review.ignore(two)
    assert [(file.student, file.fate) for file in review.regrade().files] == [
        ("ada", "marked"),
        (None, "ignored"),
    ]
    assert course.mark_of("ada") == ("6", "marked")
    course.hand_in("ada", {"2": "no"})
    course.grade()
    assert course.mark_of("ada") == ("5", "review")


def test_reviewing_keeps_to_the_last_choice_about_reveal(course):
    course.hand_in("ada", {"3": ""})
    course.grade(reveal=True)
    decide(course, "--drop", "2")
    assert "4321" in course.feedback("ada")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--student", "adda", "--accept"], "Did you mean 'ada'"),
        (["--student", "ada", "--part", "9", "--mark", "1"], "1a, 1b"),
        (["--student", "ada", "--part", "1a", "--mark", "5"], "from 0 to 1"),
        (["--student", "ada", "--part", "1b", "--mark", "50%"], "from 0 to 2"),
        (["--student", "ada", "--part", "1a", "--mark", "nan"], "from 0 to 1"),
        (["--student", "ada", "--part", "1a", "--means", "1 or 2"], "cannot be read"),
        (["--student", "ada", "--mark", "1"], "name one of its parts"),
        (["--student", "ada", "--sheet", "NONE"], "CODE-0"),
        (["--student", "ada", "--accept", "--reject"], "one thing"),
        (["--student", "ada", "--drop", "1"], "for everyone"),
        (["--item", "a-0", "--mark", "0"], "no item"),
        (["--mark", "0"], "--item"),
        (["--drop", "9"], "no question"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused_and_not_saved(hedged, options, said):
    result = decide(hedged, *options)
    assert (result.exit_code, said in result.output) == (1, True), result.output
    assert not (hedged.out / "decisions").exists()


def test_a_damaged_file_of_decisions_stops_the_run_before_marks_change(hedged):
    decide(hedged, "--drop", "1")
    (hedged.out / "decisions" / "kim.json").write_text("{")
    with pytest.raises(WorkingsError, match=r"kim\.json is damaged"):
        hedged.grade()
    assert hedged.mark_of("ada") == ("3", "marked")


def test_on_a_terminal_each_item_is_put_to_the_marker_and_stopping_keeps_the_decisions(hedged):
    hedged.hand_in("cy", {"2": "\x1b[2Jmaybe"})
    hedged.hand_in("nobody", "1a: 3")
    hedged.grade()
    arguments = ["-m", "workings", "review", str(hedged.built), str(hedged.out), "--marker", "kim"]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=30)
    for prompt, reply in [
        (r"(?s)1 of 3.*nobody/answers.txt.*Choice", "i"),
        (r"(?s)2 students: ada, bob.*Choice", "t"),
        ("It means", "1 or 2"),
        ("Comment", ""),
        (r"(?s)cannot be read.*Choice", "t"),
        ("It means", "1/4"),
        ("Comment", ""),
    ]:
        terminal.expect(prompt)
        terminal.sendline(reply)
    terminal.expect(r"(?s)\\x1b\[2Jmaybe.*Choice")
    terminal.sendeof()
    terminal.expect(pexpect.EOF)
    assert hedged.mark_of("ada") == ("6", "marked")
    assert [row["student"] for row in hedged.table("review.csv")] == ["cy"]


@pytest.mark.parametrize("untouched", [False, True])
def test_a_script_that_is_half_entered_is_not_final(course, untouched):
    if untouched:
        course.hand_in("ada", "")
    course.grade()
    decide(course, "--student", "ada", "--part", "1a", "--mark", "1")
    assert course.mark_of("ada") == ("1", "review")
    assert "not yet 1b, 2, 3" in course.table("review.csv")[0]["problem"]
    for part, mark in [("1b", 2), ("2", 0), ("3", 1)]:
        assert course.mark_of("ada")[1] == "review"
        decide(course, "--student", "ada", "--part", part, "--mark", mark)
    assert course.mark_of("ada") == ("4", "marked")


def test_a_script_with_blanks_is_final_once_it_is_accepted(course):
    course.grade()
    decide(course, "--student", "ada", "--part", "2", "--means", "yes")
    decide(course, "--student", "ada", "--accept")
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("1", "marked"), ("", "missing"))


def test_a_download_is_listed_withdrawn_and_brought_back(course):
    course.hand_in("ada")
    course.grade()
    course.hand_in("ada", {"2": "no"})
    course.hand_in("bob")
    course.grade()
    assert "Several downloads" in decide(course, "--withdraw", "download").output
    assert "bob: 6 → missing" in decide(course, "--withdraw", "2").output
    assert course.mark_of("ada") == ("6", "marked")
    first, second = decide(course, "--downloads").output.splitlines()
    assert first.endswith("download: 1 file (counts)") and second.endswith("download: 2 files (withdrawn)")
    with pytest.raises(WorkingsError, match=f"--item {second.split()[1]} --undo"):
        course.grade()
    decide(course, "--item", second.split()[1], "--undo")
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("5", "marked"), ("6", "marked"))
