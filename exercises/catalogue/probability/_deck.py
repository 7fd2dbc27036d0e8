"""A deck of playing cards, and the events on it that have names."""

from collections.abc import Iterable
from itertools import product
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()
RANKS = dict(zip("A 2 3 4 5 6 7 8 9 10 J Q K".split(), _RANK_NAMES, strict=True))
SUITS = {"H": "heart", "D": "diamond", "C": "club", "S": "spade"}


def _cards(ranks: Iterable[str] = RANKS, suits: Iterable[str] = SUITS) -> list[str]:
    return [rank + suit for rank, suit in product(ranks, suits)]


DECK = _cards()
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


def spoken(card: str) -> str:
    return f"the {RANKS[card[:-1]]} of {SUITS[card[-1]]}s"


def _event(name: str) -> str:
    if name not in EVENTS:
        raise ValueError(f"an event is one of {', '.join(EVENTS)}")
    return name


def _distinct(cards: list[str]) -> list[str]:
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise ValueError(f"the card {twice[0]} is listed twice")
    return cards


Event: TypeAlias = Annotated[str, AfterValidator(_event)]
Card: TypeAlias = Annotated[str, StringConstraints(to_upper=True, pattern=r"(?i)^([2-9AJQK]|10)[HDCS]$")]
Cards: TypeAlias = Annotated[list[Card], Field(max_length=20), AfterValidator(_distinct)]
Lost: TypeAlias = Annotated[int, Field(ge=0, le=12)] | Cards
