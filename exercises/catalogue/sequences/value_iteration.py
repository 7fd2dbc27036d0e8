from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Exact, Mistake, Shares, Steps, Vector, exercise, given, prefer, size
from solutions.reinforcement import action_values, sweep_in_place

IN_PLACE = "This uses values from the same sweep. Every state must use those of the sweep before."
TOO_SOON = "An action's own reward is not discounted. Only the next state's value is."
MYOPIC = "This compares the rewards alone. Add the discounted value of where each action leads."


@exercise("value-iteration", topic="Reinforcement learning", title="Value iteration")
class ValueIteration:
    """Two sweeps on a small decision process, the greedy policy, and the effect of raising every reward."""

    rewards: list[tuple[Exact, Exact]] = given(
        "For each state, the rewards of actions x and y.", shape="states"
    )
    transitions: list[tuple[Shares, Shares]] = given(
        "For each state, the distribution of the next state under x and under y.", shape="states"
    )
    discount: kit.Chance = given("The discount factor γ.")
    bonus: int
    asked: int
    states: int = size("The number of states.", 4, (3, 6), pinned=(2, 6))

    @property
    def names(self) -> list[str]:
        return list("ABCDEF"[: len(self.rewards)])

    def q(self, values: list[Exact], discount: Exact | None = None) -> list[list[Exact]]:
        return action_values(self.rewards, self.transitions, discount or self.discount, values)

    def draw(self, rng: Draw) -> None:
        n, works = self.states, Rational(rng.choice(["0.5", "0.6", "0.8"]))
        stay = [[Rational(int(i == j)) for j in range(n)] for i in range(n)]
        move = [[(1 - works) * stay[i][j] + works * stay[(i + 1) % n][j] for j in range(n)] for i in range(n)]
        self.transitions = list(zip(stay, move, strict=True))
        self.rewards = [(reward, rng.integer(-2, 3)) for reward in rng.sample(range(10), n)]
        self.discount = Rational(rng.choice(["0.5", "0.8", "0.9"]))
        self.bonus, self.asked = rng.integer(2, 5), rng.integer(0, n - 1)
        if any(len(row) != n for rows in self.transitions for row in rows):
            raise kit.Refused(f"each distribution in transitions needs an entry for each of the {n} states")
        last = self.q(list(map(max, self.q(list(map(max, self.rewards))))))
        prefer(all(10 * abs(a - b) > 1 for a, b in last), "two actions nearly tie")
        prefer([b > a for a, b in last] != [b > a for a, b in self.rewards], "looking ahead changes nothing")
        prefer(any(b > a for a, b in last) and any(b > a for a, b in self.rewards), "action y never pays")

    def solve(self) -> Steps:
        names, gamma, bonus, k = self.names, self.discount, self.bonus, self.asked
        process, zeros = (self.rewards, self.transitions, gamma), [Rational(0)] * len(names)

        def best(rows: list[list[Exact]]) -> list[Exact]:
            return [kit.largest(row, row) for row in rows]

        yield {"q": self.q}
        yield Vector("first", best(self.q(zeros)), entries=names)
        yield Mistake([(a + b) / 2 for a, b in self.rewards], "Take the better action, not the average.")
        yield Mistake(sweep_in_place(*process, zeros), IN_PLACE, sometimes=True, credit="1/2")

        yield Vector("second", lambda first: best(self.q(first)), entries=names, marks=2, exam=True)
        yield Mistake(lambda first: best(self.q(first, 1)), "The discount is left out.")
        yield Mistake(sweep_in_place(*process, best(self.q(zeros))), IN_PLACE, sometimes=True, credit="1/2")
        yield Mistake(lambda first: [gamma * v for v in best(self.q(first, 1))], TOO_SOON)

        def greedy(second: list[Exact]) -> dict[str, object]:
            return {name: b > a for name, (a, b) in zip(names, self.q(second), strict=True)}

        yield kit.Set("policy", greedy, universe=names)
        yield Mistake(greedy(zeros), MYOPIC)

        yield kit.Number("raised", lambda second: second[k] + bonus * (1 + gamma))
        if 0 < gamma < 1:
            yield Mistake(lambda second: second[k] + bonus, "Two sweeps count two rewards, and both rise.")
            yield Mistake(lambda second: second[k] + 2 * bonus, "Discount the later reward.", credit="1/2")
