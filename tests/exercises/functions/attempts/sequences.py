"""Attempts at the functions on hidden Markov models and decision processes."""

from itertools import pairwise, product
from math import prod

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from scipy.optimize import linprog

FORWARD = """
alpha, total = initial, 0
for t, o in enumerate(observations):
    if t > 0:
        alpha = transition.T @ alpha
    alpha = alpha * emission[:, o]
    total += np.log(alpha.sum())
    alpha /= alpha.sum()
return alpha, total
"""
VITERBI = """
A, B = np.log(transition), np.log(emission)
delta = [np.log(initial) + B[:, observations[0]]]
for o in observations[1:]:
    delta.append(np.max(delta[-1][:, None] + A, axis=0) + B[:, o])
path = [np.argmax(delta[-1])]
for column in delta[-2::-1]:
    path.append(np.argmax(column + A[:, path[-1]]))
return path[::-1]
"""
SWEEPS = """
V = np.zeros(len(rewards))
while True:
    new = np.max(rewards + discount * (transitions @ V), axis=1)
    if np.abs(new - V).max() < 1e-4 * (1 - discount) / discount:
        return new
    V = new
"""

RIGHT = {
    "code-hmm-filtering": [
        FORWARD,
        """
        A, B = np.log(transition + 1e-300), np.log(emission + 1e-300)
        a = np.log(initial + 1e-300) + B[:, observations[0]]
        for o in observations[1:]:
            a = np.logaddexp.reduce(a[:, None] + A) + B[:, o]
        return np.exp(a - np.logaddexp.reduce(a)), np.logaddexp.reduce(a)
        """,
        """
        from decimal import Decimal as D
        states, a = range(len(initial)), None
        for o in observations:
            before = [sum(a[i] * D(transition[i, j]) for i in states) if a else D(initial[j]) for j in states]
            a = [p * D(emission[j, o]) for j, p in enumerate(before)]
        return [p / sum(a) for p in a], sum(a).ln()
        """,
    ],
    "code-viterbi": [
        VITERBI,
        VITERBI.replace("np.argmax(", "len(A) - 1 - (lambda v: np.argmax(v[::-1]))("),
        """
        def log(p):
            return math.log(p + 1e-12)
        best = [(log(p) + log(emission[i, observations[0]]), (i,)) for i, p in enumerate(initial)]
        for o in observations[1:]:
            best = [
                max((s + log(transition[path[-1], j]) + log(emission[j, o]), (*path, j)) for s, path in best)
                for j in range(len(initial))
            ]
        return max(best)[1]
        """,
    ],
    "code-value-iteration": [
        SWEEPS,
        """
        V = [0.0] * len(rewards)
        for _ in range(2000):
            for s in range(len(V)):
                V[s] = max(r + discount * np.dot(p, V) for r, p in zip(rewards[s], transitions[s]))
        return V
        """,
        """
        states, V = np.arange(len(rewards)), np.zeros(len(rewards))
        for _ in range(20):
            a = (rewards + discount * transitions @ V).argmax(1)
            V = np.linalg.inv(np.eye(len(V)) - discount * transitions[states, a]) @ rewards[states, a]
        return V
        """,
    ],
}

BUGGY = {
    "code-hmm-filtering": [
        (FORWARD.replace("t > 0", "False"), "transitions skipped"),
        (FORWARD.replace("t > 0", "True"), "before the first"),
        (FORWARD.replace(".T @", " @"), "transposed"),
        (FORWARD.replace("return alpha, total", "return alpha, np.exp(total)"), "not its logarithm"),
        (FORWARD.replace("np.log", "np.log2"), "as its second result"),
        (
            FORWARD.replace("    alpha /= alpha.sum()\nreturn alpha", "return alpha / alpha.sum()").replace(
                "+=", "="
            ),
            "underflowed",
        ),
    ],
    "code-viterbi": [
        (VITERBI.replace("path[::-1]", "np.argmax(delta, axis=1)"), "each step's best state"),
        (
            VITERBI.replace("path[::-1]", "np.argmax(delta, axis=1)").replace(
                "np.max", "np.logaddexp.reduce"
            ),
            "sums",
        ),
        (VITERBI.replace("path[::-1]", "path"), "backwards"),
        (VITERBI.replace("(transition)", "(transition.T)"), "transposed"),
        (VITERBI.replace("np.log", "").replace(" + ", " * "), "With a long sequence"),
        ("return emission[:, observations].argmax(axis=0)", "each observation alone"),
    ],
    "code-value-iteration": [
        (SWEEPS.replace(" * (1 - discount) / discount", ""), "still larger"),
        (SWEEPS.replace("np.max(", "np.mean("), "mean over the actions"),
        (SWEEPS.replace("axis=1", "axis=1, initial=0"), "starts at 0"),
        (SWEEPS.replace("rewards + discount * (", "discount * (rewards + "), "the reward too"),
        ("return rewards.max(axis=1)", "only one sweep"),
    ],
}


def fitted(initial, transition, emission):
    model = CategoricalHMM(len(initial), n_features=emission.shape[1])
    model.startprob_, model.transmat_, model.emissionprob_ = initial, transition, emission
    return model


def forward(initial, transition, emission, observations):
    log_likelihood, beliefs = fitted(initial, transition, emission).score_samples(np.c_[observations])
    return beliefs[-1], log_likelihood


def likeliest(initial, transition, emission, observations):
    """Every path that ties, by brute force where there are few enough."""
    if len(initial) ** len(observations) > 1000:
        return fitted(initial, transition, emission).predict(np.c_[observations])
    p, T, E = (np.rint(20 * table).astype(int).tolist() for table in (initial, transition, emission))
    joint = {
        path: p[path[0]]
        * prod(T[i][j] for i, j in pairwise(path))
        * prod(E[i][o] for i, o in zip(path, observations, strict=True))
        for path in product(range(len(p)), repeat=len(observations))
    }
    most = max(joint.values())
    return {path for path in joint if joint[path] == most}


def optimal_values(transitions, rewards, discount):
    """The least values that no action improves on, by linear programming."""
    states = len(rewards)
    limits = (discount * transitions - np.eye(states)[:, None]).reshape(-1, states)
    return linprog(np.ones(states), limits, -rewards.ravel(), bounds=(None, None)).x


LIBRARY = {"code-hmm-filtering": forward, "code-viterbi": likeliest, "code-value-iteration": optimal_values}
