"""Files that are damaged or too large, and what plain text must not pay for."""

import random
import subprocess
import sys
from contextlib import suppress

import pytest

from grader.errors import Unreadable
from grader.handin.documents import read_document
from tests.grader.handin.samples import docx, paragraph, saved, zipped


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (docx(" " * 11_000_000), "10 MB"),
        (docx(paragraph("2: 7"))[:-30], "damaged"),
        (docx("<sdt>" * 5000, "</sdt>" * 5000), "damaged"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (zipped({"xl/workbook.xml": ""}), "not a .docx"),
        (docx(paragraph("<r><drawing/></r>")), "only pictures"),
        ("<div>" * 5000, "damaged"),
        ("<p>2: 7<!-- or", "damaged"),
        (docx("<p/>" * 300_000), "200,000 tags"),
    ],
    ids=range(9),
)
def test_a_document_that_cannot_be_read_says_why(tmp_path, data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_document(saved(tmp_path, data))


def test_a_changed_byte_never_crashes_or_changes_an_answer(tmp_path):
    data, chance = docx(paragraph("2: 7")), random.Random(0)
    for _ in range(200):
        damaged = bytearray(data)
        damaged[chance.randrange(4, len(data))] = chance.randrange(256)
        with suppress(Unreadable):
            assert read_document(saved(tmp_path, bytes(damaged))).text == "2: 7"


def test_plain_text_loads_no_reader_of_documents_and_no_sandbox(tmp_path):
    program = (
        "import sys, pathlib, grader.handin.contents as contents\n"
        "assert contents.answers_in(pathlib.Path(sys.argv[1]), ()).worked_on\n"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", program, saved(tmp_path, "1a: 5")]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"pypdfium2", "striprtf", "xml.etree", "html.parser", "psutil", "grader.sandbox"} & set(loaded)
