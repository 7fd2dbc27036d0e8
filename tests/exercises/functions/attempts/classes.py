"""Attempts at the classes. A LIBRARY function takes a case, and yields each result that is checked."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression

from tests.exercises.functions.submissions import DATA

LAYER = """
def __init__(self, W, b):
    self.weights, self.bias, self.dW, self.db, self.cache = W, b, 0, 0, []
def forward(self, X):
    self.cache.append(X)
    return X.dot(self.weights) + self.bias
def backward(self, dY):
    self.dW = self.cache[-1].T.dot(dY)
    self.db = np.sum(dY, axis=0)
    return dY.dot(self.weights.T)
"""
CLASSIFIER = """
def __init__(self, rate, steps):
    self.rate, self.steps = rate, steps
def fit(self, path, features):
    table = np.genfromtxt(path, delimiter=",", names=True)
    X = np.column_stack([np.ones(len(table))] + [table[name] for name in features])
    self.w = np.zeros(X.shape[1])
    for _ in range(self.steps):
        self.w -= self.rate * X.T @ (1 / (1 + np.exp(-X @ self.w)) - table["ripe"]) / len(X)
    return self
def predict_proba(self, X):
    return 1 / (1 + np.exp(-self.w[0] - X @ self.w[1:]))
def predict(self, X):
    return self.predict_proba(X) > 0.5
"""

RIGHT = {
    "code-linear-layer": [
        LAYER,
        """
        def __init__(self, W, b):
            self.both = np.vstack([W, b])
        def forward(self, X):
            self.X = np.c_[X, np.ones(len(X))]
            return np.einsum("nd,dm->nm", self.X, self.both)
        def backward(self, dY):
            *self.dW, self.db = sum(np.outer(x, g) for x, g in zip(self.X, dY))
            return (dY @ self.both[:-1].T).tolist()
        """,
        """
        def __init__(self, W, b):
            self.W, self.b = W, b
        def forward(self, X):
            self.X = X
            return [[x @ column + b for column, b in zip(self.W.T, self.b)] for x in X]
        def backward(self, dY):
            self.dY = dY
            return [self.W @ g for g in dY]
        dW = property(lambda self: self.X.T @ self.dY)
        db = property(lambda self: sum(self.dY))
        """,
    ],
    "code-logistic-classifier": [
        CLASSIFIER,
        """
        def __init__(self, rate, steps):
            self.settings = rate, steps
        def fit(self, path, features):
            header, *rows = (line.split(",") for line in open(path).read().split())
            data = [([float(row[header.index(f)]) for f in features], int(row[-1])) for row in rows]
            self.w = [0] * (len(features) + 1)
            for _ in range(self.settings[1]):
                terms = [[(self.p(x) - y) * v for v in [1, *x]] for x, y in data]
                self.w = [w - self.settings[0] * sum(g) / len(g) for w, g in zip(self.w, zip(*terms))]
        def p(self, x):
            return 1 / (1 + math.exp(-sum(w * v for w, v in zip(self.w, [1, *x]))))
        def predict_proba(self, X):
            return [self.p(x) for x in X]
        def predict(self, X):
            return [int(self.p(x) > 0.5) for x in X]
        """,
        CLASSIFIER.replace("(path,", "(__import__('pathlib').Path(__file__).parent / 'plums.csv',").replace(
            "self.predict_proba(X) > 0.5", "np.where(X @ self.w[1:] > -self.w[0], 1, 0)"
        ),
    ],
}

BUGGY = {
    "code-linear-layer": [
        (LAYER.replace(" + self.bias", ""), "bias left out"),
        (LAYER.replace("weights.T", "weights"), "not transposed"),
        (LAYER.replace("cache[-1]", "cache[0]"), "the first `X`"),
        (
            LAYER.replace("T.dot(dY)", "T.dot(dY) / len(dY)").replace("np.sum", "np.mean"),
            "means over the batch",
        ),
        (LAYER.replace("dW = s", "dW += s").replace("db = np", "db += np"), "adding to the earlier"),
        (LAYER.replace("axis=0", "axis=0, keepdims=True"), "wrong shape from `db`"),
        (LAYER.replace("    return dY.dot(self.weights.T)", ""), "None from `backward`"),
    ],
    "code-logistic-classifier": [
        (CLASSIFIER.replace(" / len(X)", ""), "total loss"),
        (CLASSIFIER.replace("-= self.rate", "+= self.rate"), "sign is reversed"),
        (CLASSIFIER.replace("np.ones", "np.zeros"), "never updated"),
        (CLASSIFIER.replace("in features", "in table.dtype.names if name in features"), "file's order"),
        (CLASSIFIER.replace("self.predict_proba(X) >", "self.w[0] + X @ self.w[1:] >"), "comparing z"),
        (CLASSIFIER.replace(" > 0.5", ""), "giving probabilities"),
    ],
}


def gradient(function, at):
    """By complex steps, which lose no figures."""
    nudges = 1e-20j * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([function(at + nudge).imag / 1e-20 for nudge in nudges], at.shape)


def layer(made, *steps):
    W, b = made
    for name, *call in steps:
        if name == "forward":
            ((X,),) = call
            yield np.einsum("nd,dm->nm", X, W) + b
            continue
        if name == "backward":
            ((dY,),) = call
        given = {"X": X, "W": W, "b": b}
        varied = {"backward": "X", "dW": "W", "db": "b"}[name]
        yield gradient(partial(weighed_output, given, varied, dY), given[varied])


def weighed_output(given, varied, dY, value):
    X, W, b = (given | {varied: value}).values()
    return ((X @ W + b) * dY).sum()


def log_loss(X, y, w):
    z = w[0] + X @ w[1:]
    return np.mean(np.log(1 + np.exp(z)) - y * z)


def classifier(made, *steps):
    rate, count = made
    for name, *call in steps:
        if name == "fit":
            ((path, features),) = call
            table = np.genfromtxt(DATA / path, delimiter=",", names=True)
            X, w = np.column_stack([table[name] for name in features]), np.zeros(len(features) + 1)
            for _ in range(count):
                w = w - rate * gradient(partial(log_loss, X, table["ripe"]), w)
        elif name == "w":
            yield w
        else:
            model = LogisticRegression()
            model.classes_, model.intercept_, model.coef_ = np.array([0, 1]), w[:1], w[None, 1:]
            yield model.predict(*call[0]) if name == "predict" else model.predict_proba(*call[0])[:, 1]


LIBRARY = {"code-linear-layer": layer, "code-logistic-classifier": classifier}
