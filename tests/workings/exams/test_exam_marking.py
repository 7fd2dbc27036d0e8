"""From a scanner's table or answers files to marks. The students are made up."""

import csv
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

import workings


@dataclass
class Hall:
    """Those who sit `versions`, and their results."""

    exam: object
    folder: Path

    def __post_init__(self):
        self.results = self.folder / "results"
        self.first, self.second = self.exam.letters.values()
        self.roster = self.folder / "roster.csv"
        self.roster.write_text("id,name\n0011,Ada Ash\n0012,Ben Birch\n0013,Cy Cedar\n")

    def scan(self, *rows, name="scan.csv", **arguments):
        with (self.folder / name).open("w", newline="") as file:
            header = ["student", "version", *(f"q{n}" for n in range(1, 11))]
            csv.writer(file).writerows([header, *([id, version, *letters] for id, version, letters in rows)])
        return self.grade(self.folder / name, **arguments)

    def grade(self, source, **arguments):
        return workings.grade(
            self.exam.built, source, self.results, **{"roster": self.roster, "jobs": 1} | arguments
        )

    def review(self):
        return workings.Review(self.exam.built, self.results, "marker")


@pytest.fixture
def hall(versions, tmp_path):
    return Hall(versions, tmp_path)


def marks(grading):
    return {
        grade.student.id: (grade.score, grade.status) for grade in grading.grades if grade.status != "missing"
    }


def wrong(letter):
    return "A" if letter != "A" else "B"


def test_each_row_is_marked_against_its_version(hall):
    slips = ["", wrong(hall.second[1]), *hall.second[2:]]
    grading = hall.scan(("0011", "A", hall.first), ("12", "2", slips))
    assert marks(grading) == {"0011": (10, "marked"), "0012": (8, "marked")}
    assert grading.grades[2].score is None and not grading.waiting


def test_with_no_roster_the_scanned_ids_are_the_class(hall):
    grading = hall.scan(
        ("77", "1", hall.first), ("KEY", "1", hall.first), ("7*", "1", hall.first), roster=None
    )
    assert marks(grading) == {"77": (10, "marked")}
    assert len(grading.unclaimed) == 2


@pytest.mark.parametrize("version", ["", "E", "A", "*"])
def test_a_missing_unknown_or_misbubbled_version_waits_and_the_likely_one_is_named(hall, version):
    assert marks(hall.scan(("0011", version, hall.second)))["0011"][1] == "review"
    review = hall.review()
    (item,) = review.waiting()
    assert "fit Version 2 (B)" in review.describe(item)
    review.accept(item, sheet="B")
    assert marks(review.regrade(jobs=1)) == {"0011": (10, "marked")}


@pytest.mark.parametrize("mark", ["AB", "A,B", "(A B)", "*", "?", "F", "A*", "A (faint)", "MULT"])
def test_an_unclear_mark_is_never_taken_for_an_option(hall, mark):
    assert marks(hall.scan(("0011", "1", [mark, *hall.first[1:]]))) == {"0011": (9, "review")}


def test_a_marker_says_what_a_double_mark_means(hall):
    hall.scan(("0011", "1", ["AB", *hall.first[1:]]))
    review = hall.review()
    review.means(review.part("0011", "1"), hall.first[0])
    assert marks(review.regrade(jobs=1)) == {"0011": (10, "marked")}


def test_no_row_is_lost(hall):
    rows = [
        ("0011", "1", hall.first),
        ("0011", "1", hall.first),
        ("0012", "1", hall.first),
        ("0012", "2", hall.second),
        ("0013", "1", hall.first[:6]),
        ("0099", "1", hall.first),
        ("", "2", hall.second),
    ]
    grading = hall.scan(*rows)
    fates = {file.name: file.fate for file in grading.files}
    expected = ["marked", "ignored", "review", "review", "marked", "review", "review"]
    assert fates == {f"scan.csv, line {line}": fate for line, fate in enumerate(expected, 2)}
    assert [grade.status for grade in grading.grades] == ["marked", "review", "review"]


def test_two_rows_with_no_id_and_the_same_letters_can_go_to_two_students(hall):
    hall.scan(("", "1", hall.first), ("", "1", hall.first))
    review = hall.review()
    for item, student in zip(review.waiting(), ["0011", "0012"], strict=True):
        review.assign(item, student)
    assert marks(review.regrade(jobs=1)) == {"0011": (10, "marked"), "0012": (10, "marked")}


def test_a_row_that_is_assigned_stays_so_when_the_table_is_marked_again(hall):
    rows = [("0099", "2", hall.second)]
    hall.scan(*rows)
    review = hall.review()
    review.assign(*review.waiting(), "0013")
    grading = hall.scan(*rows, ("0011", "1", hall.first))
    assert marks(grading) == {"0011": (10, "marked"), "0013": (10, "marked")} and not grading.waiting


def test_a_corrected_table_is_marked_and_a_row_that_left_it_is_kept_until_a_marker_ignores_it(hall):
    hall.scan(("0099", "2", hall.second), ("0011", "", hall.first))
    grading = hall.scan(("0013", "2", hall.second), ("0011", "1", hall.first))
    assert marks(grading) == {"0011": (10, "marked"), "0013": (10, "marked")}
    (left,) = grading.unclaimed
    assert "“0099”" in left.problem


def test_a_second_room_adds_to_the_first_and_replaces_nobody(hall):
    hall.scan(("0011", "1", hall.first), ("0012", "1", hall.first))
    grading = hall.scan(
        ("0013", "2", hall.second), ("0012", "2", hall.second), name="room-2.csv", roster=None
    )
    assert marks(grading)["0011"] == marks(grading)["0013"] == (10, "marked")
    assert marks(grading)["0012"][1] == "review"


def test_a_second_room_is_no_correction_though_its_table_has_the_same_name(hall):
    hall.scan(("0011", "1", hall.first), ("0012", "1", hall.first))
    grading = hall.scan(("0013", "1", hall.first), ("0012", "1", list(map(wrong, hall.first))))
    assert marks(grading) == {"0011": (10, "marked"), "0012": (None, "review"), "0013": (10, "marked")}


def test_a_corrected_copy_replaces_its_rows_under_any_name_and_the_first_cannot_undo_it(hall):
    misread = [("0011", "1", hall.first), ("0012", "1", ["AB", *hall.first[1:]])]
    hall.scan(*misread)
    hall.scan(misread[0], ("0012", "1", hall.first), name="fixed.csv")
    grading = hall.scan(*misread, name="copy.csv")
    assert marks(grading) == {"0011": (10, "marked"), "0012": (10, "marked")} and not grading.waiting


def test_an_id_that_was_corrected_away_leaves_no_mark_behind(hall):
    hall.scan(("0011", "1", hall.first), ("0012", "2", hall.second))
    grading = hall.scan(("0011", "1", hall.first), ("0013", "2", hall.second))
    assert marks(grading) == {"0011": (10, "marked"), "0013": (10, "marked")}
    assert "corrected table does not have" in grading.unclaimed[0].problem


def test_a_roster_that_comes_later_keeps_the_decisions(hall):
    hall.scan(("11", "1", ["AB", *hall.first[1:]]), roster=None)
    review = hall.review()
    review.mark(review.part("11", "1"), 1)
    grading = hall.grade(None)
    assert marks(grading) == {"0011": (10, "marked")}
    assert [grade.student.name for grade in grading.grades] == ["Ada Ash", "Ben Birch", "Cy Cedar"]
    assert [str(change) for change in grading.changes] == ["0011: 9 (review) → 10, decision"]
    assert not (grading.left_out or (hall.results / "feedback" / "11.md").exists())
    review = hall.review()
    review.mark(review.part("0011", "1"), 0)
    assert marks(hall.grade(None)) == {"0011": (9, "marked")}


def test_a_roster_that_comes_later_keeps_assigned_rows_and_holds(hall):
    hall.scan(("11", "1", hall.first), ("", "2", hall.second), ("14", "1", hall.first), roster=None)
    review = hall.review()
    review.assign(review.waiting()[0], "12")
    hall.grade(None, roster=None)
    workings.return_marks(hall.exam.built, hall.results, to="mail", out=hall.folder / "sent", hold=["12"])
    hall.roster.write_text("id\n0011\n0012\n0014\n")
    assert marks(hall.grade(None, reveal=True)) == dict.fromkeys(("0011", "0012", "0014"), (10, "marked"))
    returned = workings.return_marks(hall.exam.built, hall.results, to="mail", out=hall.folder / "again")
    assert set(returned.marks) == {"0011", "0014"}


def test_the_decisions_on_a_student_who_left_do_not_pass_to_one_with_a_like_id(hall):
    hall.roster.write_text("id\n011\n11\n")
    hall.scan(("11", "1", hall.first))
    hall.review().adjust("011", -3, "Talked")
    hall.roster.write_text("id\n11\n")
    assert marks(hall.grade(None)) == {"11": (10, "marked")}


def test_answers_files_choose_their_version_by_its_code(hall):
    (hall.folder / "in/0012").mkdir(parents=True)
    shutil.copy(hall.exam.built / "private/solutions/variant-2/answers.txt", hall.folder / "in/0012")
    assert marks(hall.grade(hall.folder / "in")) == {"0012": (10, "marked")}


def test_a_paper_for_each_student_needs_no_version(exam):
    exam.build("[norms, entropy]", roster=exam.write("roster.csv", "id\nada\nben\n"))
    rows = "".join(f"{id},{','.join(letters)}\n" for id, letters in exam.letters.items())
    grading = workings.grade(
        exam.built, exam.write("scan.csv", f"student,q1,q2\n{rows}"), exam.folder / "out", jobs=1
    )
    assert marks(grading) == {"ada": (2, "marked"), "ben": (2, "marked")}


def test_marks_are_reported_and_returned_with_the_solution_of_the_version_that_was_sat(hall):
    hall.roster.write_text(
        "Identifier,Full name,ID number,Email address,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 5,Ada Ash,0011,ada@example.org,,10,-\n"
    )
    hall.scan(("11", "B", [wrong(hall.second[0]), *hall.second[1:]]))
    workings.report(hall.exam.built, hall.results, jobs=1)
    assert "<b>10</b>" in (hall.results / "report.html").read_text(encoding="utf-8")
    workings.return_marks(hall.exam.built, hall.results, to="moodle", out=hall.folder / "up", reveal=True)
    (gradebook,), (feedback,) = ((hall.folder / "up").glob(kind) for kind in ("*.csv", "*.zip"))
    with gradebook.open(encoding="utf-8-sig") as file:
        assert [float(row["Grade"]) for row in csv.DictReader(file)] == [9]
    shutil.unpack_archive(feedback, hall.folder / "sent")
    sent = "".join(path.read_text(encoding="utf-8") for path in (hall.folder / "sent").rglob("*.md"))
    assert "Version 2 (B)" in sent and "Version 1" not in sent
