import pytest
from scipy.stats import norm

from tests.exercises.models.reading import after, followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def test_the_printed_readings_give_scipys_fit_and_density():
    for variant in variants("anomaly-detection", 12):
        mu, sigma = norm.fit(after(variant, "$$"))
        [x], [threshold] = after(variant, "is $x = "), after(variant, r"\epsilon = ")
        assert [variant.value("mean"), variant.value("variance")] == pytest.approx([mu, sigma**2])
        assert variant.value("density") == pytest.approx(norm.pdf(x, mu, sigma))
        assert variant.exact("flagged") == (norm.pdf(x, mu, sigma) < threshold)
        assert norm.pdf(mu + variant.value("reach"), mu, sigma) == pytest.approx(threshold)


def test_a_deviation_for_a_variance_is_named_and_an_own_density_is_followed():
    variant = seen("anomaly-detection", readings=[2, 4, 4, 4, 5, 5, 7, 9], query=9, threshold=0.01)
    assert "standard deviation" in variant.mark("density", 0.00517).message
    assert followed(variant, "flagged", "yes", density=0.00517)


@pytest.mark.parametrize(
    ("options", "reason"), [({"readings": [3, 3]}, "all the same"), ({"threshold": 0.9}, "peak")]
)
def test_a_monitor_that_cannot_work_is_refused(options, reason):
    assert_refused("anomaly-detection", options, reason)


def test_answers_in_the_questions_own_words_and_symbols_are_read():
    variant = seen("anomaly-detection", readings=[45, 47, 39, 40, 39], query=32, threshold=0.02)
    for name in ("σ²", "σ^2", "sigma^2", r"\sigma^2", r"\hat{\sigma}^2"):
        assert variant.mark("variance", f"{name} = 11.2").credit == 1, name
    for typed in ("flagged", "yes, flagged", "anomalous"):
        assert variant.mark("flagged", typed).credit == 1, typed
    assert variant.mark("flagged", "not flagged").verdict == "incorrect"
