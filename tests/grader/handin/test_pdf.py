import io

import pypdf
import pytest
from pypdf.annotations import FreeText

from grader.errors import Unreadable
from grader.handin.answers_file import answers_text
from grader.handin.documents import read_document
from grader.handin.formats import pdf as pdf_reader
from tests.grader.handin.samples import PARTS, pdf, saved


def changed(data, change):
    writer, out = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    change(writer)
    writer.write(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("$2 times 10^(-3)$", "0.002"),
        ("$log_2 8$", "3"),
        ("$-(1+2)/(2+2)$", "-0.75"),
        ("$ 1/(1 + 1/4) $", "0.8"),
        ("#underline[0.25]", "0.25"),
    ],
)
def test_mathematics_keeps_its_meaning(read, source, value):
    assert read(pdf(f"1a: 5\n\n2: {source}\n\n1c: 6")) == {"1a": "5", "2": value, "1c": "6"}


def test_titles_headers_and_page_numbers_are_not_answers(read):
    page = '#set page(numbering: "1", header: [Ada Lovelace])\n= Problem Set 1\n'
    assert read(pdf(page + "1a: 5\n\n1b: 1 2\n#pagebreak()\n2:\n\n2")) == {
        "1a": "5",
        "1b": "[[1, 2]]",
        "2": "2",
    }


def test_two_columns_are_read_in_turn(read):
    source = "#columns(2)[1a: 5\n\n1c: 6 #colbreak() 2: 7\n\n3: The fit is fine.]"
    assert read(pdf(source)) == {"1a": "5", "1c": "6", "2": "7", "3": "The fit is fine."}


def test_a_table_of_labels_and_answers_may_hold_a_matrix(read):
    source = "#table(columns: 2, inset: 8pt)[Question][Answer][1b][2 3 \\ 3 4][2][7]"
    assert read(pdf(source)) == {"1b": "[[2, 3], [3, 4]]", "2": "7"}


def test_a_column_in_a_tight_table_is_no_fraction(read):
    assert read(pdf("1b:\n#table(inset: (x: 1pt, y: 2.5pt))[12][13]")) == {"1b": "[[12], [13]]"}


def test_a_pasted_answers_file_is_read_though_its_comments_wrap(read):
    text = answers_text("ada", "A", PARTS, {"1a": "5", "2": "7"})
    assert read(pdf(f"#set page(width: 4cm, margin: 5mm)\n```\n{text}```")) == {"1a": "5", "2": "7"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("2: #strike[6] 7", "crossed out"),
        ("2: 67 #place(dx: 10pt, dy: -10pt, rect(fill: white, width: 8pt, height: 12pt))", "drawn over"),
        ("2: $0.overline(3)$", "equation"),
        ("2: $2^(3^2)$", "equation"),
        ("2: $binom(4, 2)$", "equation"),
        ("1b: #box(stack(spacing: 4pt)[1][#line(length: 17pt)][234])", "equation"),
        ("1b: $mat(1, 2; 3, 4)$", "equation"),
        ("1a:\n\n2:\n#place(top + left, dx: 2cm)[5]", "order"),
        ("2: 7 #box(circle(radius: 4pt))", "picture"),
        ("#set page(footer: [12345678])\n1b: 1 2", "order"),
    ],
)
def test_a_doubtful_layout_goes_to_a_person(trouble, source, cause):
    assert cause in trouble(pdf(source))


def test_a_note_on_the_page_goes_to_a_person(trouble):
    note = FreeText(text="No, 8", rect=(100, 700, 200, 750))
    assert "notes" in trouble(changed(pdf("2: 7"), lambda writer: writer.add_annotation(0, note)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf("#circle()"), "no text"),
        (lambda: pdf("2: 7")[:600], "damaged"),
        (lambda: pdf("2: 7" + " #pagebreak()" * 50), "50 pages"),
        (lambda: changed(pdf("2: 7"), lambda writer: writer.encrypt("secret")), "password"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(tmp_path, make, cause):
    with pytest.raises(Unreadable, match=cause):
        read_document(saved(tmp_path, make()))


def test_a_pdf_that_takes_too_long_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_reader, "MOST_SECONDS", 0.001)
    with pytest.raises(Unreadable, match="seconds"):
        read_document(saved(tmp_path, pdf("2: slow")))
