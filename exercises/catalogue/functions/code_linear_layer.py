from typing import Any, Self

import numpy as np

from exercises.catalogue.functions._cases import halves
from exercises.kit import Draw, FunctionExercise, Instance, Mistake, exercise


class LinearLayer:
    """A fully connected layer with d inputs, m outputs and no activation function."""

    def __init__(self, W: np.ndarray, b: np.ndarray):
        """Keep the weights `W`, of shape (d, m), and the m biases `b`. Nothing changes them."""
        self.W, self.b = W, b

    def forward(self, X: np.ndarray) -> np.ndarray:
        """Return `X @ W + b`, for a batch `X` of shape (n, d)."""
        self.X = X
        return X @ self.W + self.b

    def backward(self, dY: np.ndarray) -> np.ndarray:
        """Return the gradient of the loss with respect to the latest `X` given to `forward`.

        `dY` is its gradient with respect to that call's output, of shape (n, m). Also set
        `self.dW` and `self.db` to its gradients with respect to `W` and `b`, in their shapes.
        They are sums over the batch, not means, and replace any earlier ones.
        """
        self.dW, self.db = self.X.T @ dY, dY.sum(axis=0)
        return dY @ self.W.T


class _NoBias(LinearLayer):
    def forward(self, X: np.ndarray) -> Any:
        return super().forward(X) - self.b


class _FirstInput(LinearLayer):
    def forward(self, X: np.ndarray) -> Any:
        self.X = getattr(self, "X", X)
        return X @ self.W + self.b


class _NotTransposed(LinearLayer):
    def backward(self, dY: np.ndarray) -> Any:
        super().backward(dY)
        return dY @ self.W


def _storing(change: Any) -> type[LinearLayer]:
    """The layer that stores what `change` makes of each right gradient, the last one stored, and n."""

    class Wrong(LinearLayer):
        dW = db = np.zeros(1)

        def backward(self, dY: np.ndarray) -> np.ndarray:
            earlier, dX = (self.dW, self.db), super().backward(dY)
            self.dW, self.db = map(change, (self.dW, self.db), earlier, [len(dY)] * 2)
            return dX

    return Wrong


@exercise("code-linear-layer", topic="Functions", title="A linear layer in Python")
class CodeLinearLayer(FunctionExercise):
    """Write the class `LinearLayer`, with `forward` and `backward`."""

    model = LinearLayer
    examples = (
        Instance(np.array([[2.0], [3]]), np.array([1.0])).forward(np.array([[1.0, 1], [0, 2]])),
        Instance(np.array([[2.0, -1]]), np.array([0.0, 5]))
        .forward(np.array([[1.0], [3]]))
        .backward(np.array([[1.0, 0], [2, 1]]))
        .dW.db,
    )
    forbid_calls = ("torch.nn.Linear", "torch.nn.functional.linear")
    explanation = (
        r"$Y_{ij} = \sum_k X_{ik} W_{kj} + b_j$. So $W_{kj}$ reaches the loss through column $j$ of every "
        r"row, which gives $X^\top dY$, and $X_{ik}$ through all of row $i$, which gives $dY \, W^\top$. "
        "The bias $b_j$ is added to all of column $j$, so its gradient is that column's sum in $dY$."
    )
    mistakes = (
        Mistake(_NoBias, "It agrees with the bias left out.", credit="1/2"),
        Mistake(_NotTransposed, "It agrees with `W` not transposed on the way back."),
        Mistake(_FirstInput, "It agrees with keeping the first `X`, not the latest."),
        Mistake(_storing(lambda new, old, n: new / n), "It agrees with means over the batch, not sums."),
        Mistake(_storing(lambda new, old, n: new + old), "It agrees with adding to the earlier gradients."),
        Mistake(_storing(lambda new, old, n: new.T), "It agrees with `dW` transposed."),
    )

    @classmethod
    def draw(cls, rng: Draw) -> Self:
        def forward(n: int, d: int, m: int) -> Instance:
            return Instance(halves(rng, d, m), halves(rng, m)).forward(halves(rng, n, d))

        def backward(n: int, d: int, m: int) -> Instance:
            return forward(n, d, m).backward(halves(rng, n, m))

        def again(n: int, d: int, m: int) -> Instance:
            return backward(n, d, m).forward(halves(rng, n, d)).backward(halves(rng, n, m))

        shapes = [(1, 2, 2), (3, 3, 3), (4, 3, 2)]
        return cls.with_cases(
            {
                "the forward pass": [forward(*shape) for shape in shapes],
                "the gradient that is passed back": [backward(*shape) for shape in shapes],
                "the gradients of the weights and biases": [backward(*shape).dW.db for shape in shapes],
                "a second batch": [again(*shape).dW.db for shape in shapes[:2]],
            }
        )
