"""Attempts at softmax, batch normalisation and attention."""

import numpy as np
from scipy import special
from sklearn.preprocessing import StandardScaler

SOFTMAX = """
e = np.exp(logits - np.max(logits, axis=-1, keepdims=True))
return e / np.sum(e, axis=-1, keepdims=True)
"""
NORM = """
mean = X.sum(axis=0) / len(X)
variance = ((X - mean) ** 2).sum(axis=0) / len(X)
return (X - mean) / np.sqrt(variance + epsilon) * gamma + beta
"""
HEAD = """
s = Q @ K.T / math.sqrt(K.shape[-1])
s[~mask] = -1e9
e = np.exp(s - s.max(axis=1, keepdims=True))
w = e / e.sum(axis=1, keepdims=True)
return w @ V
"""

RIGHT = {
    "code-softmax": [
        SOFTMAX,
        "return np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))",
        """
        if logits.ndim == 2:
            return [softmax(row) for row in logits]
        powers = [math.exp(z - max(logits)) for z in logits]
        return [power / sum(powers) for power in powers]
        """,
    ],
    "code-batch-normalisation": [
        NORM,
        "X -= X.mean(0)\nX *= gamma * (np.mean(X * X, 0) + epsilon) ** -0.5\nreturn X + beta",
        """
        import statistics
        columns = [
            [g * (x - statistics.mean(c)) / math.sqrt(statistics.pvariance(c) + epsilon) + b for x in c]
            for c, g, b in zip(X.T.tolist(), gamma, beta)
        ]
        return list(zip(*columns))
        """,
    ],
    "code-attention": [
        HEAD,
        """
        out = []
        for q, allowed in zip(Q, mask):
            s = K[allowed] @ q / len(q) ** 0.5
            out.append(np.average(V[allowed], axis=0, weights=np.exp(s - s.max())))
        return out
        """,
        """
        s = np.einsum("id,jd->ij", Q, K) / np.sqrt(Q.shape[1]) + np.log(mask.astype(float))
        return np.exp(s - np.logaddexp.reduce(s, axis=1)[:, None]) @ V
        """,
    ],
}

BUGGY = {
    "code-softmax": [
        (SOFTMAX.replace(" - np.max(logits, axis=-1, keepdims=True)", ""), "overflows"),
        (SOFTMAX.replace("max(logits, axis=-1, keepdims=True)", "max(logits)"), "one maximum for all"),
        (SOFTMAX.replace("axis=-1", "axis=0"), "each column"),
        (SOFTMAX.replace(", axis=-1, keepdims=True", ""), "whole array"),
        ("return logits / logits.sum(axis=-1, keepdims=True)", "not exponentiated"),
        (SOFTMAX.replace("axis=-1", "axis=1"), "With a vector and with logits far from zero"),
    ],
    "code-batch-normalisation": [
        (NORM.replace("2).sum(axis=0) / len(X)", "2).sum(axis=0) / (len(X) - 1)"), "n - 1"),
        (
            NORM.replace("np.sqrt(variance + epsilon)", "(np.sqrt(variance) + epsilon)"),
            "outside the square root",
        ),
        (NORM.replace("np.sqrt", ""), "square root left out"),
        (NORM.replace(" + epsilon", ""), "epsilon left out"),
        (NORM.replace(" * gamma + beta", ""), "gamma and beta left out"),
        (NORM.replace("axis=0) / len(X)", "axis=1, keepdims=True) / X.shape[1]"), "each example"),
    ],
    "code-attention": [
        (HEAD.replace(" / math.sqrt(K.shape[-1])", ""), "not scaled"),
        (HEAD.replace("K.shape[-1]", "len(K)"), "number of keys"),
        (HEAD.replace("axis=1", "axis=0"), "over the queries"),
        (HEAD.replace("-1e9", "0"), "masked scores of 0"),
        (HEAD.replace("s[~mask] = -1e9", "").replace("w @ V", "(w * mask) @ V"), "after the softmax"),
        (HEAD.replace(" - s.max(axis=1, keepdims=True)", ""), "overflows"),
        (HEAD.replace("~mask", "mask"), "a wrong value"),
    ],
}


def batch_norm(X, gamma, beta, epsilon):
    scaler = StandardScaler(with_std=False)
    return gamma * scaler.fit_transform(X) / np.sqrt(StandardScaler().fit(X).var_ + epsilon) + beta


def attention(Q, K, V, mask):
    return [special.softmax(K[seen] @ q / len(q) ** 0.5) @ V[seen] for q, seen in zip(Q, mask, strict=True)]


LIBRARY = {
    "code-softmax": lambda logits: special.softmax(logits, axis=-1),
    "code-batch-normalisation": batch_norm,
    "code-attention": attention,
}
