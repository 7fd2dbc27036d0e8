"""Whatever is typed, there is a verdict."""

import random
import subprocess
import sys

import pytest

from tests.grader.answers.corpus import further_answers, samples
from workings.authoring.typed import mark

PIECES = [
    *"0129.,;:+-*/^!%|_=()[]{}<>&$'\"?xeTA \n\t\\~²⁻½√∪±≈₁σ…\0\ud800",
    *("log", "log2", "max", "exp", "ln ", "1e9", "0,5", "bits", " is ", " and ", "yes", "not ", "---", "**"),
    *("\\frac", "\\sqrt", "\\\\", "\\begin{bmatrix}", "\\end{bmatrix}", "\\text", "\\over", "np.", "array("),
]
PARTS = [
    {"kind": "number", "expected": "1/2"},
    {"kind": "integer", "expected": "2", "log_base": 2},
    {"kind": "expression", "expected": "2*x", "variables": ["x"]},
    {"kind": "vector", "expected": [1, 2], "entries": ["A", "T"]},
    {"kind": "matrix", "expected": [[1, 2], [0, 9]]},
    {"kind": "shape", "expected": [1, 2], "may_fail": True},
    {"kind": "boolean", "expected": True},
    {"kind": "set", "expected": ["A"], "universe": ["A", "T", "1"]},
    {"kind": "set", "expected": ["2"]},
    {"kind": "choice", "expected": "x", "options": ["x", "1"], "lettered": True},
]


def mistyped(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        text = text[:start] + rng.choice(("", rng.choice(PIECES))) + text[start + rng.choice((0, 0, 1, 3)) :]
    return text


def assert_verdict_is_explained(text, arguments):
    result = mark(text, **arguments)
    assert result.message if result.verdict == "unreadable" else result.read_as, text


@pytest.mark.parametrize("seed", range(3))
def test_mistyped_answers_get_a_verdict(seed):
    rng = random.Random(seed)
    for given, arguments, _ in (*samples(), *further_answers()):
        assert_verdict_is_explained(mistyped(given, rng), arguments)


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part["kind"])
def test_nonsense_gets_a_verdict(part):
    rng = random.Random(0)
    for _ in range(1000):
        assert_verdict_is_explained("".join(rng.choices(PIECES, k=rng.randint(0, 7))), part)


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part["kind"])
def test_a_key_held_down_gets_a_verdict(part):
    for piece in (*PIECES, "2^", "9*", "1,", "1=", "1!+", "so a, "):
        assert_verdict_is_explained(piece * (1999 // len(piece)) + "1", part)


def test_the_limits_are_two_thousand_characters_and_fifty_levels():
    assert mark("0+" * 999 + "01", 1).verdict == "correct"
    assert "2,000" in mark("0+" * 1000 + "1", 1).message
    assert mark("(" * 50 + "1" + ")" * 50, 1).verdict == "correct"
    assert "50 levels" in mark("(" * 51 + "1" + ")" * 51, 1).message
    assert "50 levels" in mark("1^" * 51 + "1", 1).message


def test_marking_needs_neither_sympy_nor_numpy():
    script = (
        "import sys; from workings import mark; mark('ln(2)', 'log(2)'); mark('1 2', [1, 2], 'vector');"
        "assert not {'sympy', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
