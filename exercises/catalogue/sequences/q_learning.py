from functools import partial
from itertools import pairwise
from typing import Literal

from sympy import Rational

from exercises import kit
from exercises.kit import Chance, Draw, Exact, Mistake, Number, Steps, exercise, following, given, prefer
from solutions.reinforcement import td_update

STATES = "ABCDEF"
ACTIONS: tuple[Literal["left", "right"], ...] = ("left", "right")
SLIPS = {
    "This is SARSA's target. Q-learning uses the next state's best action, not the one taken.": {"target": 2},
    "The discount is left out.": {"discount": 1},
    "This is the target. The entry moves only α of the way there.": {"rate": 1},
}
CHANGE = "This is how much the reward must change. Give the reward itself."
STALE = "This reads the table as it was at the start. An earlier step has changed an entry that is needed."


@exercise("q-learning", topic="Reinforcement learning", title="Q-learning along an episode")
class QLearning:
    """The update at each step of an episode, and the reward at which the greedy action would change."""

    values: list[tuple[Exact, Exact]] = given("Q for left and right, in states A, B, ….", shape="states")
    episode: list[tuple[str, Literal["left", "right"], Exact]] = given(
        "Each step, as [state, action, reward]. The last leads to a terminal state.",
        min_length=1,
        max_length=8,
    )
    rate: Chance = given("The learning rate α.")
    discount: Chance = given("The discount factor γ.")
    states: int = kit.size("", 3, (2, 6))

    @property
    def cells(self) -> list[tuple[int, int]]:
        return [(STATES.index(state), ACTIONS.index(action)) for state, action, _ in self.episode]

    def draw(self, rng: Draw) -> None:
        # Four steps along a corridor, which turn back and then leave by the end at A.
        walk = rng.choice([[1, 2, 1, 0], [1, 0, 1, 0]] if self.states > 2 else [[1, 0, 1, 0]])
        moves = [int(after > here) for here, after in pairwise([*walk, -1])]
        if rng.chance():
            walk, moves = [self.states - 1 - here for here in walk], [1 - move for move in moves]
        rewards = [*rng.sample([-3, -2, -1, 1, 2, 3], 3), rng.integer(10, 20)]
        self.episode = [(STATES[s], ACTIONS[a], r) for s, a, r in zip(walk, moves, rewards, strict=True)]
        named = [state for state, _, _ in self.episode]
        rows = max(self.states, *(STATES.find(state) + 1 for state in named))
        self.values = [tuple(rng.sample(range(1, 10), 2)) for _ in range(rows)]
        self.rate, self.discount = (Rational(rng.choice(tenths), 10) for tenths in ([3, 4, 6], [5, 8, 9]))
        if strays := set(named) - set(STATES[: len(self.values)]):
            raise kit.Refused(f"there is no state {min(strays)!r}: the rows of values are A, B and so on")
        kit.require(self.rate, "with a rate of 0, nothing is learnt")
        prefer(all(self.values[s][a] < max(self.values[s]) for s, a in self.cells[1:2]), "SARSA would agree")
        updates: list[Exact] = []
        for t in range(len(self.episode)):
            right, stale = self.updated(t, *updates), self.updated(t)
            slipped = [self.updated(t, *updates, **change) for change in SLIPS.values()]
            for wrong in {stale, self.reads(t, *updates)[0], *slipped} - {right}:
                prefer(40 * abs(wrong - right) > abs(right), "a slip would be marked as right")
            prefer(right != self.reads(t, *updates)[0], "a step changes nothing")
            updates.append(right)

    def reads(self, t: int, *updates: Exact) -> tuple[Exact, Exact, Exact]:
        """At step t, after those updates: the old entry, the next state's best, and the next action's."""
        table = [list(row) for row in self.values]
        for (s, a), update in zip(self.cells, updates, strict=False):
            table[s][a] = update
        (s, a), *later = self.cells[t:]
        row, action = (table[later[0][0]], later[0][1]) if later else ([0], 0)
        return table[s][a], kit.largest(row, row), row[action]

    def updated(self, t: int, *updates: Exact, target: int = 1, **changed: Exact) -> Exact:
        read, settings = self.reads(t, *updates), {"rate": self.rate, "discount": self.discount} | changed
        return td_update(read[0], self.episode[t][2], read[target], **settings)

    def solve(self) -> Steps:
        names, cells = kit.numbered("update_{n}", len(self.episode)), self.cells
        updates: list[Exact] = []
        for t, name in enumerate(names):
            step, earlier = partial(self.updated, t), names[:t]
            needed = {cells[t], *((s, a) for s, _ in cells[t + 1 : t + 2] for a in (0, 1))}
            yield Number(name, following(earlier, step), alone=needed.isdisjoint(cells[:t]), exam=t == 0)
            for message, change in SLIPS.items():
                if step(*updates, **change) != step(*updates):
                    yield Mistake(following(earlier, partial(step, **change)), message)
            yield Mistake(step(), STALE, sometimes=True, credit="1/2")
            updates.append(step(*updates))

        yield {"reads": self.reads}
        (s, a), reward = cells[0], self.episode[0][2]
        rival = self.values[s][1 - a]
        yield Number("tipping", lambda update_1: reward + (rival - update_1) / self.rate)
        if self.rate < 1:
            yield Mistake(lambda update_1: reward + rival - update_1, "Only α of a reward gets through.")
        yield Mistake(lambda tipping: tipping - reward, CHANGE, sometimes=True, credit="1/2")
