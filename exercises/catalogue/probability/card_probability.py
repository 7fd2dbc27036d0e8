from collections.abc import Iterable
from itertools import product
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.parts.basic import Mistake, Probability, Solution
from solutions.errors import Refused

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()
RANKS = dict(zip("A 2 3 4 5 6 7 8 9 10 J Q K".split(), RANK_NAMES, strict=True))
SUITS = {"H": "heart", "D": "diamond", "C": "club", "S": "spade"}


def _cards(ranks: Iterable[str] = RANKS, suits: Iterable[str] = SUITS) -> list[str]:
    return [rank + suit for rank, suit in product(ranks, suits)]


BY_RANK = {name: _cards([rank]) for rank, name in RANKS.items()} | {
    "face": _cards("JQK"),
    "even": _cards(["2", "4", "6", "8", "10"]),
    "odd": _cards("3579"),
    "low": _cards("2345"),
    "number": _cards(map(str, range(2, 11))),
}
BY_SUIT = {name: _cards(suits=suit) for suit, name in SUITS.items()} | {
    "red": _cards(suits="HD"),
    "black": _cards(suits="CS"),
}
EVENTS = BY_RANK | BY_SUIT


def _event(name: str) -> str:
    if name not in EVENTS:
        raise ValueError(f"an event is one of {', '.join(EVENTS)}")
    return name


Event: TypeAlias = Annotated[str, AfterValidator(_event)]
Card: TypeAlias = Annotated[str, StringConstraints(to_upper=True, pattern=r"(?i)^([2-9AJQK]|10)[HDCS]$")]
Lost: TypeAlias = Annotated[int, Field(ge=0, le=12)] | Annotated[list[Card], Field(max_length=20)]


@exercise("card-probability", topic="Probability", title="Drawing a card")
class CardProbability:
    """Marginal, joint and conditional probabilities of two events on a deck of cards."""

    story: Literal["lost", "dealt", "discarded"]
    missing: list[str]
    event: str
    given: str

    @classmethod
    def draw(
        cls, rng: Draw, event: Event | None = None, given: Event | None = None, missing: Lost | None = None
    ) -> Self:
        """
        event: A rank (ace, two, …, king), face, even, odd, low, number, a suit (heart, …), red or black.
        given: The event that is conditioned on, likewise.
        missing: The cards not in the deck, such as [4H, QS], or how many. None if both events are pinned.
        """
        if missing is None:
            missing = 0 if event and given else rng.integer(3, 7)
        if not event and not given:
            event = rng.choice(BY_RANK if rng.chance(70) else BY_SUIT)
        event = event or rng.choice(BY_SUIT if given in BY_RANK else BY_RANK)
        given = given or rng.choice(BY_SUIT if event in BY_RANK else BY_RANK)
        if isinstance(missing, int):
            # At least one is a card that the events are about, so that the full deck's counts will not do.
            first = rng.sample(EVENTS[event], min(missing, 1))
            missing = first + rng.sample(
                [card for card in _cards() if card not in first], missing - len(first)
            )
            overlap = set(EVENTS[event]) & set(EVENTS[given])
            require(not overlap or overlap - set(missing), "no card is left that is in both events")
        if twice := [card for card in missing if missing.count(card) > 1]:
            raise Refused(f"the card {twice[0]} is listed twice")
        if event == given:
            raise Refused("the two events are the same")
        return cls(
            rng.choice(["lost", "dealt", "discarded"]), sorted(missing, key=_cards().index), event, given
        )

    @property
    def missing_names(self) -> list[str]:
        return [f"the {RANKS[card[:-1]]} of {SUITS[card[-1]]}s" for card in self.missing]

    def solve(self) -> Solution:
        a, b = set(EVENTS[self.event]), set(EVENTS[self.given])
        groups = {"a": a, "b": b, "both": a & b}
        left = {name: len(cards - set(self.missing)) for name, cards in groups.items()}
        require(left["a"] and left["b"], "no card is left in one of the events")
        size = 52 - len(self.missing)
        p_a, p_b, joint = (Rational(count, size) for count in left.values())

        def full_deck(cards: set[str], out_of: int = 52) -> Mistake:
            message = "This is for a full deck. Take the missing cards out of both counts."
            return Mistake(Rational(len(cards), out_of), message, sometimes=True)

        def out_of_52(name: str) -> Mistake:
            return Mistake(Rational(left[name], 52), "The deck no longer has 52 cards.", sometimes=True)

        multiplied = "This multiplies the two probabilities, which is right only for independent events."
        parts = [
            Probability("event", p_a, mistakes=[full_deck(a), out_of_52("a")]),
            Probability("given", p_b, mistakes=[full_deck(b), out_of_52("b")]),
            Probability(
                "joint",
                joint,
                mistakes=[
                    Mistake(p_a * p_b, multiplied, sometimes=True),
                    Mistake(p_a + p_b - joint, "This is the probability of at least one event, not of both."),
                    full_deck(a & b),
                    out_of_52("both"),
                ],
            ),
            Probability(
                "conditional",
                joint / p_b,
                follows=lambda joint, given: joint / given,
                mistakes=[
                    Mistake(
                        joint, "This is the joint probability. Count only among the cards that are given."
                    ),
                    Mistake(
                        joint / p_a, "The condition is reversed. Divide by the probability of what is given."
                    ),
                    Mistake(p_a, "This is the marginal, which ignores the condition.", sometimes=True),
                    full_deck(a & b, len(b)),
                ],
            ),
        ]
        counts = [[len(cards), len(cards) - left[name], left[name]] for name, cards in groups.items()]
        return Solution(parts, {"left": left, "size": size, "counts": [[52, 52 - size, size], *counts]})
