"""Binary prefix codes. A code is known by the length of each symbol's codeword."""

from collections.abc import Sequence
from itertools import permutations

from sympy import Rational

from solutions.errors import Refused
from solutions.linear import dot


def codewords(lengths: Sequence[int]) -> list[str]:
    """The canonical prefix code with these lengths.

    >>> codewords([2, 1, 3, 3])  # RFC 1951's example
    ['10', '0', '110', '111']
    """
    words, used = {}, Rational(0)
    for i in sorted(range(len(lengths)), key=lambda i: lengths[i]):
        words[i] = f"{int(used * 2 ** lengths[i]):0{lengths[i]}b}"
        used += Rational(1, 2 ** lengths[i])
    if used > 1:
        raise Refused(f"no prefix code has these lengths, as the sum of 2^(−length) is {used}, above 1")
    return [words[i] for i in range(len(lengths))]


def huffman(p: Sequence[Rational]) -> tuple[list[int], list[tuple[Rational, Rational]]]:
    """The lengths in a Huffman code, and the two probabilities that each step merges.

    >>> huffman([5, 1, 2])
    ([1, 2, 2], [(1, 2), (3, 5)])
    """
    groups, lengths, merges = [(chance, [i]) for i, chance in enumerate(p)], [0] * len(p), []
    while len(groups) > 1:
        (a, first), (b, second), *rest = sorted(groups)
        groups = [*rest, (a + b, first + second)]
        merges.append((a, b))
        for i in first + second:
            lengths[i] += 1
    return lengths, merges


def full_trees(leaves: int) -> list[tuple[int, ...]]:
    """The sorted depths of the leaves, in each binary tree that wastes no branch.

    >>> full_trees(4)
    [(1, 2, 3, 3), (2, 2, 2, 2)]
    """
    if leaves == 1:
        return [(0,)]
    split = (
        (*t[:i], depth + 1, depth + 1, *t[i + 1 :])
        for t in full_trees(leaves - 1)
        for i, depth in enumerate(t)
    )
    return sorted({tuple(sorted(tree)) for tree in split})


def optimal_lengths(p: Sequence[Rational]) -> list[list[int]]:
    """Those of every code with the least expected length. Huffman's method may not reach them all.

    >>> optimal_lengths([2, 1, 1, 2])
    [[1, 3, 3, 2], [2, 2, 2, 2], [2, 3, 3, 1]]
    """
    least, falling = dot(p, huffman(p)[0]), sorted(p, reverse=True)
    trees = [tree for tree in full_trees(len(p)) if dot(falling, tree) == least]
    orders = sorted({order for tree in trees for order in permutations(tree)})
    return [list(lengths) for lengths in orders if dot(p, lengths) == least]
