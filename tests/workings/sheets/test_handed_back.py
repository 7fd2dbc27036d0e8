"""The grader knows our own sheets, as today's templates make them, when a student hands one back."""

import pytest

import workings
from grader.handin.contents import answers_in, labels_in
from grader.records.key import PublicSheet, load_record


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    (folder / "set.yaml").write_text("title: Set 1\nquestions: [entropy, d-separation]\n")
    (folder / "roster.csv").write_text("id,name\nada,Ada\n")
    workings.build(folder / "set.yaml", roster=folder / "roster.csv", out=folder / "built")
    return folder / "built" / "students" / "ada"


@pytest.mark.parametrize(
    ("name", "note"), [("sheet.pdf", b"startxref"), ("sheet.html", b'<input value="5">'), ("sheet.md", b"5")]
)
def test_a_sheet_is_work_only_once_it_is_written_on(handout, tmp_path, name, note):
    parts = load_record(PublicSheet, handout / "sheet.json").parts
    (path := tmp_path / "renamed").write_bytes((handout / name).read_bytes())
    assert not answers_in(path, parts).worked_on
    assert not labels_in(path, parts)
    path.write_bytes(path.read_bytes() + note)
    assert answers_in(path, parts).worked_on
