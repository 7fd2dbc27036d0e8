import pytest

from grader.errors import WorkingsError
from tests.workings.course.lms_files import CANVAS_GRADEBOOK, GERMAN_WORKSHEET, MOODLE_WORKSHEET
from workings.course.roster import read_roster, refreshed


@pytest.fixture
def roster(tmp_path):
    def read(text, id_column=None):
        (tmp_path / "roster.csv").write_bytes(text.encode())
        return read_roster(tmp_path / "roster.csv", id_column)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Ada Lovelace\n12,Zoë Müller\n",
        "student,name\n007,Ada Lovelace\n12,Zoë Müller",
        "Full Name;Student_ID\nAda Lovelace;007\nZoë Müller;12\n",
        "#,Student #,Student,Section\n1,007,Ada Lovelace,A\n2,12,Zoë Müller,B\n",
        "Surname\tFirst name\tStudent No.\nLovelace\tAda\t007\nMüller\tZoë\t12\n",
        "Matrikelnummer;Name;Vorname\n007;Lovelace;Ada\n12;Müller;Zoë\n",
        "ML, autumn\nCourse ID:,CS101\n\nid,name\n,\n007,Ada Lovelace\n\n12,Zoë Müller\nTotal,2\n",
        "# Made up\nid,name\n007,Ada Lovelace\n# left,Bo\nid,name\n12,Zoë  Müller\n\nPrinted in May\n",
        "id,name,login,email\n007,Ada Lovelace,al,a@example.edu\n12,Zoë Müller,zm,z@example.edu\n",
        "007,Ada Lovelace\n12,Zoë Müller\n",
    ],
)
def test_headings_titles_and_blank_rows_make_no_difference(roster, text):
    assert [(s.id, s.name) for s in roster(text)] == [("007", "Ada Lovelace"), ("12", "Zoë Müller")]


@pytest.mark.parametrize("title", ["", "id\n", "# made up\n", "Class of 2031\n\n"])
def test_a_bare_list_of_ids_loses_nobody(roster, title):
    assert [student.id for student in roster(f"{title}ada\nbob\nuser\ncy\n")] == ["ada", "bob", "user", "cy"]


def test_odd_ids_and_names_are_kept_as_they_are(roster):
    students = roster("id,name\n../x,=SUM(A1)\n#1,Zoë O'Brien_#1 & 李明\n")
    assert [(s.id, s.name) for s in students] == [("../x", "=SUM(A1)"), ("#1", "Zoë O'Brien_#1 & 李明")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\nada,A\nbob,B\nada,C\n", "lines 2 and 4: the id 'ada' is there twice"),
        ("id\nada\nAda\n", "differ only in letter case"),
        ("id\nzoë\nzoe\u0308\n", "there twice"),
        ("ID,Student number\n1,71\n2,72\n", "ambiguous, as 'ID' and 'Student number'"),
        ("name,section\nAda,1\n", "none of 'name', 'section'"),
        ("code,who\nab,Ada\n", "none of 'code', 'who'"),
        ("Kennung\n1201\n1202\n1203\n", "none of 'Kennung'"),
        ("id,name\nada,Ada\n,Bob\n", "line 3: 'Bob' has no id"),
        ("id,name\nada,Lovelace, Ada\n", "line 2: there are more cells than headings"),
        ('id,name\nada,"Ada\nbob,Bob\ncy,Cy"\n', "stray quotation mark"),
        ("id,name\n2.031E+13,Ada\n", "has rounded the id"),
        ("id,name\n", "lists no students"),
        ("", "lists no students"),
    ],
)
def test_a_roster_that_could_mislead_is_refused_with_the_cause(roster, text, cause):
    with pytest.raises(WorkingsError, match=cause):
        roster(text)


def test_a_roster_past_the_limit_is_refused(roster):
    with pytest.raises(WorkingsError, match="more than 100,000 rows"):
        roster("id\n" + "\n".join(map(str, range(100_001))))


def test_the_id_column_can_be_named(roster):
    assert roster("ID,Student number\n1,71\n", "student number")[0].id == "71"
    assert roster("code,who\nab,Ada\n", "code")[0].id == "ab"
    by_number = roster(CANVAS_GRADEBOOK.replace(",,sum", ",9,sum"), "SIS User ID")[0]
    assert (by_number.id, by_number.lms["canvas_id"]) == ("001201", "4101")
    with pytest.raises(WorkingsError, match="Did you mean 'name'"):
        roster("id,name\n1,Ada\n", "nam")


@pytest.mark.parametrize("test_student", ["Student, Test", "Testteilnehmer"])
def test_canvas_students_are_known_by_login_and_its_other_rows_are_left_out(roster, test_student):
    students = roster(CANVAS_GRADEBOOK.replace("Student, Test", test_student))
    assert [student.id for student in students] == ["alovelace", "zmuller", "sobrien", "sum"]
    assert students[0].lms == {
        "canvas_id": "4101",
        "number": "001201",
        "login": "alovelace",
        "section": "ML 1",
    }
    assert students[3].name == "=SUM(A1)"


def test_canvas_with_semicolons_and_split_names(roster):
    text = "\ufeffLastName;FirstName;ID;SIS Login ID;Section;A (1)\n"
    text += "    Points Possible;;;;;5,00\nLovelace;Ada;41;al;1;4,50\n"
    assert [(s.id, s.name, s.lms["canvas_id"]) for s in roster(text)] == [("al", "Lovelace, Ada", "41")]


def test_a_plain_table_with_canvas_like_headings_keeps_its_own_ids(roster):
    assert [student.id for student in roster("Student,ID,Section\nAda,s1,A\nBob,s2,B\n")] == ["s1", "s2"]


def test_moodle_students_are_known_by_email_which_outlasts_the_assignment(roster):
    ada = roster(MOODLE_WORKSHEET)[0]
    assert (ada.id, ada.name, ada.lms["moodle_identifier"]) == (
        "ada@example.edu",
        "Ada Lovelace",
        "Participant 71",
    )


def test_a_translated_worksheet_is_known_by_its_layout(roster):
    ada = roster(GERMAN_WORKSHEET)[0]
    assert (ada.id, ada.lms["moodle_maximum"]) == ("ada@example.edu", "20.00")
    assert ada.lms["moodle_headings"].splitlines()[2:] == ["Bewertung", "Zuletzt geändert (Bewertung)"]


def test_a_newer_export_updates_students_without_changing_their_ids(roster, tmp_path):
    students = roster(
        'id,name,email\n1,A. Lovelace,ADA@example.edu\n2,"Müller, Zoë",\n3,李明,other@example.edu\n'
    )
    (path := tmp_path / "fresh.csv").write_bytes(MOODLE_WORKSHEET.encode())
    found = {student.id: student.lms.get("moodle_identifier") for student in refreshed(students, path)}
    assert found == {"1": "Participant 71", "2": "Participant 72", "3": None}
    with pytest.raises(WorkingsError, match="another course"):
        refreshed(students[2:], path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_long_roster_is_read(tmp_path, encoding):
    rows = ["id,name", *(f"s{number},{'Made Up ' * 12}" for number in range(2500)), "last,Zoë Müller"]
    (tmp_path / "long.csv").write_text("\n".join(rows), encoding=encoding)
    assert read_roster(tmp_path / "long.csv")[-1].name == "Zoë Müller"
