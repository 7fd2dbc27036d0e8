from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._hidden_markov import MODEL, UNDERFLOWING, Observed, draw_observed
from exercises.kit import Draw, FunctionExercise, Mistake, exercise


def hmm_filter(
    initial: np.ndarray, transition: np.ndarray, emission: np.ndarray, observations: list[int]
) -> tuple[np.ndarray, float]:
    """Return `(belief, log_likelihood)` for a hidden Markov model, by the forward algorithm.

    States and symbols are counted from 0. `initial[i]` is the probability that the first
    state, which emits the first observation, is i. `transition[i, j]` is that of moving
    from i to j, and `emission[i, s]` that of state i emitting the symbol s. Some may be 0.
    `observations` is a list of 1 to 1,000 symbols, whose probability is above 0 but may be
    too small for a float.

    `belief` is the distribution of the last state, given all the observations.
    `log_likelihood` is the natural logarithm of the observations' probability.
    """
    predicted, log_likelihood = initial, 0.0
    for symbol in observations:
        joint = predicted * emission[:, symbol]
        log_likelihood += np.log(joint.sum())
        belief = joint / joint.sum()
        predicted = belief @ transition
    return belief, log_likelihood


def _underflowing(*case: Any) -> tuple[np.ndarray, float]:
    belief, log_likelihood = hmm_filter(*case)
    return (belief if np.exp(log_likelihood) else belief * np.nan), log_likelihood


@exercise("code-hmm-filtering", topic="Functions", title="The forward algorithm in Python")
class CodeHmmFiltering(FunctionExercise):
    """Write `hmm_filter(initial, transition, emission, observations)`, without underflow."""

    model = hmm_filter
    examples = ((*MODEL, [0]), (*MODEL, [0, 1]))
    tolerance = 1e-6  # Room for the tiny constant that many add to avoid log 0.
    forbid_calls = ("hmmlearn.hmm.CategoricalHMM", "hmmlearn.hmm.MultinomialHMM")
    explanation = (
        "Normalise at every step, so that the numbers stay near 1. Each sum that is divided out is the "
        "probability of one observation given those before it, so their logarithms add up to the "
        "log-likelihood."
    )
    mistakes = (
        Mistake(
            lambda p, T, E, o: hmm_filter(p, np.eye(len(p)), E, o), "It agrees with the transitions skipped."
        ),
        Mistake(
            lambda p, T, E, o: hmm_filter(p, T.T, E, o),
            "It agrees with `transition` transposed.",
            credit="1/2",
        ),
        Mistake(
            lambda p, T, E, o: hmm_filter(p @ T, T, E, o),
            "It agrees with a transition before the first observation.",
            credit="1/2",
        ),
        Mistake(
            lambda p, T, E, o: (hmm_filter(p, T, E, o)[0] @ T, hmm_filter(p, T, E, o)[1]),
            "It agrees with a transition after the last observation.",
            credit="1/2",
        ),
        Mistake(
            lambda *case: (hmm_filter(*case)[0], np.exp(hmm_filter(*case)[1])),
            "It agrees with the likelihood, not its logarithm.",
            credit="1/2",
        ),
        Mistake(
            _underflowing, "It agrees with normalising only at the end, when the numbers have underflowed."
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def case(states: int, symbols: int, length: int, *, zeros: bool = False) -> Observed:
            return draw_observed(rng, states, symbols, length, zeros=zeros)

        return cls.with_cases(
            {
                "two states and two symbols": [case(2, 2, 1), case(2, 2, 2), case(2, 2, 5)],
                "more states or symbols": [case(2, 3, 3), case(4, 2, 4), case(3, 5, 8)],
                "probabilities of zero": [case(3, 2, 3, zeros=True), case(3, 3, 7, zeros=True)],
                "a long sequence": [case(2, 4, 60), case(3, 4, UNDERFLOWING)],
            }
        )
