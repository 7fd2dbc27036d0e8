from sympy import oo, root, sign, sqrt

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Number, Steps, exercise, given
from solutions.linear import lp_norm, power_sum

SIGNS_KEPT = "The signs were kept. A norm takes the absolute value of each entry."
ROOT_FORGOTTEN = "This is the sum of the powers. The root is still to be taken."
SQUARED_LENGTH = ["x^T x", "||x||^2"]


@exercise("norms", topic="Linear algebra")
class Norms:
    """The L1, L2, L∞ and one other Lp norm of a vector, and its squared length."""

    vector: list[Exact] = given("The vector's entries.", shape="size")
    size: int = kit.size("The number of entries, where they are drawn.", 4, (2, 8), pinned=(1, 12))
    p: int = given("The order of the further norm.", ge=3, le=6)

    def draw(self, rng: Draw) -> None:
        self.p = rng.integer(3, 4)
        if not kit.pinned("vector"):
            # The longest entry is negative, or the L∞ norm would need no absolute value.
            longest = rng.integer(8, 15)
            positive, *others = rng.sample(range(1, longest), self.size - 1)
            self.vector = rng.shuffled([-longest, positive, *(rng.choice([n, -n]) for n in others)])

    def solve(self) -> Steps:
        x, p = self.vector, self.p
        yield {"sizes": list(map(abs, x)), "powers": power_sum(x, p)}

        yield Number("l1", lp_norm(x, 1), within=(0, None))
        yield Mistake(sum(x), SIGNS_KEPT)
        yield Mistake(abs(sum(x)), "Take each absolute value before you add, not after.")

        yield Number("l2", lp_norm(x, 2), within=(0, None), alone=True, exam=True)
        yield Mistake(power_sum(x, 2), ROOT_FORGOTTEN, credit="1/2")
        yield Mistake(lambda l1: sqrt(l1), "The entries are not squared.")

        yield Number("linf", lp_norm(x, oo), within=(0, None), alone=True)
        yield Mistake(max(x, key=abs), SIGNS_KEPT, sometimes=True, credit="1/2")
        yield Mistake(max(x), SIGNS_KEPT, sometimes=True)

        yield Number("lp", lp_norm(x, p), within=(0, None), alone=True)
        yield Mistake(power_sum(x, p), ROOT_FORGOTTEN, credit="1/2")
        yield Mistake(
            sqrt(power_sum(x, p)), "This is a square root. The root matches the power.", credit="1/2"
        )
        signed = sum(entry**p for entry in x)
        yield Mistake(sign(signed) * root(abs(signed), p), SIGNS_KEPT, sometimes=p % 2 == 0)
        yield Mistake(lp_norm(x, oo), "This is the largest absolute value. Every entry counts in this norm.")

        yield Number("squared", lambda l2: l2**2, within=(0, None), asks=SQUARED_LENGTH)
        yield Mistake(lambda l2: l2, "This is the norm itself, not its square.")
        yield Mistake(sum(entry * abs(entry) for entry in x), "The square of a negative entry is positive.")
