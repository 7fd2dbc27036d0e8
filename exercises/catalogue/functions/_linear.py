"""Linear models whose first weight is the bias."""

import numpy as np


def scores(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    return w[0] + X @ w[1:]


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])
