"""The shape of a convolution's output. Every pair is (rows, columns)."""

from typing import Literal, TypeAlias

from solutions.errors import Refused

Pair: TypeAlias = tuple[int, int]
PaddingName: TypeAlias = Literal["valid", "same", "full"]


def named_padding(name: PaddingName, kernel: Pair) -> Pair:
    """The zeros added on each side.

    >>> named_padding("full", (2, 2)), named_padding("same", (3, 5))
    ((1, 1), (1, 2))
    """
    rows, columns = kernel
    if name == "valid":
        return 0, 0
    if name == "full":
        return rows - 1, columns - 1
    if rows % 2 == 0 or columns % 2 == 0:
        raise Refused(f"'same' padding needs a filter with odd sides, and this one is {rows} × {columns}")
    return rows // 2, columns // 2


def output_size(size: int, kernel: int, padding: int, stride: int) -> int:
    """⌊(n + 2p − k) / s⌋ + 1."""
    if kernel > size + 2 * padding:
        raise Refused(
            f"the filter ({kernel} across) is larger than its input "
            f"({size + 2 * padding} across with padding)"
        )
    return (size + 2 * padding - kernel) // stride + 1


def output_shape(shape: Pair, kernel: Pair, padding: Pair, stride: Pair) -> Pair:
    """
    >>> output_shape((3, 4), (2, 2), padding=(0, 0), stride=(1, 1))
    (2, 3)
    """
    rows, columns = map(output_size, shape, kernel, padding, stride)
    return rows, columns
