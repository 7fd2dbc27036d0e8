"""Attempts at the functions on simple models."""

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

GAIN = """
def H(ys):
    return -sum(ys.count(c) / len(ys) * math.log2(ys.count(c) / len(ys)) for c in set(ys))
branches = [[y for x, y in zip(feature, labels) if x == value] for value in set(feature)]
return H(list(labels)) - sum(len(b) / len(labels) * H(b) for b in branches)
"""
VOTES = """
order = sorted(range(len(points)), key=lambda i: math.dist(points[i], query))
votes = [labels[i] for i in order[:k]]
return max(sorted(votes), key=votes.count)
"""
AVERAGE = """
pairs = sorted((math.dist(point, query), target) for point, target in zip(points, targets))
return sum(target for _, target in pairs[:k]) / k
"""
MANHATTAN = "abs({} - query).sum()"
CELLS = "return [[np.sum((actual == a) & (predicted == p)) for p in classes] for a in classes]"
SQUARES = "errors = X @ w[1:] + w[0] - y\nreturn (errors**2).sum() / len(y)"
INVERSE = "A = np.c_[np.ones(len(y)), X]\nreturn np.linalg.inv(A.T @ A) @ A.T @ y"
GRADIENT = """
total = np.zeros(len(w))
for x, label in zip(X, y):
    z = w[0] + np.dot(w[1:], x)
    total += (label - 1 / (1 + math.exp(-z))) * np.append(1, x)
return total
"""
CLASSES = """
scores = [p * math.prod(table[c][v] for table, v in zip(tables, x)) for c, p in enumerate(prior)]
return [score / sum(scores) for score in scores]
"""

RIGHT = {
    "code-information-gain": [
        GAIN,
        """
        joint = np.zeros((feature.max() + 1, labels.max() + 1))
        np.add.at(joint, (feature, labels), 1 / len(labels))
        return np.nansum(joint * np.log2(joint / np.outer(joint.sum(1), joint.sum(0))))
        """,
        """
        def H(values):
            p = np.bincount(values) / len(values)
            return -(p * np.log2(p + 1e-9)).sum()
        return H(feature) + H(labels) - H(feature * (labels.max() + 1) + labels)
        """,
    ],
    "code-knn-classification": [
        VOTES,
        "near = np.argpartition(np.linalg.norm(points - query, axis=1), k - 1)[:k]\n"
        "values, counts = np.unique(labels[near], return_counts=True)\nreturn values[counts.argmax()]",
        "import statistics\nd = (points**2).sum(1) - 2 * points @ query\n"
        "return min(statistics.multimode(labels[d <= np.sort(d)[k - 1]]))",
    ],
    "code-knn-regression": [
        AVERAGE,
        "return targets[np.argpartition(np.linalg.norm(points - query, axis=1), k - 1)[:k]].mean()",
        "d = (points**2).sum(1) - 2 * points @ query\n"
        "return np.average(targets, weights=d <= np.sort(d)[k - 1])",
    ],
    "code-confusion-matrix": [
        CELLS,
        "return np.equal.outer(classes, actual) * 1.0 @ np.equal.outer(predicted, classes)",
        "from collections import Counter\nn = Counter(zip(actual, predicted))\n"
        "return np.array([n[a, p] for a in classes for p in classes]).reshape(len(classes), -1)",
    ],
    "code-mean-squared-error": [
        SQUARES,
        "return np.linalg.norm(np.insert(X, 0, 1, axis=1) @ w - y) ** 2 / len(X)",
        "import statistics\nreturn statistics.fmean((t - w[0] - sum(x * w[1:])) ** 2 for x, t in zip(X, y))",
    ],
    "code-least-squares": [
        INVERSE,
        "Q, R = np.linalg.qr(np.insert(X, 0, 1, axis=1))\nreturn np.linalg.solve(R, Q.T @ y)",
        "w = np.linalg.pinv(X - X.mean(0)) @ (y - y.mean())\nreturn [y.mean() - X.mean(0) @ w, *w]",
    ],
    "code-logistic-gradient": [
        GRADIENT,
        "errors = y - (1 + np.tanh((X @ w[1:] + w[0]) / 2)) / 2\nreturn [errors.sum(), *(X.T @ errors)]",
        "A = np.c_[np.ones(len(y)), X]\nreturn A.T @ (y - np.clip(1 / (1 + np.exp(-A @ w)), 1e-9, 1 - 1e-9))",
    ],
    "code-naive-bayes": [
        CLASSES,
        "logs = np.log(prior) + sum(np.log(t[:, v]) for t, v in zip(tables, x))\n"
        "return np.exp(logs - np.logaddexp.reduce(logs))",
        "for t, v in zip(tables, x):\n    prior *= t.T[v] + 1e-12\n    prior /= prior.sum()\nreturn prior",
    ],
}

BUGGY = {
    "code-information-gain": [
        (GAIN.replace("log2", "log"), "natural logarithms"),
        (GAIN.replace("len(b) / len(labels)", "1 / len(branches)"), "not weighted by their sizes"),
        (GAIN.replace("len(b) / len(labels) * ", ""), "without weights"),
        (GAIN.replace("H(list(labels)) - ", ""), "H(Y | feature)"),
        (GAIN.replace("set(ys)", "set(labels)"), "logarithm of a zero"),
        (GAIN.replace("set(feature)", "(0, 1)"), "With more branches or classes"),
    ],
    "code-knn-classification": [
        (VOTES.replace("math.dist(points[i], query)", MANHATTAN.format("points[i]")), "Manhattan"),
        (VOTES.replace("[:k]", "[:1]"), "only the nearest"),
        (VOTES.replace("[:k]", "[-k:]"), "farthest"),
        (
            VOTES.replace("sorted(votes)", "votes"),
            "With a tied vote, `knn_classify` returned a wrong value.\nIt",
        ),
        (VOTES.replace("max(sorted(votes), key=votes.count)", "int(np.median(votes))"), "median"),
        (VOTES.replace("points[i], query", "points[i][:2], query[:2]"), "With one feature or many"),
    ],
    "code-knn-regression": [
        (AVERAGE.replace("math.dist(point, query)", MANHATTAN.format("point")), "Manhattan"),
        (AVERAGE.replace(" / k", ""), "a sum in place of the mean"),
        (AVERAGE.replace("[:k]", "[-k:]"), "farthest"),
        (
            AVERAGE.replace("zip(points, targets)", "zip(points, targets) if (point != query).any()"),
            "at the query",
        ),
        (AVERAGE.replace("pairs[:k]", "list(dict(pairs).items())[:k]"), "equally far"),
        (AVERAGE.replace(" / k", " // k"), "a wrong value"),
    ],
    "code-confusion-matrix": [
        ("actual, predicted = predicted, actual\n" + CELLS, "swapped"),
        ("classes.sort()\n" + CELLS, "sorting the classes"),
        (
            "m = np.zeros((len(classes),) * 2)\n"
            "for cell in zip(actual, predicted):\n    m[cell] += 1\nreturn m",
            "a class itself as its position",
        ),
        (CELLS.replace("np.sum", "np.mean"), "proportions"),
        (CELLS.replace("np.sum", "np.any"), "at most once"),
        ("classes = np.unique(actual)\n" + CELLS, "never actual"),
    ],
    "code-mean-squared-error": [
        (SQUARES.replace(" / len(y)", ""), "a sum, not a mean"),
        (SQUARES + " / 2", "factor of 1/2"),
        (SQUARES.replace("(errors**2)", "abs(errors)"), "not squared"),
        (SQUARES.replace("(errors**2).sum() / len(y)", "errors.mean() ** 2"), "squaring after"),
        (SQUARES.replace(" + w[0]", ""), "bias left out"),
        (SQUARES.replace("w[1:] + w[0]", "w[:-1] + w[-1]"), "last weight"),
        ("return np.mean((X @ w[1:, None] + w[0] - y) ** 2)", "broadcasts"),
    ],
    "code-least-squares": [
        (INVERSE.replace("np.c_[np.ones(len(y)), X]", "X"), "no column of ones"),
        (INVERSE.replace("np.ones(len(y)), X", "X, np.ones(len(y))"), "bias put last"),
        (INVERSE.replace("np.linalg.inv(A.T @ A)", "(A.T @ A) ** -1"), "a wrong value"),
        (INVERSE.replace("np.linalg.inv(A.T @ A) @ A.T", "np.linalg.inv(A)"), "needs a square matrix"),
        (INVERSE.replace("A.T @ A", "A.T @ A + 0.01 * np.eye(A.shape[1])"), "a wrong value"),
        (INVERSE + "[:, None]", "wrong shape"),
        ("X = X[:, :1]\n" + INVERSE, "With several features"),
    ],
    "code-logistic-gradient": [
        (GRADIENT.replace("+=", "-="), "sign reversed"),
        (GRADIENT.replace("return total", "return total / len(y)"), "a mean, not a sum"),
        (GRADIENT.replace("return total", "return -total / len(y)"), "mean loss"),
        (GRADIENT.replace("exp(-z)", "exp(z)"), "exp(z) in place"),
        (GRADIENT.replace("1 / (1 + math.exp(-z))", "z"), "sigmoid left out"),
        (GRADIENT.replace("w[0] + ", ""), "With one feature"),
    ],
    "code-naive-bayes": [
        (CLASSES.replace("p * ", ""), "prior left out"),
        (CLASSES.replace(" / sum(scores)", ""), "not normalised"),
        (CLASSES.replace("math.prod", "sum"), "adding"),
        (CLASSES.replace("p * math.prod(", "math.prod(p * "), "prior for every feature"),
        (CLASSES.replace("[c][v]", "[v][c]"), "more classes"),
        (CLASSES.replace("[c][v]", "[c][v] or 1"), "probability that is zero"),
    ],
}


def _naive_bayes(prior, tables, x):
    model = CategoricalNB()
    model.classes_ = model.class_count_ = np.arange(len(prior))
    model.n_features_in_ = len(x)
    with np.errstate(divide="ignore"):
        model.class_log_prior_, model.feature_log_prob_ = np.log(prior), list(map(np.log, tables))
    return model.predict_proba([x])[0]


def _logistic_gradient(X, y, w):
    """By complex steps, which are exact to rounding and need no formula for the derivative."""

    def log_likelihood(w):
        z = w[0] + X @ w[1:]
        return np.sum(y * z - np.log(1 + np.exp(z)))

    return [log_likelihood(w + 1e-20j * step).imag * 1e20 for step in np.eye(len(w))]


def _least_squares(X, y):
    model = LinearRegression().fit(X, y)
    return [model.intercept_, *model.coef_]


LIBRARY = {
    "code-information-gain": lambda feature, labels: metrics.mutual_info_score(feature, labels) / np.log(2),
    "code-knn-classification": lambda X, y, x, k: (
        KNeighborsClassifier(k, algorithm="kd_tree").fit(X, y).predict([x])[0]
    ),
    "code-knn-regression": lambda X, y, x, k: (
        KNeighborsRegressor(k, algorithm="kd_tree").fit(X, y).predict([x])[0]
    ),
    "code-confusion-matrix": lambda a, p, classes: metrics.confusion_matrix(a, p, labels=classes),
    "code-mean-squared-error": lambda X, y, w: metrics.mean_squared_error(y, w[0] + X @ w[1:]),
    "code-least-squares": _least_squares,
    "code-logistic-gradient": _logistic_gradient,
    "code-naive-bayes": _naive_bayes,
}
