"""Who marks what, and how far they have got."""

from collections import Counter
from dataclasses import dataclass

from grader.records.decisions import Decisions
from grader.records.results import Subject
from workings.review.current import pile_of
from workings.review.items import ReviewItems
from workings.support.printable import printable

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

    def whose(self, subject: Subject) -> str:
        """Students are dealt out in the order of the class, so every copy of the results deals alike."""
        current = self.items.current
        if not (markers := self.markers(pile_of(subject))):
            return ""
        first = min((current.positions[student] for student in current.waiting_on(subject)), default=0)
        return markers[first % len(markers)]

    def is_for(self, marker: str, subject: Subject) -> bool:
        """A dispute is for anybody, and so is a part in which this marker has no share."""
        sharers = [name.casefold() for name in self.markers(pile_of(subject))]
        if marker.casefold() not in sharers or self.whose(subject).casefold() == marker.casefold():
            return True
        return any(item.contested for item in self.items.current.waiting_on(subject).values())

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
