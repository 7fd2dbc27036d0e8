import pytest

from templates.documents import maths
from templates.documents.maths import Formula, typeset
from templates.documents.reuse import ByShape, Remembered


def test_texts_that_differ_only_in_their_numbers_are_converted_once():
    asked = []

    def reversed_words(texts):
        asked.extend(texts)
        return [" ".join(reversed(text.split())) for text in texts]

    convert = ByShape(reversed_words)
    assert convert(["{1} < 20", "{5} < 5"]) + convert(["{07} < 8"]) == ["20 < {1}", "5 < {5}", "8 < {07}"]
    assert len(asked) == 1


@pytest.mark.parametrize("text", ["1 and 2", "x7391000 + 3", "a\0b 4", "", "5 " * 1200])
@pytest.mark.parametrize(
    "convert",
    [str.upper, lambda text: text * 2, lambda text: text[:3], lambda text: text.replace("1", "one")],
)
def test_a_conversion_that_does_not_copy_its_numbers_is_given_the_real_ones(convert, text):
    assert ByShape(lambda texts: list(map(convert, texts)))([text]) == [convert(text)]


def test_what_is_remembered_does_not_grow_with_the_class():
    asked = []
    convert = Remembered(lambda texts: asked.extend(texts) or texts)
    for text in ["first", "first", *map(str, range(20_000)), "first"]:
        assert convert([text]) == [text]
    assert asked.count("first") == 2


@pytest.mark.parametrize("target", ["html", "latex", "typst"])
def test_stand_ins_change_no_formula(target):
    texs = [
        r"\frac 1 2 + \frac12 - \frac{3}{40}",
        r"x^ 23 + y^{2}_{1} + 2^{0.5} + \sqrt[4]{7}",
        r"\mathbf{12} \times 1{,}000 = 3x \hspace{0.5em} \text{row 2}",
        r"\begin{bmatrix} 0.10 & -2 \\ 007 & 3 \end{bmatrix}",
        "-0.25",
    ]
    assert typeset(list(map(Formula, texs)), target) == maths._typeset(target, [f"I{tex}" for tex in texs])
