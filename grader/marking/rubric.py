"""A part's rubric: the items that the assignment has, with those that markers have made or changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.records.decisions import Decisions, Resolution, digest, signed
from grader.records.key import RubricItem
from grader.records.results import Pending, Subject


@dataclass(frozen=True)
class Ticked:
    """What a marker's ticks come to. There are no items while something has to be settled."""

    items: tuple[RubricItem, ...] = ()
    disputed: tuple[Pending, ...] = ()
    problem: str = ""

    def credit(self, out_of: Fraction) -> Fraction:
        """Items add up. Where they only take marks off, they are taken from full marks."""
        total = sum(item.marks for item in self.items)
        start = out_of if total < 0 and all(item.marks <= 0 for item in self.items) else 0
        return min(max((start + total) / out_of, Fraction(0)), Fraction(1))


@dataclass(frozen=True)
class Rubric:
    question: str
    part: str
    written: Sequence[RubricItem]
    """All that the key has, for any question."""
    decisions: Decisions

    def subject(self, id: str) -> Subject:
        return Subject(kind="rubric", question=self.question, part=self.part, digest=id)

    def _written(self) -> dict[str, RubricItem]:
        own = (
            item for item in self.written if item.question == self.question and item.part in ("", self.part)
        )
        return {item.id: RubricItem(id=item.id, text=item.text, marks=item.marks) for item in own}

    def basis(self, id: str) -> str:
        """A marker's change to an item of the assignment holds until the assignment changes that item."""
        item = self._written().get(id)
        return digest(item.text, item.marks) if item else ""

    def conflict(self, id: str) -> str:
        return self.decisions.on(self.subject(id), self.basis(id)).conflict

    def item(self, id: str) -> RubricItem | None:
        """Where markers disagree about it, as one of them has it."""
        basis, standing = self.basis(id), self.decisions.standing.get(self.subject(id), ())
        made = (decision.choice for _, decision in standing if decision.basis == basis)
        choice = next(made, None)
        return RubricItem(id=id, text=choice.text, marks=choice.marks) if choice else self._written().get(id)

    def items(self) -> list[RubricItem]:
        """The assignment's, then the markers' in the order in which they were made."""
        history = self.decisions.history
        subjects = (each for each in self.decisions.about(kind="rubric") if each == self.subject(each.digest))
        made = sorted(subjects, key=lambda each: min((one.when, marker) for marker, one in history[each]))
        ids = dict.fromkeys([*self._written(), *(subject.digest for subject in made)])
        return list(filter(None, map(self.item, ids)))

    def ticked(self, ids: Sequence[str]) -> Ticked:
        items = tuple(item for item in self.items() if item.id in ids)
        if len(items) < len(ids):
            return Ticked(problem="It was marked with an item that the rubric no longer has.")
        disputed = tuple(
            Pending(subject=self.subject(id), basis=self.basis(id), problem=conflict, contested=True)
            for id in ids
            if (conflict := self.conflict(id))
        )
        return Ticked(disputed=disputed) if disputed else Ticked(items)

    def named_on(self, subject: Subject) -> Iterable[Subject]:
        """The items that the decisions on a subject have ticked."""
        standing = self.decisions.standing.get(subject, ())
        return map(self.subject, sorted({id for _, decision in standing for id in decision.choice.names}))

    def words(self, choice: Resolution) -> str:
        if choice.action != "tick":
            return str(choice)
        items = [f"{signed(item.marks)} “{item.text}”" for item in self.items() if item.id in choice.names]
        return f"given {', '.join(items)}" if items else str(choice)
