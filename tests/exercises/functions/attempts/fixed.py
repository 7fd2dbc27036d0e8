"""Attempts at the five functions whose signatures are fixed."""

import networkx as nx
import numpy as np
from scipy import signal, stats

SIGNATURES = {
    "code-entropy": "entropy(p) -> float",
    "code-lp-norm": "lp_norm(x, p) -> float",
    "code-conv-shape": "conv_output_shape(input_shape, kernel_shape, padding, stride) -> tuple[int, int]",
    "code-conv2d": "conv2d(image, kernel, padding, stride) -> np.ndarray",
    "code-d-separated": "d_separated(edges, x, y, given) -> bool",
}

NORM = "return max(abs(v) for v in x) if p == math.inf else sum(abs(v) ** p for v in x) ** (1 / p)"
SHAPE = "return [(n + 2 * p - k) // s + 1 for n, k, p, s in zip(input_shape, kernel_shape, padding, stride)]"
WINDOWS = """
padded = np.pad(image, padding)
windows = np.lib.stride_tricks.sliding_window_view(padded, kernel.shape)[::stride, ::stride]
return np.einsum("ijmn,mn->ij", windows, kernel)
"""
LOOPS = """
big = np.pad(image, padding).tolist()
h, w = kernel.shape
return [
    [sum(big[i + m][j + n] * kernel[m][n] for m in range(h) for n in range(w))
     for j in range(0, len(big[0]) - w + 1, stride)]
    for i in range(0, len(big) - h + 1, stride)
]
"""
PATHS = """
def below(node):
    return {node}.union(*(below(b) for a, b in edges if a == node))
def is_open(a, m, b):
    if (a, m) in edges and (b, m) in edges:
        return bool(below(m) & set(given))
    return m not in given
def paths(path):
    if path[-1] == y:
        yield path
        return
    for a, b in edges + [edge[::-1] for edge in edges]:
        if a == path[-1] and b not in path:
            yield from paths(path + [b])
return not any(all(map(is_open, p, p[1:], p[2:])) for p in paths([x]))
"""
MORAL = """
kept = {x, y, *given}
while more := {a for a, b in edges if b in kept} - kept:
    kept |= more
links = {(a, b) for a, b in edges if b in kept}
links |= {(a, c) for a, b in links for c, d in links if b == d}
reached = {x}
while more := {n for link in links if reached & set(link) for n in link} - reached - set(given):
    reached |= more
return y not in reached
"""
MATRICES = """
names = sorted({n for edge in edges for n in edge})
A = np.array([[(a, b) in edges for b in names] for a in names], dtype=float)
free = np.array([n not in given for n in names], dtype=float)
up, down = np.array([n == x for n in names], dtype=float), np.zeros(len(names))
for _ in range(2 * len(names)):
    up, down = up + A @ (up * free + down * (1 - free)), down + A.T @ ((up + down) * free)
return (up + down)[names.index(y)] == 0
"""

RIGHT = {
    "code-entropy": [
        "return -sum(q * math.log2(q) for q in p if q)",
        "return -np.sum(p * np.log2(p + 1e-10))",
        "return -np.nansum(p * np.log(p)) / np.log(2)",
        "p = p.astype(np.float32)[p > 0]\nreturn np.array(p @ np.log2(1 / p))",
    ],
    "code-lp-norm": [
        NORM,
        "return max(map(abs, x)) if math.isinf(p) else math.fsum(abs(v) ** p for v in x) ** (1 / p)",
        "x = np.abs(x)\ntop = x.max()\nreturn top and top * ((x / top) ** p).sum() ** (1 / p)",
    ],
    "code-conv-shape": [
        SHAPE,
        "return np.floor((np.add(input_shape, 2 * np.array(padding)) - kernel_shape) / stride) + 1",
        "last = [input_shape[i] + 2 * padding[i] - kernel_shape[i] for i in (0, 1)]\n"
        "return tuple(len(range(0, last[i] + 1, stride[i])) for i in (0, 1))",
    ],
    "code-conv2d": [
        WINDOWS,
        LOOPS,
        "big = np.pad(image, padding)\n"
        "full = np.fft.irfft2(np.fft.rfft2(big) * np.fft.rfft2(kernel[::-1, ::-1], big.shape), big.shape)\n"
        "return full[kernel.shape[0] - 1 :: stride, kernel.shape[1] - 1 :: stride]",
    ],
    "code-d-separated": [PATHS, MORAL, MATRICES],
}

BUGGY = {
    "code-entropy": [
        ("return -sum(q * math.log(q) for q in p if q)", "natural logarithms"),
        ("return -sum(q * math.log10(q) for q in p if q)", "base-10"),
        ("return sum(q * math.log2(q) for q in p if q)", "minus sign"),
        ("return -sum(math.log2(q) for q in p if q)", "not weighted"),
        ("return -np.sum(p * np.log2(p))", "returned NaN.\nIt agrees with taking the logarithm of a zero"),
        ("return -sum(q * math.log2(q) for q in p)", "raised ValueError at line 3"),
        ("return -p[p > 0] * np.log2(p[p > 0])", "wrong shape"),
        ("print(-sum(q * math.log2(q) for q in p if q))", "`return` missing"),
        ("return round(-sum(q * math.log2(q) for q in p if q), 2)", "a wrong value"),
    ],
    "code-lp-norm": [
        ("return x.max() if p == np.inf else np.sum(x**p) ** (1 / p)", "signs kept"),
        (NORM.replace("max(abs(v) for v in x)", "max(x)"), "max norm that keeps"),
        (NORM.replace(" ** (1 / p)", ""), "root left out"),
        ("return np.sum(np.abs(x) ** p) ** (1 / p)", "With an infinite p"),
        (NORM.replace("(1 / p)", "0.5"), "With p = 1 and with another finite p"),
        ("p = p if p == np.inf else int(p)\n" + NORM, "With another finite p"),
    ],
    "code-conv-shape": [
        (SHAPE.replace("2 * p", "p"), "one side only"),
        (SHAPE.replace(" + 1", ""), "+ 1 left out"),
        (SHAPE.replace("(n + 2 * p - k) // s", "math.ceil((n + 2 * p - k) / s)"), "rounding up"),
        (SHAPE.replace("//", "/"), "With a stride above 1"),
        (SHAPE + "[::-1]", "swapped"),
        (SHAPE.replace("// s", "// stride[0]"), "With rows and columns that differ"),
    ],
    "code-conv2d": [
        (WINDOWS.replace("windows, kernel)", "windows, np.flip(kernel))"), "agrees with a flipped filter"),
        (WINDOWS.replace("np.pad(image, padding)", "np.pad(image, (0, padding))"), "two sides only"),
        (WINDOWS.replace("[::stride, ::stride]", ""), "stride left out"),
        (WINDOWS.replace("padding)", "padding, mode='edge')"), "With padding"),
        (WINDOWS + ".astype(int)", "a wrong value"),
        (LOOPS.replace("h, w = kernel.shape", "h = w = len(kernel)"), "`kernel` is not square"),
        (LOOPS.replace("- w + 1", "- w"), "wrong shape"),
    ],
    "code-d-separated": [
        (PATHS.replace("bool(below(m) & set(given))", "m not in given"), "collider as a chain"),
        (PATHS.replace("bool(below(m) & set(given))", "m in given"), "ignoring a collider's descendants"),
        (PATHS.replace("*(below(b) for", "*({b} for"), "With an observed descendant of a collider"),
        (PATHS.replace("return not any", "return any"), "swapped"),
        (PATHS.replace("not any(all", "not all(all"), "several paths"),
        (PATHS.replace(" + [edge[::-1] for edge in edges]", ""), "In every group"),
        (MORAL.replace("if b == d", "if False"), "a collider"),
    ],
}


def _conv2d(image, kernel, padding, stride):
    return signal.correlate2d(np.pad(image, padding), kernel, mode="valid")[::stride, ::stride]


def _conv_shape(shape, kernel, padding, stride):
    padded = np.pad(np.zeros(shape), [(p, p) for p in padding])
    return np.lib.stride_tricks.sliding_window_view(padded, kernel)[:: stride[0], :: stride[1]].shape[:2]


LIBRARY = {
    "code-entropy": lambda p: stats.entropy(p, base=2),
    "code-lp-norm": np.linalg.norm,
    "code-conv-shape": _conv_shape,
    "code-conv2d": _conv2d,
    "code-d-separated": lambda edges, x, y, given: nx.is_d_separator(nx.DiGraph(edges), x, y, set(given)),
}
