import json

import pytest

from grader.handin.answers_file import answers_text
from grader.handin.contents import answers_in, code_in, labels_in
from tests.grader.handin.samples import PARTS, docx, paragraph, saved


def digest_of(source, folder, **options):
    (path := folder / "functions.py").write_text(source)
    return code_in(path, **options).digest


@pytest.mark.parametrize("options", [{}, {"ignore_layout": True}])
def test_different_code_has_different_digests(tmp_path, options):
    first, second = (digest_of(f"def f(x):\n    return x + {n}\n", tmp_path, **options) for n in (1, 2))
    assert first != second


def test_a_digest_can_ignore_spacing_and_comments(tmp_path):
    sources = ["def f(x):\n    return x + 1\n", "def f(x):\n  # Done.\n  return x+1\n"]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 1


@pytest.mark.parametrize(
    "line", ["K: int = {}", "K += {}", "if True:\n    K = {}", "for K in [{}]: pass", "TABLE.append({})"]
)
def test_files_that_differ_in_a_top_level_setting_are_not_the_same_work(tmp_path, line):
    sources = [f"{line.format(n)}\ndef f(x):\n    return K * x\n" for n in (1, 2)]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 2


@pytest.mark.parametrize(
    "line", ["print(f(1))", "assert f(1)", "if __name__ == '__main__':\n    y = f(1)", "%time f(1)"]
)
def test_trying_a_function_out_leaves_it_the_same_work(tmp_path, line):
    sources = [f"def f(x):\n    return x\n{ending}\n" for ending in ("", line)]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 1


def test_a_damaged_notebook_is_work_and_still_shows_its_functions(tmp_path):
    contents = code_in(saved(tmp_path, '{"cells": [{"source": [\n  "def f(x):\\n",'))
    assert (contents.worked_on, contents.readable, contents.topics) == (True, False, {"f"})


@pytest.mark.parametrize("parts", [PARTS, ()], ids=["known", "unknown"])
def test_labels_are_read_as_marking_reads_them(tmp_path, parts):
    contents = answers_in(saved(tmp_path, "sheet: AB\nProblem 1a: 5\nProblem 2:"), parts)
    assert (contents.topics, contents.blanks, contents.codes) == ({"1a"}, {"2"}, ("AB",))


def test_the_same_answers_are_the_same_work_in_any_format(tmp_path):
    files = ["1a: 5", "<p>1a) 5</p>", docx(paragraph("1a: 5")), "1a: 6", "<p>1a: 5</p><img src=a>"]
    first, *others = (answers_in(saved(tmp_path, data), PARTS).digest for data in files)
    assert [digest == first for digest in others] == [True, True, False, False]


@pytest.mark.parametrize(
    ("data", "worked_on"),
    [
        ("", False),
        (answers_text("ada", "A", PARTS), False),
        ("<!DOCTYPE html><html><body><p>&nbsp;<br></p></body></html>", False),
        (docx(paragraph("")), False),
        ("<p>See my photo.</p>", True),
        ("<p><img src=a></p>", True),
        ("%PDF", True),
    ],
    ids=range(7),
)
def test_only_an_empty_or_untouched_file_is_not_work(tmp_path, data, worked_on):
    assert answers_in(saved(tmp_path, data), PARTS).worked_on == worked_on


@pytest.mark.parametrize(
    "data",
    [
        "# Problem 1a: 5",
        "1a,5",
        "| 1a | 5 |",
        'print("1a: 5")',
        json.dumps({"cells": [{"cell_type": "markdown", "source": ["Question 1\n", "a) 5"]}]}),
        json.dumps({"cells": [{"cell_type": "code", "source": [], "outputs": [{"text": ["1a = 5"]}]}]}),
    ],
)
def test_an_answer_is_noticed_in_any_text(tmp_path, data):
    assert labels_in(saved(tmp_path, data), PARTS) == {"1a"}
