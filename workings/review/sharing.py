"""Who marks what, and how far they have got."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from grader.records.decisions import Decisions
from grader.records.results import Subject
from workings.review.current import pile_of
from workings.review.items import ReviewItems
from workings.support.printable import printable

Place: TypeAlias = tuple[int, str]
"""Where an item comes in its pile: by its first student, so that it stays put as others are settled."""

_NAMES = {
    "key": "Damaged keys",
    "file": "Files with no owner",
    "submission": "Whole submissions",
    "late": "Late work",
    "extension": "Extensions",
    "adjustment": "Adjustments",
}


@dataclass(frozen=True)
class Progress:
    """Of one part, or of one kind of item that is about no part."""

    pile: Subject
    name: str
    label: str
    left: Counter[str]
    """By the marker whose share they are, and under "" where they are anybody's."""
    done: Counter[str]
    disputed: int
    markers: tuple[str, ...]

    def __str__(self) -> str:
        def tally(counts: Counter[str], word: str) -> str:
            each = ", ".join(f"{marker} {count:,}" for marker, count in sorted(counts.items()) if marker)
            return f"{counts.total():,} {word}" + (f" ({each})" if each else "")

        disputed = f", {self.disputed:,} in dispute" if self.disputed else ""
        return printable(f"{self.name}: {tally(self.left, 'left')}, {tally(self.done, 'done')}{disputed}")


@dataclass(frozen=True)
class Shares:
    items: ReviewItems
    decisions: Decisions

    def markers(self, pile: Subject) -> tuple[str, ...]:
        """Where markers have shared a part out in different ways, the latest way holds."""
        standing = self.decisions.standing.get(pile, ())
        latest = max((decision for _, decision in standing), key=lambda one: (one.when, one.id), default=None)
        return latest.choice.names if latest else ()

    def place(self, subject: Subject) -> Place:
        current = self.items.current
        holders = current.waiting_on(subject) or current.settled.get(subject) or [subject.student]
        return min(current.positions.get(student, 0) for student in holders), subject.digest

    def whose(self, subject: Subject) -> str:
        """Students are dealt out in the order of the class, so every copy of the results deals alike."""
        markers = self.markers(pile_of(subject))
        return markers[self.place(subject)[0] % len(markers)] if markers else ""

    def queue(self, marker: str, pile: Subject) -> list[tuple[Place, Subject]]:
        """A marker's share, with every dispute. Somebody who has no share may take anything."""
        current, sharers = self.items.current, [name.casefold() for name in self.markers(pile)]
        turn = sharers.index(marker.casefold()) if marker.casefold() in sharers else None
        position, queue = defaultdict(int, current.positions).__getitem__, []
        for subject, holders in current.piles.get(pile, {}).items():
            first = min(map(position, holders))
            if (
                turn is None
                or first % len(sharers) == turn
                or any(each.contested for each in holders.values())
            ):
                queue.append(((first, subject.digest), subject))
        return queue

    def of(self, marker: str) -> set[Subject]:
        return {subject for pile in self.items.piles() for _, subject in self.queue(marker, pile)}

    def name(self, pile: Subject) -> str:
        label = self.items.name_of(pile)
        return _NAMES.get(pile.kind) or (f"Part {label}" if label else f"{pile.question}, on earlier sheets")

    def progress(self) -> list[Progress]:
        current = self.items.current
        done: dict[Subject, Counter[str]] = {}
        for subject, standing in self.decisions.standing.items():
            is_work = subject.kind in ("answer", "part", "submission", "file", "late")
            if is_work and not current.waiting_on(subject):
                done.setdefault(pile_of(subject), Counter())[standing[0][0]] += 1
        piles = dict.fromkeys([*self.items.piles(), *sorted(done, key=self.name)])
        return [self._progress(pile, done.get(pile, Counter())) for pile in piles]

    def _progress(self, pile: Subject, done: Counter[str]) -> Progress:
        waiting = self.items.current.piles.get(pile, {})
        return Progress(
            pile,
            self.name(pile),
            self.items.name_of(pile),
            Counter(map(self.whose, waiting)),
            done,
            sum(any(item.contested for item in holders.values()) for holders in waiting.values()),
            self.markers(pile),
        )
