from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import Unreadable
from grader.handin.answers_file import answers_text, read_answers
from grader.handin.documents import LARGEST_FILE, read_document
from tests.grader.marking.keys import part

PARTS = [
    part("1a", "number", "1"),
    part("1b", "matrix", [["1"]]),
    part("1e", "number", "1"),
    part("2", "choice", "x", form={"options": ["x", "y"], "lettered": True}),
    part("3a", "expression", "a", form={"variables": ["a", "b"]}),
    part("3b", "text", ""),
    part("4", "number", "1"),
]
BLANK = answers_text("ada", "7K3M-Q2", PARTS)


def read(text):
    """The answers that are not blank, and the stray lines."""
    file = read_answers(text, PARTS)
    answers = {
        label: texts[0] if len(texts) == 1 else texts for label, texts in file.answers.items() if texts
    }
    return answers, [stray.text for stray in file.strays]


def test_the_layout_has_each_prompt_and_form_in_a_comment():
    parts = [
        part("1a", "number", "1").but(prompt="H(Y) in bits"),
        part("2", "boolean", True).but(prompt="Is it?"),
    ]
    assert answers_text("ada", "7K3M-Q2", parts, {"1a": "0.940"}) == (
        "student: ada\nsheet: 7K3M-Q2\n\n# H(Y) in bits: a number\n1a: 0.940\n\n# Is it? yes or no\n2: \n"
    )


def test_a_blank_file_has_a_header_and_nothing_else():
    file = read_answers(BLANK, PARTS)
    assert (file.student, file.codes) == ("ada", ("7K3M-Q2",))
    assert read(BLANK) == ({}, [])


def test_an_id_or_a_prompt_cannot_add_lines():
    parts = [PARTS[0].but(prompt="Find\n1a: 5")]
    file = read_answers(answers_text("x\n1a: 7\u2028sheet: B", "A", parts), parts)
    assert (file.codes, file.answers, file.strays) == (("A",), {"1a": ()}, ())


@pytest.mark.parametrize(
    "label",
    [
        *(
            "1a:",
            "1 a)",
            "Q1(a) =",
            "1A.",
            "1a)",
            "1(a)",
            "(1a)",
            "1.a:",
            "1-a:",
            "1a =",
            "1a -",
            "1a –",
            "1a",
        ),
        *(
            "Question 1a:",
            "q1 a.",
            "Q.1 (a):",
            "**1a:**",
            "**1a**:",
            "- 1a:",
            "1a：",
            "1a :",
            "1. a)",
            "1) a)",
        ),
        *("Answer 1a:", "1a\t", "\u00a0 1a:", "01a:", "1a ->", "Question 1 part a:", "[1a]", "1a.)"),
    ],
)
def test_a_label_is_read_however_it_is_written(label):
    assert read(f"{label} -0.5") == ({"1a": "-0.5"}, [])


@pytest.mark.parametrize("label", ["4:", "4.", "4)", "(4)", "Q4", "4 =", "4a:", "4", "Question 4.", "4 -"])
def test_so_is_the_label_of_a_questions_only_part(label):
    assert read(f"1a: 2\n{label} 0.5") == ({"1a": "2", "4": "0.5"}, [])


@pytest.mark.parametrize("line", ["2: A", "2. A", "2) A", "2 A", "Q2 A"])
def test_a_letter_after_an_only_part_is_its_answer(line):
    assert read(line) == ({"2": "A"}, [])


def test_parts_may_be_lettered_under_a_heading():
    text = "Question 1\n    a) 0.5\n    b) 1 2\n3.\n(a) b\nQ4\n7"
    assert read(text) == ({"1a": "0.5", "1b": "1 2", "3a": "b", "4": "7"}, [])


def test_parts_may_be_out_of_order_with_no_comments():
    assert read("4: 7\n1a:3\n2:B") == ({"4": "7", "1a": "3", "2": "B"}, [])


@pytest.mark.parametrize(
    ("label", "answer"),
    [
        *(
            ("1a", value)
            for value in ["2", "4", "1.5", "4.5", "2.", "4 - 1", "1e-3", "1e5", "2 bits", "(2)", "4 = 4"]
        ),
        ("1b", "2 3\n4 5"),
        ("1b", "2. 3.\n4. 5."),
        ("1b", "1.5\n2\n4"),
        ("1b", "2\t3\n4\t5"),
        ("1b", "2 -3\n4 - 1 5"),
        ("3a", "3a + 1"),
        ("3a", "3b - a"),
        ("3a", "3 a"),
        ("3a", "(a)(b)"),
    ],
)
@pytest.mark.parametrize("file", [BLANK, "\n1a: \n1b: \n3a: \n"], ids=["whole", "most lines deleted"])
def test_a_value_on_the_next_line_is_no_label(file, label, answer):
    assert read(file.replace(f"\n{label}: ", f"\n{label}:\n{answer}")) == ({label: answer}, [])


def test_working_may_go_on_over_several_lines():
    assert read("1a: 1/4 +\n1/4\n= 0.5\n4: (1\n\n+ 2)") == ({"1a": "1/4 +\n1/4\n= 0.5", "4": "(1\n+ 2)"}, [])


def test_a_second_line_never_silently_joins_a_finished_number():
    assert read("1a: 0.9\n-0.3") == ({"1a": "0.9"}, ["-0.3"])


def test_a_letter_in_brackets_on_the_next_line_is_an_answer():
    assert read("1a)\n(b)\n3a: \nb)") == ({"1a": "(b)", "3a": "b)"}, [])


def test_prose_keeps_its_paragraphs_and_lists():
    prose = "Two reasons.\n\n1. it is so\n2. it is not\na) or # so\nName: none"
    assert read(BLANK.replace("\n3b: ", f"\n3b: {prose}")) == ({"3b": prose}, [])


@given(
    st.lists(st.sampled_from(["1a: 3", "4: x", "# no", "sheet: B", "", "2", "Q1", "word", "---"]), max_size=6)
)
@settings(max_examples=80)
def test_prose_that_we_indent_comes_back_whatever_it_says(lines):
    prose = "\n".join(["So", *lines, "end"])
    text = answers_text("ada", "A", PARTS, {"3b": prose})
    assert read(text) == ({"3b": prose}, [])
    assert read_answers(text, PARTS).codes == ("A",)


def test_remarks_and_rules_are_not_answers():
    assert read("Name: Ada\n```\n1a: 0.5  # I hope\n-----\n# rough work\n```") == ({"1a": "0.5"}, [])


def test_a_part_answered_twice_keeps_both_unless_they_are_the_same():
    assert read("1a: 1\n4: 2 + 1\n1a: 2\n4:\n4: 2  + 1") == ({"1a": ("1", "2"), "4": "2 + 1"}, [])


def test_a_label_repeated_under_the_blank_one_is_an_answer():
    assert read(BLANK.replace("\n1a: ", "\n1a:\n1a = 5")) == ({"1a": "5"}, [])


@pytest.mark.parametrize("line", ["9: 4", "1z: 4", "1: 4", "thanks!", "0.25"])
def test_a_line_of_no_part_is_stray(line):
    assert read(f"4: 1\n\n{line}") == ({"4": "1"}, [line])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1a: a number", "1a: a number 0.94"),
        ("1a: a number", "1a: 0.94"),
        ("\n1a: ", "\n# 1a: 0.94"),
        ("\n1a: ", "\n0.94\n1a: "),
    ],
)
def test_an_answer_in_or_under_a_comment_is_never_a_silent_blank(old, new):
    answers, strays = read(BLANK.replace(old, new))
    assert not answers
    assert len(strays) == 1
    assert "0.94" in strays[0]


@pytest.mark.parametrize("width", [12, 20, 27])
def test_our_comments_may_be_wrapped(width):
    text = answers_text("ada", "A", PARTS, {"1b": "1 2", "3b": "So.", "4": "7"})
    lines = [fill(line, width) if line.startswith("#") else line for line in text.split("\n")]
    assert read("\n".join(lines)) == ({"1b": "1 2", "3b": "So.", "4": "7"}, [])


def test_a_questions_title_is_passed_over_unless_it_may_be_a_missing_answer():
    assert read("Question 3: Slopes (4 marks)\na) b\nb) So.") == ({"3a": "b", "3b": "So."}, [])
    assert read("Question 3: Slopes\na) b")[1] == ["Question 3: Slopes"]


def test_prose_ends_at_the_next_questions_title():
    answers, _ = read("3b) So.\n1. Lengths\na. 5\nb. 1 2")
    assert answers == {"3b": "So.", "1a": "5", "1b": "1 2"}


@pytest.mark.parametrize("line", ["1a: 3   1b: 1 2", "1a: 3 4: 7", "1. (a) 3 (b) 1 2", "3b: So. 1e) 5"])
def test_a_label_in_the_middle_of_a_line_is_never_a_silent_blank(line):
    assert read(line)[1] == [line]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end_gives_the_same_answers(tmp_path, encoding, end):
    answers = {"1a": "–0.5 × 2", "1b": "1 2\n3 4", "3b": "“naïve” is Zoë’s word"}
    path = tmp_path / "answers.txt"
    path.write_bytes(answers_text("ada", "A", PARTS, answers).replace("\n", end).encode(encoding))
    assert read(read_document(path).text) == (answers, [])


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"PK\x03\x04word/document.xml", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (bytes(range(256)), "binary"),
        (b"1a: " + b"1" * LARGEST_FILE, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(tmp_path, data, named):
    (tmp_path / "answers.txt").write_bytes(data)
    with pytest.raises(Unreadable, match=named):
        read_document(tmp_path / "answers.txt")


@given(st.lists(st.text("1234ab.:)( =Q-\t", max_size=7), max_size=6))
@settings(max_examples=300)
def test_no_line_is_lost(lines):
    answers, strays = read("\n".join(f"{line} word{n}" for n, line in enumerate(lines)))
    assert all(f"word{n}" in str((answers, strays)) for n in range(len(lines)))
