import re
import shutil

import numpy as np
import pytest
from scipy.stats import pearsonr

from grader.analysis.item_analysis import analyse_parts, percentages
from grader.records.results import load_results
from tests.workings.course.lms_course import LmsCourse
from tests.workings.support import contents, run
from workings import Review, report

HOSTILE = "<script>alert(1)</script> & {{ 7*7 }}"
ASSIGNMENT = f"""\
title: "{HOSTILE}"
questions: [entropy, entropy, entropy, norms, norms, norms, {{exercise: norms, same_for_all: true}}]
"""
STUDENTS = [f"s{number}" for number in range(14)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """s0 copies s1 under their own heading, s2 hands in s3's file, s13 hands in nothing."""
    roster = "id,name\n" + "".join(f"{student},{HOSTILE}\n" for student in STUDENTS)
    course = LmsCourse(tmp_path_factory.mktemp("report"), roster, assignment=ASSIGNMENT)
    answers = {
        student: course.answers(student, without=4 + at % 5) for at, student in enumerate(STUDENTS[:-1])
    }
    for student in STUDENTS[4:10]:
        answers[student] = re.sub("1b: (.*)", r"1b: \1 * ln(2)", answers[student])
    for student in STUDENTS[8:12]:
        answers[student] = re.sub("2b: (.*)", r"2b: 3 * \1", answers[student])
    answers["s0"] = "".join(answers["s0"].splitlines(True)[:2] + course.answers("s1").splitlines(True)[2:])
    answers["s2"] = course.answers("s3")
    course.grade({f"{student}/answers.txt": text for student, text in answers.items()})
    return course


def test_the_report_finds_copiers_and_departures_and_changes_no_mark(course, tmp_path):
    before = contents(course.results)
    found = report(course.built, course.results, out=tmp_path / "report.html", jobs=1)
    assert {case.student: case.sources for case in found.copying} == {"s0": ("s1",), "s2": ("s3",)}
    assert not any(match.answer.label.startswith("7") for case in found.copying for match in case.matches)
    nats, tripled = found.departures
    assert (nats.label, nats.students, bool(nats.mistake)) == ("1b", 6, True)
    assert (tripled.label, tripled.description, tripled.mistake) == ("2b", "the key times 3", "")
    assert contents(course.results) == before


def test_the_statistics_agree_with_scipy_and_leave_out_missing_and_doubtful_work(course):
    results = load_results(course.results).students
    counted = [result for result in results if result.student.id not in ("s2", "s13")]
    scores = np.array([[float(part.score) for part in result.parts] for result in counted])
    out_of = np.array([float(part.out_of) for part in counted[0].parts])
    assert percentages(results) == pytest.approx(100 * scores.sum(axis=1) / out_of.sum())
    for part, column, worth in zip(analyse_parts(results), scores.T, out_of, strict=True):
        assert part.facility == pytest.approx(column.mean() / worth)
        expected = pearsonr(column, scores.sum(axis=1) - column)[0] if np.ptp(column) else None
        assert part.discrimination == pytest.approx(expected)


def test_the_page_is_offline_and_peoples_text_stays_text(course, page, tmp_path):
    assert (
        run("report", course.built, course.results, "--out", tmp_path / "r.html", "--jobs", 1).exit_code == 0
    )
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "r.html").as_uri())
    assert requests == [(tmp_path / "r.html").as_uri()]
    assert (page.locator("h1").inner_text(), page.locator("script").count()) == (HOSTILE, 0)
    assert sorted(page.locator("h3").all_inner_texts()) == [f"{HOSTILE} (s0)", f"{HOSTILE} (s2)"]
    bars = page.get_by_role("img", name="Students in each tenth").get_attribute("aria-label")
    assert sum(map(int, re.findall(r"\d+", bars))) == 12


@pytest.mark.parametrize(("width", "media"), [(375, "screen"), (700, "screen"), (680, "print")])
def test_no_column_is_lost_on_paper_or_a_narrow_screen(course, page, tmp_path, width, media):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    page.goto(report(course.built, course.results, out=tmp_path / "r.html", jobs=1).page.as_uri())
    edges = page.locator("table").evaluate_all("all => all.map(table => table.getBoundingClientRect().right)")
    assert len(edges) > 3 and max(edges) <= width


def test_the_evidence_stays_when_a_copier_is_rejected_and_is_in_peoples_words(course, tmp_path):
    results = shutil.copytree(course.results, tmp_path / "results")
    before = report(course.built, results, jobs=1)
    review = Review(course.built, results, "kim")
    for student in ("s0", "s2"):
        review.reject(review.submission(student))
    review.regrade()
    after = report(course.built, results, jobs=1)
    assert after.copying == before.copying
    text = after.page.read_text(encoding="utf-8")
    assert text.count("given this work no marks") == 2 and "Find the entropy" in text
    wrong = after.copying[0].matches[0].answer
    assert f"{wrong.label}: {wrong.key}\n" in course.answers(after.copying[0].student)


@pytest.mark.parametrize("handed_in", [0, 1])
def test_a_class_with_next_to_no_marks_still_gets_a_report(tmp_path, handed_in):
    course = LmsCourse(tmp_path, "id\nada\nbob\n")
    course.grade({"ada/answers.txt": course.answers("ada") * handed_in})
    (course.built / "private" / "key" / "sheets" / "bob.json").write_text("damaged")
    text = report(course.built, course.results).page.read_text(encoding="utf-8")
    assert ("Nothing has been marked yet" in text) == (not handed_in)
    assert "their key cannot be read: <bdi>bob" in text


def test_the_report_replaces_no_result_and_is_never_handed_out(course):
    for out, cause in [
        (course.results / "grades.csv", "must end in .html"),
        (course.built / "students/r.html", "handed out"),
    ]:
        assert cause in run("report", course.built, course.results, "--out", out).output
    assert "no results in" in run("report", course.built, course.folder).output
