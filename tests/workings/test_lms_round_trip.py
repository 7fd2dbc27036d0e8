"""Each system from its roster to its gradebook, by the commands that the docs give."""

import time

from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import (
    BLACKBOARD_COLUMN,
    BLACKBOARD_EXPORT,
    BRIGHTSPACE_EXPORT,
    CANVAS_GRADEBOOK,
    MOODLE_WORKSHEET,
    blackboard_imports,
    blackboard_receipt,
    brightspace_attaches,
    brightspace_imports,
    canvas_attaches,
    canvas_imports,
    moodle_attaches,
    moodle_imports,
    zipped,
)
from tests.workings.course.posted import code_in, opened
from tests.workings.support import downloaded, run

ASSIGNMENT = (
    "title: Problem set 3\nquestions: [{exercise: norms, marks: 5}, {exercise: code-entropy, marks: 5}]\n"
)
SOLVED = '<div class="answer">'


def workings(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


def work_on_the_class_page(page, course, student):
    """Open the page as a student, type the right answers, and save the answers and the file for code."""
    page.goto((course.folder / "handout" / "class.html").as_uri())
    page.get_by_role("textbox").fill(student)
    page.get_by_role("button", name="Open my sheet").click()
    lines = [line.partition(": ") for line in course.answers(student).splitlines() if line[:1].isdigit()]
    for label, _, answer in lines:
        page.get_by_label(f"Answer {label}", exact=True).fill(answer)
    answers = downloaded(page, page.get_by_role("button", name="Save answers.txt"))
    return answers, downloaded(page, page.get_by_text("functions.py", exact=True).first)


def mark_and_return(course, files, to, *options):
    (download := course.folder / "submissions.zip").write_bytes(zipped(files))
    workings("grade", course.built, download, "--out", course.results, "--unconfined")
    workings("return", course.built, course.results, "--to", to, "--out", course.folder / "back", *options)
    return course.folder / "back" / f"{to}-grades.csv", course.folder / "back" / f"{to}-feedback.zip"


def test_canvas_from_its_gradebook_to_its_gradebook(page, tmp_path):
    course = LmsCourse(tmp_path, CANVAS_GRADEBOOK, "md,html", ASSIGNMENT)
    workings("handout", course.built, "--out", tmp_path / "handout")
    ada, _ = work_on_the_class_page(page, course, "alovelace")
    zoe, untouched = work_on_the_class_page(page, course, "zmuller")
    files = {
        "lovelaceada_4101_901_answers.txt": ada,
        "lovelaceada_4101_900_functions.py": course.solution("alovelace", "functions.py"),
        "müllerzoë_LATE_4102_902_set 3.zip": zipped({"answers (1).txt": zoe, "functions.py": untouched}),
        "obriensam_4103_903_answers.txt": ada,
    }
    gradebook, feedback = mark_and_return(course, files, "canvas", "--roster", course.roster, "--reveal")

    assert canvas_imports(gradebook, "Problem set 3 (881)") == {4101: 50, 4102: 25}
    comments = canvas_attaches(feedback, files)
    assert sorted(comments) == [4101, 4102]
    assert SOLVED in opened(tmp_path / "back" / "feedback.html", code_in(comments[4101]["answers.txt"]))


def test_moodle_from_its_worksheet_to_its_worksheet(page, tmp_path):
    course = LmsCourse(tmp_path, MOODLE_WORKSHEET, "md,html", ASSIGNMENT)
    workings("handout", course.built, "--out", tmp_path / "handout")
    handed_out, handed_out_at = moodle_attaches(tmp_path / "handout" / "moodle.zip"), time.time()
    assert sorted(handed_out) == [71, 72, 73, 74]
    ming, _ = work_on_the_class_page(page, course, "ming@example.edu")
    files = {
        "李明_74_assignsubmission_file/answers.txt": ming,
        **{
            f"Sam 1 OBrien_73_assignsubmission_file/{name}": content
            for name, content in handed_out[73].items()
        },
        "Sam 1 OBrien_73_assignsubmission_file/my answers.txt": course.answers("sam@example.edu"),
        "Sam 1 OBrien_73_assignsubmission_file/mine.py": course.solution("sam@example.edu", "functions.py"),
        "Zoë Müller_72_assignsubmission_file/work.zip": b"cut short",
    }
    gradebook, feedback = mark_and_return(course, files, "moodle", "--reveal")

    assert moodle_imports(gradebook, 100, handed_out_at) == {73: 100, 74: 50}
    attached = moodle_attaches(feedback)
    assert sorted(attached) == [73, 74]
    assert b"5 out of 10" in attached[74]["feedback.html"]
    assert SOLVED in attached[73]["feedback.html"].decode()


def test_blackboard_from_its_grade_center_to_its_grade_center(page, tmp_path):
    course = LmsCourse(tmp_path, BLACKBOARD_EXPORT, "md,html", ASSIGNMENT)
    workings("handout", course.built, "--out", tmp_path / "handout")
    zoe, _ = work_on_the_class_page(page, course, "z_muller")
    first, last = (f"Problem_set_3_alovelace_attempt_2031-03-0{day}-14-05-09" for day in (2, 3))
    files = {
        f"{first}_answers.txt": course.answers("alovelace", without=1),
        f"{last}_answers.txt": course.answers("alovelace"),
        f"{last}_functions.py": course.solution("alovelace", "functions.py"),
        f"{first}.txt": blackboard_receipt(),
        f"{last}.txt": blackboard_receipt(),
        "Problem_set_3_z_muller_attempt_2031-03-03-09-00-00_answers.txt": zoe,
        "Problem_set_3_muller_attempt_2031-03-03-09-30-00.txt": blackboard_receipt(
            "".join(f"<p>{line}</p>" for line in course.answers("muller").splitlines())
        ),
    }
    gradebook, feedback = mark_and_return(course, files, "blackboard", "--roster", course.roster)

    imported = blackboard_imports(gradebook, BLACKBOARD_COLUMN)
    assert {student: mark for student, (mark, _) in imported.items()} == {
        "alovelace": 15,
        "z_muller": 7.5,
        "muller": 7.5,
    }
    assert "<br>Mark: 5 out of 10<br>" in imported["z_muller"][1]
    assert not feedback.exists()


def test_brightspace_from_its_grade_book_to_its_grade_book(page, tmp_path):
    course = LmsCourse(tmp_path, BRIGHTSPACE_EXPORT, "md,html", ASSIGNMENT)
    workings("handout", course.built, "--out", tmp_path / "handout")
    zoe, _ = work_on_the_class_page(page, course, "zmuller")
    first, last = (f"71-900 - Ada Lovelace - Mar 3, 2031 {time}" for time in ("1130 AM", "105 PM"))
    files = {
        f"{first}/answers.txt": course.answers("alovelace", without=1),
        f"{last}/answers.txt": course.answers("alovelace"),
        f"{last}/functions.py": course.solution("alovelace", "functions.py"),
        "72-900 - Zoë Müller - Mar 3, 2031 926 AM/answers.txt": zoe,
        "74-900 - Sam Lee - Mar 3, 2031 930 AM/answers.txt": course.answers("slee2"),
        "index.html": "<html><body><table><tr><td>Lovelace, Ada</td></tr></table></body></html>",
    }
    gradebook, feedback = mark_and_return(course, files, "brightspace", "--roster", course.roster, "--reveal")

    assert brightspace_imports(gradebook, "Problem set 3") == {"alovelace": 20, "zmuller": 10, "slee2": 10}
    attached = brightspace_attaches(feedback, files)
    assert sorted(attached) == ["71-900", "72-900", "74-900"]
    assert SOLVED in attached["72-900"]["feedback.html"].decode()
