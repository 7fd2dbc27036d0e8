import csv
from pathlib import Path

import pytest

import workings
from grader.errors import WorkingsError
from tests.workings.grading.course import Course
from workings.course.assignment import parse_assignment

DUE = "due: 2031-03-03 17:00 Europe/London\n"
DAILY = DUE + "late: {penalty: 10%, per: day, at_most: 50%}\n"
ONCE = DUE + "late: {penalty: 1}\n"


def rule(settings):
    return parse_assignment(settings + "questions: [entropy]", Path("set.yaml")).late


@pytest.fixture
def course(tmp_path):
    """Everybody earns 6 of 6."""
    course = Course(tmp_path)
    students = [
        each.but(lms={"canvas_id": str(at)}) for at, each in enumerate(course.key.index().students, 1)
    ]
    course.set(students=tuple(students))
    return course


def blackboard(course, student, time, changes=None):
    (course.download / f"Set 1_{student}_attempt_2031-03-{time}_answers.txt").write_text(
        course.model(student, changes)
    )


def canvas(course, settings):
    course.set(late=rule(settings))
    (course.download / "ada_1_901_answers.txt").write_text(course.model("ada"))
    (course.download / "bob_LATE_2_902_answers.txt").write_text(course.model("bob"))
    course.grade()


@pytest.mark.parametrize(
    ("time", "settings", "score"),
    [
        ("03-17-00-59", DAILY, "6"),
        ("03-17-01-00", DAILY, "5.4"),
        ("04-17-00-00", DAILY, "5.4"),
        ("04-17-01-00", DAILY, "4.8"),
        ("20-09-00-00", DAILY, "3"),
        ("20-09-00-00", ONCE, "5"),
        ("20-09-00-00", DUE, "6"),
        ("20-09-00-00", "", "6"),
        ("20-09-00-00", DUE + "late: {penalty: 1, per: hour}\n", "0"),
        ("03-17-15-00", DUE + "late: {penalty: 1, grace: 15 minutes}\n", "6"),
    ],
)
def test_the_penalty_follows_the_rule_and_the_time_in_the_name(course, time, settings, score):
    course.set(late=rule(settings))
    blackboard(course, "ada", time)
    course.grade()
    assert course.mark_of("ada") == (score, "marked")


def test_a_penalty_and_an_adjustment_show_in_the_feedback_and_the_table(course):
    course.set(late=rule(DAILY))
    (course.download / "7-9 - Ada - Mar 4, 2031 926 PM").mkdir()
    (course.download / "7-9 - Ada - Mar 4, 2031 926 PM" / "answers.txt").write_text(course.model("ada"))
    course.grade()
    assert "needs a reason" in course.command("--student", "ada", "--adjust", "0.5").output
    said = course.command("--student", "ada", "--adjust", "+0.5", "--comment", "Found a typo").output
    assert "4.8 → 5.3, adjustment" in said
    row = course.table("grades.csv")[0]
    assert (row["score"], row["late"], row["penalty"], row["adjustment"]) == ("5.3", "late", "1.2", "0.5")
    for line in (
        "4 March 2031, 21:26 GMT, 1 day 4 hours 26 minutes late",
        "Late penalty: -1.2",
        "+0.5 (Found a typo)",
    ):
        assert line in course.feedback("ada")


def test_work_that_is_sent_again_unchanged_is_no_later_for_it(course):
    course.set(late=rule(DAILY))
    for student, changes in (("ada", None), ("bob", {"2": ""})):
        blackboard(course, student, "03-12-00-00", changes)
        blackboard(course, student, "04-12-00-00")
    course.grade()
    assert (course.mark_of("ada")[0], course.mark_of("bob")[0]) == ("6", "5.4")


def test_an_extension_given_beforehand_covers_the_whole_group_but_an_adjustment_does_not(course, tmp_path):
    course.set(late=rule(DAILY))
    (tmp_path / "groups.csv").write_text("id,group\nada,A\nbob,A\n")
    blackboard(course, "cy", "03-12-00-00")
    course.grade(groups=tmp_path / "groups.csv")
    course.command("--student", "bob", "--extend", "2 days")
    course.command("--student", "bob", "--adjust", "-2", "--comment", "Did less")
    assert course.mark_of("bob") == ("", "missing")
    blackboard(course, "ada", "06-12-00-00")
    course.grade()
    assert (course.mark_of("ada")[0], course.mark_of("bob")[0]) == ("5.4", "3.4")
    course.command("--student", "ada", "--excuse")
    assert (course.mark_of("ada")[0], course.mark_of("bob")[0]) == ("6", "4")


def test_a_flag_is_enough_for_a_single_penalty(course):
    canvas(course, ONCE)
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("6", "marked"), ("5", "marked"))
    course.command("--student", "bob", "--extend", "1 day")
    assert course.mark_of("bob")[1] == "review"


def test_a_flag_with_a_daily_penalty_goes_to_a_person(course):
    canvas(course, DAILY)
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("6", "marked"), ("6", "review"))
    assert "is not a date" in course.command("--student", "bob", "--handed-in", "04/03/2031 10:00").output
    assert "Check the year" in course.command("--student", "bob", "--handed-in", "2030-03-04 10:00").output
    course.command("--student", "bob", "--handed-in", "2 days late")
    assert course.mark_of("bob") == ("4.8", "marked")


def test_no_penalty_is_taken_twice(course, tmp_path):
    canvas(course, ONCE)

    def returned(name, **options):
        return workings.return_marks(course.built, course.out, to="canvas", out=tmp_path / name, **options)

    with pytest.raises(WorkingsError, match="--lms-deducts"):
        returned("refused")
    assert returned("ours", lms_deducts=False).marks == {"ada": 6, "bob": 5}
    assert returned("theirs", lms_deducts=True).marks == {"ada": 6, "bob": 6}
    assert returned("again", since=tmp_path / "theirs").marks == {}


def test_a_download_with_no_times_is_one_question_and_does_not_answer_for_the_next(course):
    course.set(late=rule(DAILY))
    course.hand_in("ada")
    course.hand_in("bob")
    course.grade()
    (item,) = (review := course.review()).waiting()
    review.handed_in(item, "on time")
    course.hand_in("cy")
    course.grade()
    assert course.mark_of("ada") == course.mark_of("bob") == ("6", "marked")
    assert [item.students for item in course.review().waiting()] == [("cy",)]


def test_moodles_worksheet_gives_times_and_extensions_until_the_work_changes(course, tmp_path):
    course.set(late=rule(DAILY))
    for student in course.sheets:
        course.hand_in(student)
    course.grade()
    late = "Submitted for grading - 3 hours 5 mins late"
    rows = [
        ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Last modified (submission)"],
        ["Participant 1", "Ada", "Submitted for grading", "", "6", "Friday, 7 March 2031, 9:00 AM"],
        ["Participant 2", "Bob", late, "", "6", "Monday, 3 March 2031, 8:05 PM"],
        [
            "Participant 3",
            "Cy",
            f"{late} - Extension granted until: Thursday, 6 March 2031, 5:00 PM",
            "",
            "6",
            "Thursday, 6 March 2031, 8:05 PM",
        ],
    ]
    with (tmp_path / "worksheet.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    assert course.command("--times", tmp_path / "worksheet.csv").exit_code == 0
    assert [course.mark_of(id) for id in course.sheets] == [("6", "marked"), *[("5.4", "marked")] * 2]
    course.hand_in("ada", {"2": "no"})
    course.grade()
    assert course.mark_of("ada")[1] == "review"


def test_one_bad_row_in_a_table_of_times_saves_none(course, tmp_path):
    canvas(course, DAILY)
    (tmp_path / "times.csv").write_text("id;Handed in\nbob;2031-03-04 10:00\nada;yesterday\n")
    assert "times.csv, line 3" in course.command("--times", tmp_path / "times.csv").output
    assert course.review().log() == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("due: 2031-03-03 17:00\n", "time zone"),
        ("due: 2031-03-03 17:00 EST\n", "Europe/London"),
        ("due: 2031-03-03 17:00 Europe/Londn\n", "Did you mean 'Europe/London'"),
        ("due: 2031-03-03 UTC\n", "time of day"),
        ("late: {penalty: 10%}\n", "needs a due time"),
        (DUE + "late: {penalty: -1}\n", "marks to take off"),
        (DUE + "late: {penalty: 1, grace: 15}\n", "15 minutes"),
    ],
)
def test_a_rule_that_could_be_misread_is_refused(settings, message):
    with pytest.raises(WorkingsError, match=message):
        rule(settings)
