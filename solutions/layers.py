"""The sizes of convolutional and recurrent layers."""

from collections.abc import Sequence

from solutions.conv_shapes import Pair


def conv_parameters(channels: int, kernel: Pair, filters: int) -> int:
    """Each filter spans every input channel, and has a bias.

    >>> conv_parameters(3, (11, 11), 96)
    34944
    """
    return (kernel[0] * kernel[1] * channels + 1) * filters


def receptive_field(layers: Sequence[tuple[int, int]]) -> int:
    """How many inputs along one axis a last unit sees, from each layer's (window, stride), first to last.

    >>> receptive_field([(3, 1), (3, 1), (3, 1)]), receptive_field([(5, 1), (2, 2), (5, 1)])
    (7, 14)
    """
    field = 1
    for window, stride in reversed(layers):
        field = (field - 1) * stride + window
    return field


def rnn_parameters(inputs: int, hidden: int) -> int:
    """Those of W, U and one bias, which all the steps share.

    >>> rnn_parameters(10, 20)
    620
    """
    return hidden * (hidden + inputs + 1)
