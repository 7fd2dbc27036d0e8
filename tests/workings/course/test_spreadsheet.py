from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import WorkingsError
from tests.workings.course.lms_files import table
from workings.support.spreadsheet import read_rows, write_csv, xlsx_bytes


def cells(path):
    return [list(row.cells) for row in read_rows(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_text_table_gives_the_same_cells(tmp_path, encoding, separator, line_end):
    lines = [f"id{separator}name", "", f'007{separator}"Müller, Zoë"', separator, f"8{separator} José "]
    (path := tmp_path / "t.csv").write_bytes(line_end.join(lines).encode(encoding))
    assert cells(path) == [["id", "name"], ["007", "Müller, Zoë"], ["8", "José"]]
    assert [row.line for row in read_rows(path)] == [1, 3, 5]


def test_commas_in_names_and_decimals_do_not_outvote_semicolons(tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "Marks, autumn\nname;mark\nLovelace, Ada;1,5\nBoole, George;2,5\n"
    )
    assert cells(path)[2] == ["Lovelace, Ada", "1,5"]


def test_excels_separator_line_and_text_guards_are_understood(tmp_path):
    (path := tmp_path / "t.csv").write_text('sep=;\n="007";a,b,c\n')
    assert cells(path) == [["007", "a,b,c"]]


def test_a_quotation_mark_that_would_swallow_rows_is_refused_by_line(tmp_path):
    (path := tmp_path / "t.csv").write_text('id,name\na,"Ada\nb,Bob\n')
    with pytest.raises(WorkingsError, match="line 2: a quotation mark"):
        read_rows(path)


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["old"])
    book.active.sheet_state = "hidden"
    book.create_sheet("Empty")
    sheet = book.create_sheet("Class")
    sheet["B3"], sheet["C3"], sheet["D3"], sheet["E3"] = 1201, 1201, "0042", 20310000012345
    sheet["C3"].number_format = "000000"
    book.active = 2
    book.save(path := tmp_path / "named wrongly.csv")
    assert [(row.line, row.cells) for row in read_rows(path)] == [
        (3, ("", "1201", "001201", "0042", "20310000012345"))
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04junk", "as a workbook"),
        (b"\x89PNG\0\0\0\rIHDR", "neither text"),
    ],
)
def test_a_file_that_is_no_table_is_named_as_such(tmp_path, content, cause):
    (path := tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(WorkingsError, match=cause):
        read_rows(path)


def test_formulas_are_written_as_text_and_numbers_as_numbers(tmp_path):
    write_csv(
        path := tmp_path / "t.csv", [["=SUM(A1)", " @x", "+A1", "-1+2", "-0.5", Fraction(-2, 3), 7, None]]
    )
    assert table(path) == [["'=SUM(A1)", "' @x", "'+A1", "'-1+2", "-0.5", "-0.67", "7", ""]]


def test_excel_is_told_the_encoding_only_where_it_matters(tmp_path):
    write_csv(path := tmp_path / "t.csv", [["student"]])
    assert path.read_bytes() == b"student\r\n"
    write_csv(path, [["李明"]])
    assert path.read_bytes() == "李明\r\n".encode()
    write_csv(path, [["李明"]], for_lms=True)
    assert path.read_bytes() == "李明\r\n".encode("utf-8-sig")


@given(st.text("=+-@'\",;\n 1aé", min_size=1).filter(lambda text: text == text.strip()))
def test_what_is_written_is_read_back(tmp_path_factory, text):
    write_csv(path := tmp_path_factory.getbasetemp() / "round.csv", [["item", "given"], ["1", text]])
    assert cells(path)[1] == ["1", text]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "cover",
    [
        [["Exported from Registry"]],
        [["Course", "ML"], ["Students", 2]],
        [["Students:", 2], ["Printed on", "3 May"]],
        [["Column", "Meaning"], ["Student ID", "As on the card"], ["Name", "As on the passport"]],
    ],
)
@pytest.mark.parametrize(
    "listed",
    [
        [["id", "name"], ["ada", "Ada"], ["zoe", "Zoë"], ["cy", "Cy"]],
        [["student", "q1"], ["a", "B"], ["b", "C"], ["c", "A"]],
    ],
)
def test_a_cover_sheet_is_passed_over(tmp_path, cover, listed):
    staff = [["name", "email"], ["Kim", "kim@example.edu"]]
    assert cells(workbook(tmp_path / "t.xlsx", Cover=cover, Class=listed, Staff=staff)) == listed


def test_a_bare_list_is_found_behind_a_cover_sheet(tmp_path):
    path = workbook(tmp_path / "t.xlsx", Cover=[["Exported from Registry"]], Class=[["ada"], ["zoe"]])
    assert cells(path) == [["ada"], ["zoe"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([["id"], ["ada"]], [["id"], ["zoe"]]),
        ([["ada"], ["zoe"]], [["email"], ["kim@example.edu"]]),
        ([["Exported from Registry"]], [["Ada Lovelace"], ["Zoë Müller"]]),
    ],
)
def test_a_workbook_in_which_either_sheet_could_be_the_class_is_refused(tmp_path, first, second):
    with pytest.raises(WorkingsError, match="the sheets 'A' and 'B' could each"):
        read_rows(workbook(tmp_path / "t.xlsx", A=first, B=second))


def test_a_written_workbook_keeps_accents_zeros_and_text_as_text(tmp_path):
    rows = [["student", "name", "score"], ["007", "Zoë", Fraction(2, 3)], ["=A1", "李明\ud800", None]]
    (path := tmp_path / "t.xlsx").write_bytes(xlsx_bytes(rows))
    sheet = openpyxl.load_workbook(path).active
    assert list(sheet.values)[1:] == [("007", "Zoë", 0.67), ("=A1", "李明?", None)]
    assert sheet["A3"].data_type == "s"
    assert xlsx_bytes(rows) == path.read_bytes()
