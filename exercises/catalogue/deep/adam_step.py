from sympy import Rational

from exercises import kit
from exercises.kit import Chance, Draw, Exact, Mistake, Number, Positive, Steps, Vector, exercise, given, size
from solutions import optimisers
from solutions.optimisers import adam_step

UPHILL = "This steps uphill. The step is subtracted."
UNCORRECTED = "The bias correction is left out."


@exercise("adam-step", topic="Optimisation", title="Momentum and Adam")
class AdamStep:
    """One or two steps of momentum and of Adam, and the gradient that would bring Adam to a halt."""

    gradients: list[Exact] = given("The gradient at each step.", shape="steps")
    rate: Positive = given("The learning rate.")
    betas: tuple[Chance, Chance] = given("The decay rates β1 and β2. Momentum uses the first.")
    steps: int = size("The number of steps, where the gradients are drawn.", 2, (1, 2))

    def draw(self, rng: Draw) -> None:
        self.rate = Rational(rng.choice(["0.01", "0.02", "0.05", "0.1", "0.2", "0.5"]))
        self.gradients = rng.sample([g for g in range(-9, 10) if abs(g) > 1], self.steps)
        self.betas = Rational(rng.choice(["0.6", "0.8", "0.9"])), Rational(rng.choice(["0.95", "0.99"]))
        if not all(0 < beta < 1 for beta in self.betas):
            raise kit.Refused("each decay rate must be above 0 and below 1")
        if not self.gradients[0]:
            raise kit.Refused("the first gradient cannot be 0, or Adam would divide by 0")
        kit.prefer(optimisers.moments(self.gradients, self.betas)[0], "the gradients cancel")

    def solve(self) -> Steps:
        g, rate, betas, t = self.gradients, self.rate, self.betas, len(self.gradients)
        speeds = optimisers.velocities(g, betas[0])
        # Changes are asked for, since with a small rate an unmoved weight would pass for a rounded one.
        yield Number("momentum", -rate * sum(speeds))
        yield Mistake(rate * sum(speeds), UPHILL)
        if t > 1:
            yield Mistake(-rate * sum(g), "This is plain gradient descent. The velocity carries over.")
            yield Mistake(-rate * speeds[-1], "The first step moves the weight too.", credit="1/2")

        yield Vector("moments", optimisers.moments(g, betas), entries=["m", "v"], alone=True)
        yield Mistake(optimisers.moments(g, betas[::-1]), "The two decay rates are swapped.")
        yield Mistake(optimisers.moments(g[-1:], betas), "The first gradient is forgotten.", sometimes=t == 1)

        hatted = ["m_hat", "v_hat"]
        yield Vector("corrected", lambda moments: optimisers.corrected(moments, betas, t), entries=hatted)
        yield Mistake(lambda moments: moments, UNCORRECTED)
        if t > 1:
            power = "The correction raises each β to the number of steps."
            yield Mistake(lambda moments: optimisers.corrected(moments, betas, 1), power, credit="1/2")

        # Once corrected, the first step's moments are g and g².
        first = 0 if t == 1 else adam_step(rate, g[0], g[0] ** 2)
        history = [optimisers.moments(g[: i + 1], betas) for i in range(t)]
        yield {"speeds": speeds, "first": first, "history": history}
        yield Number("adam", lambda corrected: first + adam_step(rate, *corrected), exam=True)
        yield Mistake(sum(adam_step(rate, m, v) for m, v in history), UNCORRECTED)
        yield Mistake(lambda adam: -adam, UPHILL)
        yield Mistake(lambda corrected: first - rate * corrected[0] / corrected[1], "The root is left out.")
        if t > 1:
            yield Mistake(lambda adam: adam - first, "The first step moves the weight too.", credit="1/2")

        why = "Which of Adam's two averages must be 0 for its step to be 0?"
        yield Number(
            "halt", lambda moments: -betas[0] * moments[0] / (1 - betas[0]), asks=("g", "g3", "g_3"), why=why
        )
        yield Mistake(0, "With no gradient, Adam still moves: it remembers the earlier ones.")
        yield Mistake(
            lambda moments: -moments[0], "The old average and the new gradient have unequal weights."
        )
