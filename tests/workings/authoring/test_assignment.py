from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from workings import WorkingsError
from workings.course.assignment import load_assignment, parse_assignment
from workings.sheets.setting import shared_out


def parsed(text):
    return parse_assignment(text, Path("set.yaml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: x\nquestions:\n  - norms\n  - entrophy", "line 4: .*Did you mean 'entropy'"),
        ("titel: x\nquestions: [norms]", "line 1: .*Did you mean 'title'"),
        ("title: x\nQuestions: [norms]", "line 2: .*Did you mean 'questions'"),
        ("questions:\n  - exercise: norms\n    mark: 3", "line 3: .*Did you mean 'marks'"),
        ("questions:\n  - exercise: norms\n    marks: lots", "line 3: marks"),
        ("questions:\n  - exercise: norms\n    marks: 0", "line 3: marks: .*greater than 0"),
        ("questions:\n  - exercise: norms\n    marks: 1/0", "line 3: marks"),
        ("questions:\n  - exercise: norms\n    marks: 1e999999999", "line 3: marks"),
        ("questions:\n- exercise: conv-shape\n  with:\n    pading: same", "line 4: .*Did you mean 'padding'"),
        ("questions:\n- exercise: conv-shape\n  with:\n    padding: Same", "line 4: .*Did you mean 'same'"),
        (
            "questions:\n- exercise: norms\n  with:\n    vector:\n    - 1\n    - x",
            "line 6: .*'x' is not a number",
        ),
        ("questions:\n  - marks: 2", "line 2: 'exercise' is missing"),
        ("questions:\n  - norms:\n      marks: 2", "line 2: .*exercise: norms"),
        ("questions:\n  - norms\n  - {exercise: entropy, id: norms}", "line 3: two questions have the id"),
        ("questions: [norms]\nquestions: [entropy]", "line 2: 'questions' is given twice"),
        ("title: Set 1: entropy\nquestions: [norms]", "line 1: .*quotes"),
        ("questions:\n\t- norms", "line 2: .*spaces"),
        ("questions: []", "line 1: questions: .*at least 1"),
        ("", "line 1: an assignment file has"),
        ("questions: &a [*a]", "over 100,000 values or 30 levels"),
        ("exercises: [gone.py]\nquestions: [norms]", "line 1: there is no exercise file"),
        ("\0", "not a YAML text file"),
    ],
)
def test_a_mistake_names_its_line_and_the_nearest_valid_name(text, message):
    with pytest.raises(WorkingsError, match=message):
        parsed(text)


def test_a_decimal_is_exact_and_no_is_a_label():
    first, second = parsed(
        "questions:\n"
        "- {exercise: entropy, with: {probabilities: [0.1, 0.2, 0.7]}, marks: 0.1}\n"
        "- {exercise: d-separation, with: {edges: [[no, on], [007, 1.50]]}, same_for_all: yes}"
    ).questions
    assert first.options == {"probabilities": [Rational(1, 10), Rational(1, 5), Rational(7, 10)]}
    assert first.entry.marks == Fraction(1, 10)
    assert second.options == {"edges": [("no", "on"), ("007", "1.50")]}
    assert second.entry.same_for_all is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "set.yaml").write_bytes(
        "title: Übung für Zoë\r\nquestions:\r\n  - norms\r\n".encode(encoding)
    )
    assert load_assignment(tmp_path / "set.yaml").title == "Übung für Zoë"


def test_senseless_givens_are_refused_with_their_line(course):
    course.write("set.yaml", "questions:\n- norms\n- {exercise: entropy, with: {probabilities: [0.5, 0.6]}}")
    with pytest.raises(WorkingsError, match=r"line 3: .*sum to 1\.1, not 1"):
        course.build()
    assert not (course.out / "students").exists()


@given(
    st.fractions(min_value=Fraction(1, 100), max_value=50),
    st.lists(st.integers(1, 5), min_size=1, max_size=9),
)
def test_shared_marks_are_positive_and_sum_exactly(total, weights):
    shares = shared_out(total, list(map(Fraction, weights)))
    assert sum(shares) == total
    assert min(shares) > 0


def test_no_break_spaces_from_a_web_page_are_spaces():
    assert parsed("title: A set\nquestions:\n  - norms".replace(" ", "\N{NO-BREAK SPACE}")).title == "A set"
