"""Words that repeat what the question asks are passed over. Those that could change the answer are not."""

import pytest

from grader.errors import Unreadable
from grader.kinds import kind_of

NUMBER, MATRIX, VECTOR = {"kind": "number"}, {"kind": "matrix"}, {"kind": "vector"}
SHAPE = {"kind": "shape", "may_fail": True}
GRADIENT, MARGIN = NUMBER | {"asks": ["g"]}, NUMBER | {"asks": ["1/||w||"]}
GAIN, LEAST, MOST = ({"kind": "integer", "sense": sense} for sense in ("increase", "at least", "at most"))
TERMS = VECTOR | {"entries": ["squared bias", "variance", "noise"]}
GREEK = {"alpha": "a", "α": "a", "beta": "b", "β": "b"}
BETA = VECTOR | {"entries": ["a", "b"], "family": "Beta", "synonyms": GREEK}
LETTERS = {"kind": "set", "universe": list("ABCDE")}

PLAIN = [
    (MATRIX, "C^T A = [[1,2],[3,4],[5,6]] (3x2)", "[[1, 2], [3, 4], [5, 6]]"),
    (MATRIX, "[1 2; 3 4] (2 by 2)", "[[1, 2], [3, 4]]"),
    (SHAPE, "Error - can't broadcast (7,4) with (7,)", "error"),
    (SHAPE, "fails, (2, 3) and (4,) do not match", "error"),
    (GRADIENT, "g = 0.96 so that m = 0", "0.96"),
    (TERMS, "bias^2 = 5.018, var = 5.99, noise = 0.25", "[5.018, 5.99, 0.25]"),
    (TERMS, "noise = 3, bias² = 1, variance = 2", "[1, 2, 3]"),
    (NUMBER, "drops to 23/35", "23/35"),
    (NUMBER, "it goes up to 0.8", "0.8"),
    (MARGIN, "1/||w|| = 4/sqrt(5) = 1.789", "1.789"),
    (NUMBER | {"sense": "increase"}, "add 2.12", "2.12"),
    (GAIN, "20,952 more", "20952"),
    (LEAST, "m ≥ 186", "186"),
    (LEAST, "at least 186 examples", "186"),
    (MOST, "at most 6", "6"),
    (VECTOR, "h3 = ReLU(-5, 25) = (0, 25)", "[0, 25]"),
    (LETTERS, "trees A and E", "{A, E}"),
    (BETA, "α=10, β=15", "[10, 15]"),
    (BETA, "beta = 15, alpha = 10", "[10, 15]"),
]


@pytest.mark.parametrize(("form", "text", "plain"), PLAIN)
def test_words_that_repeat_the_question_leave_the_answer_as_it_is(form, text, plain):
    kind = kind_of(form | {"rules": 2})
    assert kind.read(text).value == kind.read(plain).value


@pytest.mark.parametrize(("form", "text"), [row[:2] for row in PLAIN])
def test_the_first_edition_still_sends_them_to_a_person(form, text):
    with pytest.raises(Unreadable):
        kind_of({name: value for name, value in form.items() if name not in ("asks", "synonyms")}).read(text)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        (MATRIX, "[[1,2],[3,4],[5,6]] (2x3)"),
        (SHAPE, "error or (7,4)"),
        (SHAPE, "error, or (7,4) and (7,)"),
        (SHAPE, "(7,4) and (7,)"),
        (TERMS, "bias = 2, var = 5.99, noise = 0.25"),
        (NUMBER, "drops to 0.5 or 0.6"),
        (MARGIN, "2/||w|| = 3.578"),
        (NUMBER, "at most 6"),
        (GAIN, "20 fewer"),
        (GAIN, "20 or more"),
        (LEAST, "m ≤ 186"),
        (LEAST, "m > 186"),
        (MOST, "at least 6"),
        (VECTOR, "ReLU(-5, 25) = (5, 25)"),
        (LETTERS, "trees A or E"),
        (LETTERS, "trees other than A"),
        (BETA, "α=10, α=15"),
    ],
)
def test_words_that_could_change_the_answer_go_to_a_person(form, text):
    with pytest.raises(Unreadable):
        kind_of(form | {"rules": 2}).read(text)
