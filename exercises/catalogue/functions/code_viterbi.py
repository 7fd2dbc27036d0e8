from collections.abc import Callable
from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._hidden_markov import MODEL, UNDERFLOWING, Observed, draw_observed
from exercises.kit import AnyOf, Draw, FunctionExercise, Mistake, exercise, exposing

_TIE = 1e-8
"""Logarithms that are closer than this differ only by rounding."""
_MOST_PATHS = 8


def viterbi(
    initial: np.ndarray, transition: np.ndarray, emission: np.ndarray, observations: list[int]
) -> list[int]:
    """Return the likeliest sequence of hidden states, with a state for each observation.

    States and symbols are counted from 0. `initial[i]` is the probability that the first
    state, which emits the first observation, is i. `transition[i, j]` is that of moving
    from i to j, and `emission[i, s]` that of state i emitting the symbol s. Some may be 0.
    `observations` is a list of 1 to 1,000 symbols, whose probability is above 0 but may be
    too small for a float. If several sequences are likeliest, any one is right.
    """
    best, pointers = initial * emission[:, observations[0]], []
    for symbol in observations[1:]:
        ways = (best / best.max())[:, None] * transition
        pointers.append(ways.argmax(axis=0))
        best = ways.max(axis=0) * emission[:, symbol]
    path = [int(best.argmax())]
    for before in reversed(pointers):
        path.append(int(before[path[-1]]))
    return path[::-1]


def _trellis(p: Any, T: Any, E: Any, observations: list[int], combine: Any = np.maximum) -> list[np.ndarray]:
    """In logarithms."""
    with np.errstate(divide="ignore"):
        p, T, E = (np.log(np.array(table, dtype=float)) for table in (p, T, E))
    columns = [p + E[:, observations[0]]]
    for emitted in E.T[observations[1:]]:
        columns.append(combine.reduce(columns[-1][:, None] + T) + emitted)
    return columns


def _likeliest(p: Any, T: Any, E: Any, observations: list[int]) -> AnyOf:
    """All the paths that tie, or one more than the most that a case may have."""
    with np.errstate(divide="ignore"):
        moves = np.log(np.array(T, dtype=float))
    columns = np.array(_trellis(p, T, E, observations))
    ways = columns[:-1, None, :] + moves.T
    # For each step and the state after it: whether each state is a best one to have come from.
    is_best = (ways > ways.max(axis=2, keepdims=True) - _TIE).tolist()
    paths = [[int(i)] for i in np.flatnonzero(columns[-1] > columns[-1].max() - _TIE)]
    for step in reversed(is_best):
        paths = [
            [i, *path] for path in paths[: _MOST_PATHS + 1] for i, best in enumerate(step[path[0]]) if best
        ]
    return AnyOf(paths)


def _each_best(*case: Any) -> list[int]:
    return [int(column.argmax()) for column in _trellis(*case)]


def _filtered(p: Any, T: Any, E: Any, observations: list[int]) -> list[int]:
    return [int(column.argmax()) for column in _trellis(p, T, E, observations, np.logaddexp)]


def _underflowing(p: np.ndarray, T: np.ndarray, E: np.ndarray, observations: list[int]) -> Any:
    best, pointers = p * E[:, observations[0]], []
    for symbol in observations[1:]:
        pointers.append((best[:, None] * T).argmax(axis=0))
        best = (best[:, None] * T).max(axis=0) * E[:, symbol]
    return _likeliest(p, T, E, observations) if best.any() else _back(pointers)


def _back(pointers: list[np.ndarray]) -> list[int]:
    path = [0]
    for before in reversed(pointers):
        path.insert(0, int(before[path[0]]))
    return path


_WRONG: dict[str, Callable[..., Any]] = {
    "each step's best state, with no pointers followed back": _each_best,
    "sums over the earlier states in place of maxima": _filtered,
    "the likeliest state for each observation alone": lambda p, T, E, o: E[:, o].argmax(axis=0),
    "`transition` transposed": lambda p, T, E, o: _likeliest(p, T.T, E, o),
}


@exercise("code-viterbi", topic="Functions", title="The Viterbi algorithm in Python")
class CodeViterbi(FunctionExercise):
    """Write `viterbi(initial, transition, emission, observations)`. Any likeliest path is right."""

    model = viterbi
    exact = _likeliest
    examples = ((*MODEL, [1]), (*MODEL, [0, 1, 0, 1, 1]))
    forbid_calls = ("hmmlearn.hmm.CategoricalHMM", "hmmlearn.hmm.MultinomialHMM")
    explanation = (
        "`best` holds, for each state, the probability of the best path that ends there, and `pointers` "
        "where that path came from. Only ratios matter, so rescaling at each step avoids underflow, as "
        "logarithms would."
    )
    mistakes = (
        *(Mistake(wrong, f"It agrees with {what}.") for what, wrong in _WRONG.items()),
        Mistake(_underflowing, "It agrees with multiplying probabilities until they underflow."),
        Mistake(
            lambda p, T, E, o: _likeliest(p**0, T, E, o), "It agrees with `initial` left out.", sometimes=True
        ),
        Mistake(
            lambda *case: AnyOf([path[::-1] for path in _likeliest(*case).values]),
            "It agrees with the path backwards.",
            credit="1/2",
        ),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def group(*shapes: tuple[int, int, int], zeros: bool = False, tied: bool = False) -> list[Any]:
            """Each shape is the number of states, of symbols and of observations."""

            def case(shape: tuple[int, int, int]) -> Observed:
                while True:
                    drawn = draw_observed(rng, *shape, zeros=zeros)
                    paths = _likeliest(*drawn).values
                    if len(set(paths[0])) > 1 and (
                        1 < len(paths) <= _MOST_PATHS if tied else len(paths) == 1
                    ):
                        return drawn

            return exposing(case, shapes, _likeliest, _WRONG.values())

        return cls.with_cases(
            {
                "a short sequence": group((2, 2, 3), (3, 2, 5), (3, 4, 8)),
                "probabilities of zero": group((3, 2, 4), (3, 3, 9), zeros=True),
                "paths that tie": group((3, 2, 4), (3, 3, 8), tied=True),
                "a long sequence": group((3, 4, 40), (3, 4, UNDERFLOWING)),
            }
        )
