"""Reading scanners' tables. All of them are made up."""

import openpyxl
import pytest

from grader.errors import WorkingsError
from workings.intake.scanner import read_scanner


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "scan.csv").write_bytes(text.encode(encoding))
        return read_scanner(tmp_path / "scan.csv", 4)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "student,version,q1,q2,q3,q4\n1234,2,A,,C,E\n",
        "\ufeffStudent ID;Form;1;2;3;4\r\n1234;2;a; ;c;e\r\n",
        "Midterm, room 4\n\nID\tTest Version\tItem 1\tItem 2\tItem 3\tItem 4\n1234\t2\tA\t-\tC\tE",
        "q4,q3,q2,q1,version,student\nE,C,BLANK,A,2,1234\n",
        "student,version,score,q1,q2,q3,q4,q5,q6\n1234,2,75,A,,C,E,,\n",
        "Student ID,Key Version,Stu1,PriKey1,Points1,Stu2,PriKey2,Stu3,PriKey3,Stu4\n1234,2,A,B,0,,B,C,B,E\n",
        "student,version,q1,q2,q3,q4\n1234.0,2,1.0,,3.0,5.0\n",
        "student,version,q1,q2,q3,q4\n１２３４,2,1,0,3,5\n",
        "student,version,answers\n1234,2,A CE\n",
        'student,version,answers\n1234,2,"A,,C,E"\n',
        "1234,2,A,,C,E\n",
        "student,version,q1,q2,q3,q4\n1234,2,A,,C,E\nstudent,version,q1,q2,q3,q4\n,,,,,\n",
    ],
)
def test_layouts_give_the_same_row(read, text):
    (row,) = read(text)
    assert (row.student, row.version, row.answers, row.problems) == ("1234", "2", ("A", "", "C", "E"), ())


def test_utf_16_keeps_names(read):
    (row,) = read("id\tname\tversion\tq1\tq2\tq3\tq4\n007\tZoë Ash\tB\tA\tB\tC\tD\n", "utf-16")
    assert (row.student, row.name, row.version) == ("007", "Zoë Ash", "B")


def test_a_workbook_row_that_ends_in_blanks_is_not_short(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["student", "version", 1, 2, 3, 4])
    book.active.append([1234, 2, "A", "B"])
    book.save(tmp_path / "scan.xlsx")
    (row,) = read_scanner(tmp_path / "scan.xlsx", 4)
    assert (row.student, row.version, row.answers, row.problems) == ("1234", "2", ("A", "B", "", ""), ())


def test_two_marks_in_a_string_move_no_later_letter(read):
    (row,) = read('student,version,answers\n1,1,"A(B,D)*E"\n')
    assert row.answers == ("A", "marks on B and D", "scanned as “*”", "E")


@pytest.mark.parametrize(
    ("cells", "problem"), [("A,B,C", "is short"), ("A,B,C,D,E", "runs past"), (",,,", "has no answers")]
)
def test_a_doubtful_row_is_kept_and_says_why(read, cells, problem):
    good, bad = read(f"student,version,q1,q2,q3,q4\n1,1,A,B,C,D\n2,1,{cells}\n")
    assert not good.problems
    assert bad.line == 3 and problem in bad.problems[0]


def test_a_string_that_has_lost_a_leading_blank_is_doubted(read):
    _, row = read("student,version,answers\n1,1,ABCD\n2,1, BCD\n")
    assert "may have moved" in row.problems[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not laid out as a scanner's table of 4 questions"),
        ("student,version,q1,q2,q3,q4\n", "has headings but no rows"),
        ("student,version,q1,q2,q3\n1,1,A,B,C\n", "no column for question 4"),
        ("student,version,q1,q2,q2,q3,q4\n1,1,A,B,C,D,E\n", "more than one column for question 2"),
        ("name,version,q1,q2,q3,q4\nZoë Ash,1,A,B,C,D\n", "no column holds the students' ids"),
        ("student,version,q1,q2,q3,q4\n1,1,1,0,1,1\n", "could be A, a blank or a score"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(WorkingsError, match=cause):
        read(text)
