import re
from fractions import Fraction
from itertools import product

import pytest

from tests.exercises.reading_back import assert_refused
from tests.exercises.support import numbers, seen, variants

RANKS = "ace two three four five six seven eight nine ten jack queen king".split()
COLOURS = {"heart": "red", "diamond": "red", "club": "black", "spade": "black"}


def holds(description, rank, suit):
    values = [int(n) for n in numbers(description)]
    if "numbered" in description:
        values = range(values[0], values[1] + 1)
    words = re.findall(r"[a-z]+", description)
    return RANKS.index(rank) + 1 in values or bool({rank, suit, COLOURS[suit]} & set(words))


def test_the_answers_are_counts_over_the_printed_deck():
    for variant in variants("card-probability", 120):
        gone = re.findall(r"the (\w+) of (\w+)s\b", variant.question)
        deck = set(product(RANKS, COLOURS)) - set(gone)
        events = re.search(
            r"the card is (.*), and \$B\$ the event that it is (.*)\.", variant.question
        ).groups()
        a, b = ({card for card in deck if holds(event, *card)} for event in events)
        assert variant.exact("event") == Fraction(len(a), len(deck))
        assert variant.exact("given") == Fraction(len(b), len(deck))
        assert variant.exact("joint") == Fraction(len(a & b), len(deck))
        assert variant.exact("conditional") == Fraction(len(a & b), len(b))
        assert 46 <= len(deck) <= 48
        assert variant.exact("conditional") != variant.exact("event")


def test_a_red_four_from_a_full_deck():
    variant = seen("card-probability", event="four", given="red")
    assert [part.answer for part in variant.shown.parts] == ["1/13", "1/2", "1/26", "1/13"]
    assert "joint" in variant.mark("conditional", "1/26").message
    assert "reversed" in variant.mark("conditional", "1/2").message


def test_missing_cards_can_be_named():
    assert seen("card-probability", event="four", given="red", missing=["4h", "QS"]).exact(
        "joint"
    ) == Fraction(1, 50)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"event": "joker"}, "one of ace"),
        ({"missing": ["4H", "4H"]}, "twice"),
        ({"event": "red", "given": "red"}, "the same"),
        ({"given": "ace", "missing": ["AH", "AD", "AC", "AS"]}, "no card is left"),
    ],
)
def test_senseless_pins_are_refused(options, reason):
    assert_refused("card-probability", options, reason)


def test_a_conditional_follows_through_unless_it_is_impossible():
    variant = seen("card-probability", event="four", given="red")
    assert variant.mark("conditional", "2/13", given="1/2", joint="1/13").credit == 1
    assert variant.mark("conditional", "3/2", given="1/2", joint="3/4").credit == 0


def test_a_deck_of_52_with_cards_missing_earns_half():
    variant = seen("card-probability", event="four", given="red", missing=["4H", "QS", "2C"])
    assert variant.mark("event", "3/52").credit == Fraction(1, 2)
