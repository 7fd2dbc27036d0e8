from sympy import Rational

from exercises import kit
from exercises.catalogue.probability._deck import BY_RANK, BY_SUIT, DECK, EVENTS, Event, Lost, spoken
from exercises.kit import Draw, Mistake, Probability, Steps, exercise, pinned, require

FULL_DECK = "This is for a full deck. Take the missing cards out of both counts."


@exercise("card-probability", topic="Probability", title="Drawing a card")
class CardProbability:
    """Marginal, joint and conditional probabilities of two events on a deck of cards."""

    event: Event = kit.given(
        "A rank (ace, two, …, king), face, even, odd, low, number, a suit (heart, …), red or black."
    )
    given: Event = kit.given("The event that is conditioned on, likewise.")
    missing: list[str]
    lost: Lost | None = kit.option(
        "The cards not in the deck, such as [4H, QS], or how many. None if both events are pinned.",
        called="missing",
    )

    def draw(self, rng: Draw) -> None:
        is_suit = self.given in BY_RANK if pinned("given") else rng.chance(30)
        self.event = rng.choice(BY_SUIT if is_suit else BY_RANK)
        self.given = rng.choice(BY_SUIT if self.event in BY_RANK else BY_RANK)
        require(self.event != self.given, "the two events are the same")
        usual = 0 if pinned("event") and pinned("given") else rng.integer(4, 6)
        lost = usual if self.lost is None else self.lost
        self.missing = sorted(rng.sample(DECK, lost) if isinstance(lost, int) else lost, key=DECK.index)
        full, left = self._counts([]), self._counts(self.missing)
        require(left["a"] and left["b"], "no card is left in one of the events")
        if lost and isinstance(lost, int):
            require(left["both"] or not full["both"], "no card is left that is in both events")
            kit.prefer(left["a"] < full["a"], "the full deck's count would do")
            lift = Rational(left["both"] * left["all"], left["a"] * left["b"])
            kit.prefer(abs(lift - 1) > 0.03, "the events are all but independent")

    @property
    def missing_names(self) -> list[str]:
        return list(map(spoken, self.missing))

    def _counts(self, missing: list[str]) -> dict[str, int]:
        a, b = set(EVENTS[self.event]), set(EVENTS[self.given])
        groups = {"all": set(DECK), "a": a, "b": b, "both": a & b}
        return {name: len(cards - set(missing)) for name, cards in groups.items()}

    def solve(self) -> Steps:
        full, left = self._counts([]), self._counts(self.missing)
        yield {"left": left, "counts": [[full[name], full[name] - left[name], left[name]] for name in full]}

        def counted(name: str, group: str) -> Steps:
            yield Probability(name, Rational(left[group], left["all"]), alone=True)
            yield Mistake(Rational(full[group], 52), FULL_DECK, sometimes=True)
            too_many = "The deck no longer has 52 cards."
            yield Mistake(Rational(left[group], 52), too_many, sometimes=True, credit="1/2")
            still_counted = "Check whether any of the missing cards belongs to the event."
            yield Mistake(Rational(full[group], left["all"]), still_counted, sometimes=True, credit="1/2")

        yield from counted("event", "a")
        yield from counted("given", "b")
        yield from counted("joint", "both")
        multiplied = "This multiplies the two probabilities, which is right only for independent events."
        yield Mistake(lambda event, given: event * given, multiplied, sometimes=True)
        either = "This is the probability of at least one event, not of both."
        yield Mistake(lambda event, given, joint: event + given - joint, either)

        yield Probability("conditional", lambda joint, given: joint / given)
        yield Mistake(lambda joint: joint, "This is the joint. Count only among the cards that are given.")
        yield Mistake(lambda joint, event: joint / event, "The condition is reversed. Divide by P(B).")
        yield Mistake(
            lambda event: event, "This is the marginal, which ignores the condition.", sometimes=True
        )
        yield Mistake(Rational(full["both"], full["b"]), FULL_DECK, sometimes=True)
