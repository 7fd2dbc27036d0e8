"""Attempts at the functions on neural networks."""

from fractions import Fraction

import numpy as np
from scipy import ndimage

ONLINE = """
for epoch in range(epochs):
    for i in range(len(X)):
        error = y[i] - int(np.dot(X[i], w) + b > 0)
        w += rate * error * X[i]
        b += rate * error
return w, b
"""
BACKWARDS = """
def sigmoid(z):
    return 1 / (1 + np.exp(-z))
z = W @ x + b
h = sigmoid(z)
delta = h @ v + c - y
hidden = delta * v * h * (1 - h)
return hidden[:, None] * x, hidden, delta * h, delta
"""
POOL = """
rows, columns = ((n - size) // stride + 1 for n in image.shape)
out = np.zeros((rows, columns))
for i in range(rows):
    for j in range(columns):
        out[i, j] = np.max(image[i * stride : i * stride + size, j * stride : j * stride + size])
return out
"""

RIGHT = {
    "code-perceptron": [
        ONLINE,
        """
        both = np.append(w, b)
        for x, label in list(zip(np.c_[X, np.ones(len(X))], y)) * epochs:
            both += rate * (label - np.heaviside(both @ x, 0)) * x
        return both[:-1], both[-1]
        """,
        """
        for _ in range(epochs):
            changed = False
            for x, label in zip(X.tolist(), y):
                if (b + sum(p * q for p, q in zip(w, x)) > 0) != label:
                    step, changed = rate if label else -rate, True
                    w, b = [p + step * q for p, q in zip(w, x)], b + step
            if not changed:
                break
        return [list(w), b]
        """,
    ],
    "code-backpropagation": [
        BACKWARDS,
        """
        h = [1 / (1 + math.exp(-sum(row * x) - bias)) for row, bias in zip(W, b)]
        error = sum(v * h) + c - y
        db = [error * weight * (unit - unit**2) for weight, unit in zip(v, h)]
        return [[[d * value for value in x] for d in db], db, [error * unit for unit in h], error]
        """,
        """
        t = np.tanh((W @ x + b) / 2)
        error = v @ (1 + t) / 2 + c - y
        db = np.diag(1 - t**2) @ v * error / 4
        return np.einsum("i,j", db, x), db, error * (1 + t) / 2, np.array(error)
        """,
    ],
    "code-max-pooling": [
        POOL,
        "windows = np.lib.stride_tricks.sliding_window_view(image, (size, size))\n"
        "return windows[::stride, ::stride].max(axis=(2, 3))",
        "def pool(row):\n"
        "    return [max(row[i : i + size]) for i in range(0, len(row) - size + 1, stride)]\n"
        "return list(zip(*map(pool, zip(*map(pool, image)))))",
    ],
}

BUGGY = {
    "code-perceptron": [
        (ONLINE.replace("b += rate * error", ""), "never updated"),
        (
            ONLINE.replace("> 0", ">= 0"),
            "With a sum of exactly zero, `train_perceptron` returned a wrong value.\nIt",
        ),
        (ONLINE.replace("+=", "-="), "sign reversed"),
        (ONLINE.replace("rate * ", ""), "learning rate left out"),
        (ONLINE.replace("range(epochs)", "range(1)"), "only one pass"),
        ("w, b = np.zeros(len(w)), 0" + ONLINE, "starting from zero"),
        (ONLINE.replace("return w, b", "return np.append(w, b)"), "wrong shape"),
    ],
    "code-backpropagation": [
        (BACKWARDS.replace("h @ v + c - y", "y - h @ v - c"), "sign reversed"),
        (BACKWARDS.replace("h @ v + c - y", "2 * (h @ v + c - y)"), "not halved"),
        (BACKWARDS.replace(" * h * (1 - h)", ""), "derivative left out"),
        (BACKWARDS.replace("h * (1 - h)", "z * (1 - z)"), "z(1 - z)"),
        (BACKWARDS.replace("h * (1 - h)", "sigmoid(h) * (1 - sigmoid(h))"), "sigmoid twice"),
        (BACKWARDS.replace("delta * v", "delta"), "`v` left out"),
        (BACKWARDS.replace("hidden[:, None] * x", "np.outer(x, hidden)"), "transposed"),
    ],
    "code-max-pooling": [
        (POOL.replace("np.max", "np.mean"), "mean of each window"),
        ("stride = size" + POOL, "moving by the window's size"),
        (POOL.replace("(n - size) // stride + 1", "math.ceil(n / stride)"), "overhang"),
        (POOL.replace("+ size])", "+ size], initial=0)"), "starts at 0"),
        (POOL.replace("columns))", "columns), int)"), "array of integers"),
        (
            POOL.replace("(n - size) // stride + 1", "n // stride"),
            "With windows that overlap",
        ),
    ],
}


def _trained_in_fractions(X, y, w, b, rate, epochs):
    exactly = np.vectorize(Fraction, otypes=[object])
    weights = exactly(np.append(w, b))
    for x, label in list(zip(exactly(np.c_[X, np.ones(len(X))]), y, strict=True)) * epochs:
        if (weights @ x > 0) != label:
            weights += x * Fraction(rate if label else -rate)
    return weights[:-1], weights[-1]


def _gradients(x, y, *parameters):
    """By complex steps, which are exact to rounding and need no formula for the derivative."""

    def slope(which, entry):
        W, b, v, c = moved = [np.array(parameter, complex) for parameter in parameters]
        moved[which][entry] += 1e-20j
        return ((v @ (1 / (1 + np.exp(-W @ x - b))) + c - y) ** 2 / 2).imag * 1e20

    shapes = enumerate(map(np.shape, parameters))
    return [np.reshape([slope(i, entry) for entry in np.ndindex(shape)], shape) for i, shape in shapes]


def _pooled(image, size, stride):
    rows, columns = (n - size + 1 for n in image.shape)
    return ndimage.maximum_filter(image, size, origin=-(size // 2))[:rows:stride, :columns:stride]


LIBRARY = {
    "code-perceptron": _trained_in_fractions,
    "code-backpropagation": _gradients,
    "code-max-pooling": _pooled,
}
