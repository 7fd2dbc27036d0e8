"""The part that asks for a fitted line."""

from functools import partial

from exercises.kit import Vector

NAMES = {"intercept": "w0", "bias": "w0", "slope": "w1"}
Line = partial(Vector, marks=2, entries="w{i}", cancels=True, synonyms=NAMES)
