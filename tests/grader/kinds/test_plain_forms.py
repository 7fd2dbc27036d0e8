import pytest

from grader.errors import Unreadable
from grader.kinds import kind_of

BETA = {"kind": "vector", "entries": ["a", "b"], "family": "Beta"}, [9, 5]
DIRECTION = {"kind": "vector", "entries": ["x1", "x2"], "either_sign": True}, ["3/5", "4/5"]
COORDINATE = {"kind": "number", "either_sign": True}, "2"
SIGNED = {"kind": "vector"}, ["3/5", "4/5"]
LOG = {"kind": "expression", "variables": ["theta", "n"]}, "-3/2*log(2*pi*theta)"
PAIRS = {"kind": "set", "universe": ["1", "2", "3"], "pairs": [["U", "W"], ["U", "X1"], ["X1", "Y"]]}
ONE_PAIR, TWO_PAIRS = (PAIRS, ["1"]), (PAIRS, ["1", "3"])
SHARES = {"kind": "vector", "entries": ["state 1", "state 2"]}, ["3/4", "1/4"]
MEAN = {"kind": "number"}, "15/4"


def is_right(part, text, rules=2):
    """None for what goes to a person."""
    form, answer = part
    kind = kind_of(form | {"rules": rules})
    try:
        return kind.compare(kind.read(text).value, answer).credit == 1
    except Unreadable:
        return None


def each(part, *texts):
    return [pytest.param(part, text, id=text) for text in texts]


@pytest.mark.parametrize(
    ("part", "text"),
    [
        *each(BETA, "Beta(9, 5)", "θ ~ beta(9,5)", "Beta(a=9, b=5)", r"\mathrm{Beta}(9, 5)"),
        *each(BETA, "Beta(2+7, 2+3) = Beta(9, 5)", "the posterior is Beta(9, 5)"),
        *each(DIRECTION, "±(0.6, 0.8)", "v = +/- [0.6 0.8]", "±(3, 4)/5", r"\pm(0.6, 0.8)"),
        *each(SHARES, "75% / 25%", "75%/25%", "0.75 / 0.25", "3/4 / 1/4"),
        *each(COORDINATE, "±2", "z = ± 4/2 = ±2"),
        *each(LOG, "-3/2 ln(2 pi theta)", "-3/2 ln(2 pi) - 3/2 ln(theta)"),
        *each(ONE_PAIR, "U and W", "W-U", "u – w", "(U, W)", "{U-W}", "1 (U and W)", "pair 1"),
        *each(ONE_PAIR, "U and W because they share a child"),
        *each(TWO_PAIRS, "U-W, X1-Y", "U and W, Y and X_1", "{(U, W), (X1, Y)}", "U-W and X1-Y", "1, 3"),
        *each(MEAN, "3.75 (MSE = sum/n)", "3.75 because MSE = 15/n"),
        *each(MEAN, "3.75 so the fit is poor"),
    ],
)
def test_a_plain_form_is_read(part, text):
    assert is_right(part, text) is True


@pytest.mark.parametrize(
    ("part", "text"), [*each(BETA, "Beta(5, 9)"), *each(DIRECTION, "±(0.6, -0.8)"), *each(ONE_PAIR, "U-X1")]
)
def test_a_wrong_answer_in_a_plain_form_is_wrong(part, text):
    assert is_right(part, text) is False


@pytest.mark.parametrize(
    ("part", "text"),
    [
        *each(BETA, "Gamma(9, 5)", "max(9, 5)", "Beta(9, 5) or Beta(5, 9)", "Beta(2, 2), Beta(9, 5)"),
        *each(DIRECTION, "(±0.6, ±0.8)", "±0.6, 0.8", "±0.6 0.8", "x1 = 0.6 x2 = ±0.8"),
        *each(COORDINATE, "±1 + 1", "2 ± 1"),
        *each(SIGNED, "±(0.6, 0.8)"),
        *each(SHARES, "[0.75 / 0.25]", "p = 0.75 / 0.25", "0.75 / 2.5e-1", "(3/4 / 1/4)"),
        *each(LOG, "-3/2ln(2 pi theta)", "-3 / 2 ln(theta)", "-n/2 ln(theta)", "-3/2 theta", "n^-3/2 ln(n)"),
        *each(ONE_PAIR, "U and Y", "U-W-Y", "U and W and Y", "U-W, W-Y", "U-W, W and Z", "U-W or X1-Y"),
        *each(ONE_PAIR, "2 (U and W)", "U"),
        *each(MEAN, "sum = 15 so MSE = 15/n", "sum = 15, MSE = sum/n", "15 so the MSE is 15/n"),
        *each(MEAN, "SSE = 15 => RMSE = sqrt(15/n)", "sum = 15 so divide by n", "15, so 15/n"),
    ],
)
def test_what_is_ambiguous_or_unfinished_goes_to_a_person(part, text):
    assert is_right(part, text) is None


def test_a_key_of_the_first_edition_reads_no_coefficient():
    assert is_right(LOG, "-3/2 ln(2 pi theta)", rules=1) is None
