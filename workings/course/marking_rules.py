"""What an assignment says about marking: rubrics, and late work. Both reach the markers through the key."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from exercises.values import exact
from exercises.written.model import Settings
from grader.records.decisions import digest
from grader.records.key import Amount, LateRule, RubricItem
from workings.support.times import SECONDS, read_period, read_time, read_zone

_REWORDED = 0.6
"""How alike two wordings must be to be taken for one item's."""


def _amount(text: object) -> Amount:
    written = str(text).strip()
    number = Fraction(str(exact(written.removesuffix("%").strip())))
    if number <= 0 or (written.endswith("%") and number > 100):
        raise ValueError("write the marks to take off, such as 2, or a share of the total, such as 10%")
    return Amount(share=number / 100) if written.endswith("%") else Amount(marks=number)


def _seconds(text: object) -> int:
    if (period := read_period(str(text))) is None:
        raise ValueError("write a period such as 15 minutes")
    return int(period.total_seconds())


def _due(text: object) -> LateRule:
    time, _, name = str(text).strip().rpartition(" ")
    if not name[:1].isalpha() or name.lower() in ("am", "pm"):
        raise ValueError("write a date, a time and a time zone, such as 2031-03-03 17:00 Europe/London")
    zone = read_zone(name)
    return LateRule(due=read_time(time, zone).replace(tzinfo=None).isoformat(), zone=zone.key)


_AS_WRITTEN = WithJsonSchema({"type": ["string", "number"]})
Due = Annotated[LateRule, BeforeValidator(_due), _AS_WRITTEN]
_Amount = Annotated[Amount, BeforeValidator(_amount), _AS_WRITTEN]


class Late(Settings):
    penalty: _Amount
    """Marks, or a share of the total such as 10%."""
    per: Literal["hour", "day", "week"] | None = None
    grace: Annotated[int, BeforeValidator(_seconds), _AS_WRITTEN] = 0
    at_most: _Amount | None = None

    def after(self, due: LateRule) -> LateRule:
        per = SECONDS[self.per] if self.per else 0
        return due.but(penalty=self.penalty, per=per, grace=self.grace, at_most=self.at_most)


class RubricEntry(Settings):
    text: Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(lambda t: " ".join(t.split()))]
    marks: Annotated[
        Fraction, BeforeValidator(lambda marks: str(exact(marks))), Field(ge=-10_000, le=10_000), _AS_WRITTEN
    ]


def _distinct(entries: tuple[RubricEntry, ...]) -> tuple[RubricEntry, ...]:
    if len({entry.text for entry in entries}) < len(entries):
        raise ValueError("two items have the same words")
    return entries


RubricEntries = Annotated[tuple[RubricEntry, ...], Field(max_length=100), AfterValidator(_distinct)]


def rubric_items(question: str, part: str, entries: Iterable[RubricEntry]) -> list[RubricItem]:
    return [
        RubricItem(id=digest(entry.text), question=question, part=part, text=entry.text, marks=entry.marks)
        for entry in entries
    ]


def with_earlier_ids(items: Sequence[RubricItem], earlier: Sequence[RubricItem]) -> tuple[RubricItem, ...]:
    """An item that was moved or reworded keeps its id, so whoever was given it still has it."""

    def likeness(old: RubricItem, new: RubricItem) -> float:
        return SequenceMatcher(None, old.text.lower().split(), new.text.lower().split()).ratio()

    def where(item: RubricItem) -> tuple[str, str]:
        return item.question, item.part

    pairs = [(old, new) for old in earlier for new in items if where(old) == where(new)]
    ids: dict[RubricItem, str] = {}
    taken: set[tuple[str, ...]] = set()
    for old, new in sorted(pairs, key=lambda pair: (pair[0].text != pair[1].text, -likeness(*pair))):
        if new not in ids and (*where(old), old.id) not in taken and likeness(old, new) >= _REWORDED:
            ids[new] = old.id
            taken.add((*where(old), old.id))
    for item in items:
        id = item.id
        while item not in ids and (*where(item), id) in taken:
            id = digest(id)
        ids.setdefault(item, id)
    return tuple(item.but(id=ids[item]) for item in items)
