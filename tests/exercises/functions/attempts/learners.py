"""Attempts at k-means, PCA, the area under the ROC curve, AdaBoost and EM."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.optimize import brentq
from scipy.special import softmax
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score
from sklearn.mixture import GaussianMixture

LLOYD = """
for _ in range(100):
    labels = np.array([np.argmin([np.linalg.norm(p - c) for c in centres]) for p in points])
    for j in range(len(centres)):
        if np.any(labels == j):
            centres[j] = np.mean(points[labels == j], axis=0)
return centres, labels
"""
SVD = "return np.linalg.svd(X - X.mean(axis=0))[2][:k]"
EIG = """
values, vectors = np.linalg.eig(np.cov(X.T))
return vectors[:, np.argsort(-values)[:k]].T
"""
PAIRS = """
pairs = [(p, n) for p in scores[labels == 1] for n in scores[labels == 0]]
return sum(1 if p > n else 0.5 if p == n else 0 for p, n in pairs) / len(pairs)
"""
BOOST = """
error = np.sum(weights * (labels != predictions))
alpha = 0.5 * math.log((1 - error) / error)
weights *= np.exp(-alpha * labels * predictions)
return alpha, weights / weights.sum()
"""
EM = """
r = np.array([
    w * np.exp(-(x - m) ** 2 / (2 * v)) / np.sqrt(2 * np.pi * v) for w, m, v in zip(weights, means, variances)
])
r /= r.sum(axis=0)
new = [np.average(x, weights=row) for row in r]
spread = [np.average((x - m) ** 2, weights=row) for m, row in zip(new, r)]
return r.mean(axis=1), new, spread
"""

RIGHT = {
    "code-k-means": [
        LLOYD,
        """
        while True:
            labels = ((centres**2).sum(1) - 2 * points @ centres.T).argmin(1)
            member = np.eye(len(centres))[labels].T
            sizes = member.sum(1, keepdims=True)
            moved = np.where(sizes > 0, member @ points / sizes, centres)
            if np.allclose(moved, centres):
                return moved, labels
            centres = moved
        """,
        """
        labels = [min(range(len(centres)), key=lambda j: math.dist(p, centres[j])) for p in points]
        groups = [[p for p, at in zip(points, labels) if at == j] for j in range(len(centres))]
        moved = np.array([sum(group) / len(group) if group else c for group, c in zip(groups, centres)])
        return [centres.tolist(), labels] if (moved == centres).all() else k_means(points, moved)
        """,
    ],
    "code-pca": [
        SVD,
        EIG,
        """
        C, found = np.cov(X, rowvar=False), []
        for _ in range(k):
            v = np.random.rand(len(C))
            for _ in range(100):
                v = C @ v / np.linalg.norm(C @ v)
            found.append(v)
            C = C - (v @ C @ v) * np.outer(v, v)
        return found
        """,
    ],
    "code-roc-auc": [
        PAIRS,
        """
        cuts = [np.inf, *np.unique(scores)[::-1]]
        tpr, fpr = ([np.mean(scores[labels == y] >= cut) for cut in cuts] for y in (1, 0))
        return np.trapz(tpr, fpr)
        """,
        """
        ranks = np.array([np.sum(scores < s) + (np.sum(scores == s) + 1) / 2 for s in scores])
        n = labels.sum()
        return (ranks @ labels - n * (n + 1) / 2) / (n * (len(labels) - n))
        """,
    ],
    "code-adaboost": [
        BOOST,
        "edge = weights @ (labels * predictions)\n"
        "return np.arctanh(edge), weights / (1 + edge * labels * predictions)",
        """
        e = sum(w for w, y, h in zip(weights, labels, predictions) if y != h)
        new = [w / (2 * (1 - e) if y == h else 2 * e) for w, y, h in zip(weights, labels, predictions)]
        return [np.log((1 - e) / (e + 1e-10)) / 2, new]
        """,
    ],
    "code-gaussian-mixture": [
        EM,
        """
        logs = np.log(weights) - (np.log(variances) + np.subtract.outer(x, means) ** 2 / variances) / 2
        r = np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))
        n = r.sum(0)
        return n / n.sum(), x @ r / n, x**2 @ r / n - (x @ r / n) ** 2 + 1e-6
        """,
        """
        from statistics import NormalDist, fmean
        joint = [[w * NormalDist(m, v**0.5).pdf(p) for w, m, v in zip(weights, means, variances)] for p in x]
        r = [[row[j] / sum(row) for row in joint] for j in range(len(means))]
        means = [fmean(x, its) for its in r]
        return [fmean(its) for its in r], means, [fmean((x - m) ** 2, its) for m, its in zip(means, r)]
        """,
    ],
}

BUGGY = {
    "code-k-means": [
        (LLOYD.replace("100", "1"), "after one round"),
        (LLOYD.replace("p - c", "p - c, 1"), "Manhattan"),
        (LLOYD.replace("np.mean", "np.median"), "median"),
        (LLOYD.replace("np.any(labels == j)", "True"), "cluster that has no points"),
        (LLOYD.replace("centres, labels", "labels, centres"), "labels before centres"),
        (LLOYD.replace("centres, labels", "centres, labels + 1"), "as its second result"),
    ],
    "code-pca": [
        (SVD.replace(" - X.mean(axis=0)", ""), "not centred"),
        (SVD.replace("axis=0", ""), "one mean for all"),
        (EIG.replace("-values", "values"), "smallest eigenvalues"),
        (EIG.replace("np.cov", "np.corrcoef"), "rescaled"),
        (SVD + ".T", "as columns"),
        (SVD + " * 2", "a wrong value"),
    ],
    "code-roc-auc": [
        (PAIRS.replace("0.5", "0"), "for nothing"),
        (PAIRS.replace("p > n", "p >= n"), "in full"),
        (PAIRS.replace("p > n", "p < n"), "above the curve"),
        ("scores = scores >= 0.5" + PAIRS, "only the threshold"),
        (
            "y = labels[np.argsort(-scores, kind='stable')]\n"
            "return y.cumsum() @ (1 - y) / y.sum() / (1 - y).sum()",
            "a step for each example",
        ),
    ],
    "code-adaboost": [
        (BOOST.replace(" / weights.sum()", ""), "not normalised"),
        (BOOST.replace("0.5 * ", ""), "1/2 left out"),
        (BOOST.replace("math.log", "math.log2"), "base-2"),
        (BOOST.replace("np.sum(weights * (", "np.mean(("), "without their weights"),
        (BOOST.replace("-alpha", "alpha"), "sign reversed"),
    ],
    "code-gaussian-mixture": [
        (
            EM.replace("r /= r.sum(axis=0)", "r = 1.0 * (r == r.max(axis=0))")
            .replace("np.average(x, weights=row)", "x @ row / row.sum()")
            .replace("np.average((x - m) ** 2, weights=row)", "(x - m) ** 2 @ row / row.sum()"),
            "wholly",
        ),
        (EM.replace("w * np", "np"), "weights left out"),
        (EM.replace(" / np.sqrt(2 * np.pi * v)", ""), "normalising constant"),
        (EM.replace("zip(new, r)", "zip(means, r)"), "old means"),
        ("variances = variances**2" + EM, "variances for deviations"),
        (EM.replace("r.mean", "r.sum"), "as its first result"),
    ],
}


def lloyd(points, centres):
    with warnings.catch_warnings(action="ignore"):  # Of a cluster that is empty.
        return kmeans2(points, centres, iter=50, minit="matrix")


def boost(weights, labels, predictions):
    """The alpha at which the exponential loss is least."""
    margins = labels * predictions
    alpha = brentq(lambda a: weights * margins @ np.exp(-a * margins), -9, 9, xtol=1e-14)
    return alpha, softmax(np.log(weights) - alpha * margins)


def em_step(x, weights, means, variances):
    start = {"weights_init": weights, "means_init": means[:, None], "precisions_init": 1 / variances[:, None]}
    with warnings.catch_warnings(action="ignore"):  # That one step has not converged.
        fit = GaussianMixture(len(means), covariance_type="diag", max_iter=1, reg_covar=0, **start).fit(
            x[:, None]
        )
    return fit.weights_, fit.means_.ravel(), fit.covariances_.ravel()


LIBRARY = {
    "code-k-means": lloyd,
    "code-pca": lambda X, k: PCA(k).fit(X).components_,
    "code-roc-auc": roc_auc_score,
    "code-adaboost": boost,
    "code-gaussian-mixture": em_step,
}
