"""A hidden Markov model and its observations, as a student's function gets them."""

from typing import TypeAlias

import numpy as np

from exercises.catalogue.functions._cases import distributions, ruling_out
from exercises.kit import Draw

Observed: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray, list[int]]

MODEL = (np.array([0.5, 0.5]), np.array([[0.8, 0.2], [0.4, 0.6]]), np.array([[0.9, 0.1], [0.3, 0.7]]))
UNDERFLOWING = 900
"""A length at which, with four symbols, a product of probabilities is too small for a float."""


def draw_observed(rng: Draw, states: int, symbols: int, length: int, *, zeros: bool = False) -> Observed:
    """With `zeros`, a start, a move and an emission are impossible, but no sequence of symbols is."""
    initial = distributions(rng, states)
    transition, emission = distributions(rng, states, states), distributions(rng, states, symbols)
    if zeros:
        initial, transition[0] = ruling_out(initial, 0), ruling_out(transition[0], rng.integer(0, states - 1))
        emission[1] = ruling_out(emission[1], rng.integer(0, symbols - 1))
    return initial, transition, emission, rng.integers(length, 0, symbols - 1)
