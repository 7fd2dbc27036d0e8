"""Files as students save them, notebooks included."""

import json

import pytest

from grader.handin.source import sheet_code_in
from tests.exercises.functions.submissions import outcomes
from tests.grader.sandbox.support import DOUBLE, RIGHT, TRIPLE


def notebook(*cells):
    picture = {"output_type": "display_data", "data": {"image/png": "iVBO" * 500_000}, "metadata": {}}
    stored = [{"cell_type": "markdown", "source": ["def double(x): return 0"], "metadata": {}}]
    stored += [{"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells]
    stored[-1]["outputs"].append(picture)
    return json.dumps({"cells": stored, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)


def credits(source, name="functions.py"):
    return [outcome.credit for outcome in outcomes(source, [DOUBLE, TRIPLE], file_name=name)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, line_end):
    saved = f"# -*- coding: utf-8 -*-\n# sheet: 7K3M-Q2\n# Zoë’s café\n{RIGHT}".replace("\n", line_end)
    (tmp_path / "functions.py").write_bytes(saved.encode(encoding))
    assert credits(saved.encode(encoding)) == [1, 1]
    assert sheet_code_in(tmp_path / "functions.py") == "7K3M-Q2"


def test_indentation_pasted_from_a_web_page_is_indentation():
    assert credits(RIGHT.replace("    ", "\u00a0" * 4)) == [1, 1]


@pytest.mark.parametrize("name", ["work.ipynb", "functions.py"])
def test_a_notebook_is_marked_with_its_magics_plots_and_scratch_cells(name):
    cells = [
        "%matplotlib inline\n!pip install numpy\nimport matplotlib.pyplot as plt\nimport numpy as np",
        "%%bash\nexit 1",
        "np.multiply?",
        "def double(x):\n    return 'a first try'",
        "%%time\nTWO = (5\n  % 3)",
        "def double(x):\n    %time y = np.multiply(TWO, x)\n    return y",
        "plt.plot([double(x) for x in range(9)])\nplt.show()",
        "some notes that are not Python",
        "while True: pass",
        "%%writefile functions.py\ndef triple(x):\n    return 3 * x",
        "display(triple(2))\nfiles = !ls",
    ]
    assert credits(notebook(*cells), name) == [1, 1]


def test_a_magic_may_be_assigned():
    cell = "def double(x):\n    files = !ls\n    y = %time 2 * x\n    return y"
    assert outcomes(notebook(cell), [DOUBLE], file_name="a.ipynb")[0].credit == 1


def test_an_error_in_a_notebook_names_its_cell():
    (outcome,) = outcomes(notebook("x = 1", "\ndef double(x):\n    return y"), [DOUBLE], file_name="a.ipynb")
    assert "NameError at line 3 of code cell 2 (`return y`)" in outcome.message


def test_a_notebook_carries_the_sheet_code_too(tmp_path):
    (tmp_path / "a.ipynb").write_text(notebook("import numpy", "# sheet: 7K3M-Q2\n# student: ada"))
    assert sheet_code_in(tmp_path / "a.ipynb") == "7K3M-Q2"
    assert sheet_code_in(tmp_path / "absent.py") is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"#" * (2**20 + 1), "larger than 1 MB"),
        (lambda: b'{"cells": [], "x": "' + b"x" * 50 * 2**20 + b'"}', "larger than 50 MB"),
        (lambda: notebook("#" * (2**20 + 1)).encode(), "more than 1 MB of code"),
        (lambda: notebook(RIGHT).encode()[:300], "notebook is damaged"),
        (lambda: b'{"cells": [{"cell_type": "code", "source": 3}]}', "notebook is damaged"),
        (lambda: b"PK\x03\x04 word/document.xml", "Word"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: bytes(range(256)), "not text"),
    ],
)
def test_a_file_that_holds_no_code_goes_to_a_person_with_the_cause(content, cause):
    (outcome,) = outcomes(content(), [DOUBLE])
    assert outcome.verdict == "unreadable" and cause in outcome.message


def test_code_that_would_overwhelm_the_parser_is_parsed_away_from_the_grader():
    assert credits(f"x = {'(' * 5000}{')' * 5000}\ny = {'-' * 50_000}1\n{RIGHT}") == [1, 1]
