import csv
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from grader.errors import WorkingsError
from grader.handin.answers_file import answers_text
from grader.records.key import Student
from grader.records.results import Outcome
from tests.grader.marking.keys import filled, sheet
from tests.workings.course.lms_files import zipped
from tests.workings.grading.course import Course
from tests.workings.support import contents, run
from workings.marks.feedback import feedback_text
from workings.marks.grading import grade


def without_header(text):
    return text.split("\n", 2)[2]


def test_grades_have_a_row_a_student_and_a_column_a_question(course):
    course.hand_in("ada")
    course.hand_in("bob", {"1a": "0.6", "1b": "0.36", "3": "2 31\n1.5 0"})
    course.grade()
    assert (course.out / "grades.csv").read_text().splitlines() == [
        "student,name,score,out_of,status,square,even,table",
        "ada,Ada,6,6,marked,3,1,2",
        "bob,Bob,4.5,6,marked,2,1,1.5",
        "cy,Cy,,6,missing,,,",
    ]
    assert "Worked correctly from your own answer to 1a" in course.feedback("bob")
    assert (course.out / ".gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    ("content", "mark", "said"),
    [
        ("", ("0", "empty"), "Nothing is answered"),
        (answers_text("bob", "CODE-1", sheet(1).parts), ("0", "empty"), "Nothing is answered"),
        (b"%PDF-1.4 ...", ("", "garbled"), "PDF"),
        (b"\x00\x01\x02\xff" * 9, ("", "garbled"), "binary"),
        ("the answers are 3, 4 and no", ("", "garbled"), "label"),
        (filled("bob", sheet(1)) + "\nthanks", ("6", "review"), "belongs to no part"),
        (filled("bob", sheet(1)) + "2: yes", ("5", "review"), "answered 2 times"),
        (filled("bob", sheet(1), {"1a": "0.3 or 0.4"}), ("5", "review"), "could not be read"),
        (filled("ada", sheet(0)), ("", "review"), "another student's sheet"),
        (filled("bob", sheet(1)).replace("CODE-1", "XXXX-99"), ("", "review"), "unknown sheet code"),
        (filled("ada", sheet(1)).replace("sheet: CODE-1", ""), ("", "review"), "names another student"),
        (filled("bob", sheet(1)).replace("CODE-1", "code 1"), ("6", "marked"), "Mark: 6"),
        (without_header(filled("bob", sheet(1))), ("6", "marked"), "Mark: 6"),
    ],
    ids=count(),
)
def test_what_is_wrong_with_a_submission_affects_that_student_alone(course, content, mark, said):
    course.hand_in("ada")
    course.hand_in("bob", content)
    course.grade()
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("6", "marked"), mark)
    assert said in course.feedback("bob")
    assert {row["student"] for row in course.table("review.csv")} == (
        {"bob"} if mark[1] in ("review", "garbled") else set()
    )


def test_only_markers_learn_whose_sheet_a_student_handed_in(course):
    course.hand_in("bob", course.model("ada"))
    course.grade()
    assert "ada's" in course.table("review.csv")[0]["problem"]
    assert "ada" not in course.feedback("bob")


@pytest.mark.parametrize(
    ("text", "mark", "said"),
    [
        (filled("ada", sheet(0)), ("6", "marked"), "CODE-0"),
        (filled("ada", sheet(7)), ("6", "marked"), "CODE-7"),
        (without_header(filled("ada", sheet(0))), ("", "review"), "no sheet code"),
        (filled("ada", sheet(0)).replace("CODE-0", "CODE-7"), ("", "review"), "sheet CODE-0 better"),
    ],
    ids=count(),
)
def test_the_code_chooses_among_a_students_sheets(course, text, mark, said):
    course.sheets["ada"].append(sheet(7))
    course.rebuild()
    course.hand_in("ada", text)
    course.grade()
    assert course.mark_of("ada") == mark
    assert said in course.feedback("ada")


@pytest.mark.parametrize("damage", [lambda path: path.write_text("{"), lambda path: path.unlink()])
def test_a_damaged_key_file_does_not_stop_the_class(course, damage):
    course.hand_in("ada")
    course.hand_in("bob")
    damage(course.key.sheets_path("ada"))
    assert "ada.json" in str(course.grade())
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("", "review"), ("6", "marked"))
    course.rebuild()
    (change,) = grade(course.built, None, course.out).changes
    assert str(change) == "ada: review → 6, restored key"


def test_the_summarys_counts_add_up(course):
    course.hand_in("ada")
    course.hand_in("ada", "junk", ".DS_Store")
    course.hand_in("bob", {"2": "maybe"})
    course.hand_in("nobody", "1a: 3")
    assert str(course.grade()).splitlines()[:2] == [
        "3 students: 1 marked, 1 in review, 1 missing.",
        "4 files: 2 marked, 1 ignored, 1 in review.",
    ]


def test_answers_are_given_only_with_reveal_and_a_later_run_takes_them_back(course):
    def showing_answers():
        return {name for name, data in contents(course.out).items() if b"4321" in data}

    course.hand_in("ada", {"3": "1 1; 1 1"})
    course.hand_in("bob", filled("bob", sheet(1), {"3": ""}).replace("CODE-1", "ZZ"))
    assert course.grade(reveal=True).results.revealed
    # Bob may be asked for his file again, and Cy may yet hand in.
    assert showing_answers() == {"feedback/ada.md", "results.json"}
    assert not course.grade().results.revealed
    assert not showing_answers()


def test_names_and_answers_stay_text(tmp_path):
    course = Course(tmp_path, ["../x", "ada"])
    names = [Student(id="../x", name="=SUM(A1)"), Student(id="ada", name="Zoë O'Brien_#1 & 李明 <b>")]
    course.key.write_index(course.key.index().but(students=tuple(names)))
    course.hand_in("ada", {"1a": "=cmd|x", "2": "<script>\x1b[2J `x`", "1b": "![i](http://x)"})
    course.grade()
    assert [row["name"] for row in course.table("grades.csv")] == ["'=SUM(A1)", names[1].name]
    assert course.table("review.csv")[0]["given"] == "'=cmd|x"
    assert {path.name for path in tmp_path.iterdir()} == {"built", "download", "results"}
    assert b"\x1b" not in (course.out / "review.csv").read_bytes()
    page = MarkdownIt().render(course.feedback("ada"))
    assert "Zoë O'Brien_#1 &amp; 李明 &lt;b&gt;" in page
    assert not any(markup in page for markup in ("<script", "<img", "<a ", "\x1b"))


def test_feedback_on_a_function_keeps_its_code_spans_and_nothing_else(course):
    course.hand_in("ada")
    result = course.grade().results.students[0]
    outcome = Outcome(verdict="incorrect", message="`f([1])` raised <b>*x*</b> `.\n# Next\n1. last")
    result = result.but(parts=(result.parts[0].but(given="", outcome=outcome),))
    assert (
        MarkdownIt()
        .render(feedback_text(result, "Set"))
        .endswith(
            "<p><code>f([1])</code> raised &lt;b&gt;*x*&lt;/b&gt; `.</p>\n<p># Next</p>\n<p>1. last</p>\n"
        )
    )


def test_a_download_of_late_students_keeps_everyone_elses_work(course):
    course.hand_in("ada")
    course.hand_in("bob", {"2": "yes"})
    course.hand_in("nobody", "1a: 3")
    course.grade()
    course.new_download()
    course.hand_in("cy")
    grading = course.grade()
    assert [course.mark_of(student)[0] for student in course.sheets] == ["6", "5", "6"]
    assert list(map(str, grading.changes)) == ["cy: missing → 6, new submission"]
    assert (grading.carried_over, len(grading.files), len(grading.unclaimed)) == (2, 4, 1)


def test_a_resubmission_counts_and_the_earlier_file_is_kept(course):
    course.hand_in("ada", {"1a": "777"})
    course.grade()
    course.hand_in("ada")
    course.grade()
    assert course.mark_of("ada") == ("6", "marked")
    assert any(b"1a: 777" in data for data in contents(course.out / "received").values())


def test_a_stray_file_leaves_review_once_it_turns_up_as_a_students(course):
    course.hand_in("unknown", without_header(course.model("ada")))
    assert course.grade().waiting == 1
    (course.download / "unknown").rename(course.download / "ada")
    assert course.grade().waiting == 0


def test_a_corrected_key_lists_whose_marks_changed(course):
    course.hand_in("ada", {"2": "no"})
    course.hand_in("bob")
    course.grade()
    square, even, table = sheet(0).questions
    even = even.but(parts=(even.parts[0].but(answer=False),))
    course.sheets["ada"] = [sheet(0).but(questions=(square, even, table))]
    course.rebuild()
    assert "ada: 5 → 6, corrected key" in run("grade", course.built, "--out", course.out).output
    course.grade()
    (row,) = course.table("changes.csv")
    assert (row["student"], row["parts"], row["why"]) == ("ada", "2: 0/1 → 1/1", "corrected key")


@pytest.mark.parametrize("name", ["review.csv", "grades.csv"])
def test_what_somebody_typed_into_a_table_is_not_lost(course, name):
    course.hand_in("ada", {"2": "maybe"})
    course.grade()
    course.hand_in("bob", {"2": "maybe"})
    assert not course.grade().set_aside
    typed = (course.out / name).read_bytes() + b"give her one mark\n"
    (course.out / name).write_bytes(typed)
    grading = course.grade()
    assert grading.set_aside[0].read_bytes() == typed
    assert grading.set_aside[0].name in str(grading)


def test_a_run_stopped_at_any_write_is_finished_by_the_next(course, monkeypatch):
    course.hand_in("ada", {"2": "maybe"})
    course.grade()
    start = shutil.copytree(course.out, course.out.with_name("start"))
    course.hand_in("ada")
    course.hand_in("nobody", "1a: 3")
    course.grade()
    unbroken, replace = contents(course.out), os.replace
    for last in count():
        writes = count()

        def stop_at_last(*paths, last=last, writes=writes):
            if next(writes) == last:
                raise KeyboardInterrupt
            replace(*paths)

        shutil.rmtree(course.out)
        shutil.copytree(start, course.out)
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", stop_at_last)
            try:
                course.grade()
                break
            except KeyboardInterrupt:
                pass
        course.grade()
        assert contents(course.out) == unbroken, last
    assert last > 10


def test_two_processes_give_the_same_files_as_one(course):
    course.hand_in("ada", {"1a": "0.6"})
    course.hand_in("bob", course.model("ada"))
    course.grade(jobs=1)
    grade(course.built, course.download, course.out.with_name("other"), jobs=2)
    assert contents(course.out) == contents(course.out.with_name("other"))


def test_grading_imports_no_solver_and_no_templates(course):
    course.hand_in("ada")
    script = "import sys, workings.marks.grading as g; g.grade(*sys.argv[1:]); print(*sys.modules)"
    arguments = [sys.executable, "-c", script, course.built, course.download, course.out]
    modules = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.split()
    assert not {"sympy", "exercises", "solutions", "templates", "jinja2"} & set(modules)


@pytest.mark.parametrize(("percent", "status"), [(None, 0), (0, 0), (50, 0), (50.1, 1)])
def test_the_exit_status_is_zero_unless_a_student_is_under_the_bar(tmp_path, percent, status):
    course = Course(tmp_path, ["ada", "bob"])
    course.hand_in("ada")
    course.hand_in("bob", {"1a": "", "1b": ""})
    bar = [] if percent is None else ["--fail-under", percent]
    assert run("grade", course.built, course.download, "--out", course.out, *bar).exit_code == status


def test_a_student_with_no_mark_is_under_any_bar(course):
    course.hand_in("ada")
    assert [grade.student.id for grade in course.grade().under(1)] == ["bob", "cy"]


def test_results_do_not_go_where_they_would_do_harm(course):
    for out in (course.download / "results", course.built / "students" / "results", course.built):
        with pytest.raises(WorkingsError, match="folder"):
            grade(course.built, course.download, out)
        assert not (out / ".gitignore").exists()


def test_another_assignments_results_are_not_overwritten(course):
    course.grade()
    course.key.write_index(course.key.index().but(assignment="ps2"))
    with pytest.raises(WorkingsError, match="results of 'ps1'"):
        course.grade()


def test_a_link_in_a_submission_is_not_followed(course, tmp_path):
    (tmp_path / "model.txt").write_text(course.model("ada"))
    (course.download / "ada").mkdir()
    (course.download / "ada" / "answers.txt").symlink_to(tmp_path / "model.txt")
    course.grade()
    assert course.mark_of("ada")[0] in ("", "0")
    assert not any(b"4321" in data for data in contents(course.out).values())


def test_a_classmates_file_has_no_mark_anywhere_until_a_marker_settles_it(course):
    course.hand_in("ada")
    course.hand_in("bob", course.model("ada"))
    course.hand_in("cy", b"\x89PNG")
    assert "3 files: 1 marked, 2 in review." in str(course.grade(ci=True))
    assert "bob,Bob,,6,review,,,\n" in (course.out / "grades.csv").read_text()
    assert "| bob | Bob |  | review |" in (course.out / "summary.md").read_text()
    assert "correct" not in course.feedback("bob")
    review = course.review()
    review.accept(review.submission("bob"), "CODE-0")
    summary = str(review.regrade())
    assert "3 files: 2 marked, 1 in review." in summary
    assert "bob: review → 6, decision" in summary


def test_a_photo_in_a_zip_is_kept_for_the_marker_and_is_no_zero(course):
    course.hand_in("ada", zipped({"IMG_1.heic": "the working"}), "work.zip")
    course.grade()
    assert course.mark_of("ada") == ("", "review")
    review = course.review()
    path = review.describe(review.submission("ada")).split("File:")[1].strip()
    assert Path(path).read_text() == "the working"


def test_tables_are_plain_utf8_for_scripts(course):
    course.key.write_index(course.key.index().but(students=(Student(id="ada", name="Zoë 李"),)))
    course.grade()
    course.hand_in("ada", {"2": "peut-être"})
    course.grade()
    for name, first in (("grades", "student"), ("review", "item"), ("changes", "student")):
        with (course.out / f"{name}.csv").open(encoding="utf-8") as file:
            (row,) = csv.DictReader(file)
        assert (next(iter(row)), row["name"]) == (first, "Zoë 李")


def test_no_report_outlives_the_marks_that_it_shows(course):
    course.hand_in("ada", {"2": "maybe"})
    course.grade(ci=True)
    (course.out / "report.html").write_text("5 of 6")
    course.grade()
    assert (course.out / "report.html").exists()
    review = course.review()
    review.mark(review.part("ada", "2"), 1)
    assert "workings report" in str(review.regrade())
    assert "6 of 6" in (course.out / "summary.md").read_text()
    assert "<error" not in (course.out / "junit.xml").read_text()
    assert not (course.out / "report.html").exists()


def test_dropping_a_question_shows_what_marks_are_out_of(course):
    course.hand_in("ada", {"2": ""})
    course.grade()
    review = course.review()
    review.drop(review.question("2"))
    assert list(map(str, review.regrade().changes)) == ["ada: 5/6 → 5/5, decision"]


def test_only_students_whose_inputs_changed_are_marked_again(course):
    for student in course.sheets:
        course.hand_in(student, {"2": "maybe"} if student != "cy" else None)
    assert course.grade().marked == ("ada", "bob", "cy")
    assert course.grade().marked == ()
    course.hand_in("cy", {"1a": "9"})
    assert course.grade().marked == ("cy",)
    review = course.review()
    review.mark(review.part("cy", "1a"), 1)
    assert review.regrade().marked == ("cy",)
    review.means(*review.waiting(), "yes")
    assert review.regrade().marked == ("ada", "bob")
    course.sheets["bob"].append(sheet(7))
    course.rebuild()
    assert course.grade().marked == ("bob",)
    patched = contents(course.out)
    assert course.grade(afresh=True).marked == ("ada", "bob", "cy")
    assert contents(course.out) == patched


@pytest.mark.parametrize("name", ["results.json", "feedback/ada.md", ".marked.json"])
@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_text(path.read_text().replace("2", "1"))]
)
def test_whatever_is_worked_out_is_made_again_if_it_was_altered(course, name, harm):
    course.hand_in("ada")
    course.grade()
    before = contents(course.out)
    harm(course.out / name)
    grade(course.built, None, course.out)
    assert contents(course.out) | {"changes.csv": b""} == before | {"changes.csv": b""}


def test_results_of_a_later_release_are_left_alone(course):
    course.grade()
    (course.out / "results.json").write_text('{\n "format": 99\n}')
    course.hand_in("ada")
    before = contents(course.out)
    with pytest.raises(WorkingsError, match="later release"):
        course.grade()
    assert contents(course.out) == before


def test_a_file_of_too_many_lines_is_refused_but_comments_do_not_count(course):
    course.hand_in("ada", course.model("ada") + "#\n\n" * 30_000)
    course.hand_in("bob", course.model("bob") + "1a:\n" * 20_000)
    course.grade()
    assert (course.mark_of("ada"), course.mark_of("bob")) == (("6", "marked"), ("", "garbled"))
    assert "20,000 lines" in course.feedback("bob")
