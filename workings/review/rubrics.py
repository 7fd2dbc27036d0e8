"""Making a rubric, and marking by it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.errors import WorkingsError
from grader.marking.rubric import Rubric
from grader.records.decisions import Resolution, digest, signed
from grader.records.key import Part, RubricItem
from grader.records.results import Subject
from workings.review.items import ReviewItem
from workings.review.typed import Marks, marks_within
from workings.review.workspace import Workspace, basis_of_marks, expect
from workings.support.printable import hanging


class RubricReview(Workspace):
    def tick(self, item: ReviewItem, items: Iterable[int | str], comment: str = "") -> None:
        """Mark an answer by items of its rubric, each given by its number or its id."""
        expect(item, "answer", "part")
        if not (ids := {self.rubric_item(item, which).subject.digest for which in items}):
            raise WorkingsError("Choose at least one item of the rubric, or give a mark.")
        choice = Resolution(action="tick", names=tuple(sorted(ids)))
        self._recorder.decide(item, choice, comment, basis_of_marks(item))

    def rubric(self, part: ReviewItem) -> list[RubricItem]:
        """Of a part from `question`, or of the part that any item is about."""
        return self._rubric(part).items()

    def rubric_item(self, part: ReviewItem, which: int | str) -> ReviewItem:
        rubric = self._rubric(part)
        for number, item in enumerate(rubric.items(), 1):
            if str(which).strip() in (str(number), item.id):
                conflict, bases = rubric.conflict(item.id), (rubric.basis(item.id),)
                return ReviewItem(
                    rubric.subject(item.id),
                    (),
                    bases,
                    given=item.text,
                    problem=conflict,
                    contested=bool(conflict),
                )
        raise WorkingsError("\n".join([f"The rubric has no item {which}.", *numbered(rubric.items())]))

    def add_to_rubric(self, part: ReviewItem, text: str, marks: Marks) -> ReviewItem:
        """Marks below 0 are taken off."""
        rubric, text = self._rubric(part), " ".join(text.split())
        if any(item.text == text for item in rubric.items()):
            raise WorkingsError("The rubric has an item in those words already.")
        # Two markers who write the same item on their own copies make one item.
        id = digest(text)
        while rubric.item(id):
            id = digest(id)
        self.reword(item := ReviewItem(rubric.subject(id)), text, marks)
        return item

    def reword(self, item: ReviewItem, text: str | None = None, marks: Marks | None = None) -> None:
        """Change the words or the marks of an item of a rubric, for everyone who has it."""
        expect(item, "rubric")
        rubric, id = self._rubric(item), item.subject.digest
        old = rubric.item(id) or RubricItem(id=id, text="", marks=Fraction(0))
        if not (words := old.text if text is None else " ".join(text.split())):
            raise WorkingsError("An item of a rubric needs words, which its students will read.")
        most = max((part.marks for part in self.items.parts_of(item.subject)), default=abs(old.marks))
        worth = old.marks if marks is None else marks_within(marks, -most, most)
        choice = Resolution(action="define", text=words, marks=worth)
        self._recorder.decide(replace(item, contested=True), choice, basis=rubric.basis(id))

    def _rubric(self, item: ReviewItem) -> Rubric:
        subject = item.subject
        parts = self._hand_marked(subject)
        if not subject.part and len(parts) != 1:
            labels = ", ".join(part.label for part in parts)
            raise WorkingsError(
                f"A rubric belongs to one part. Name {f'one of {labels}' if parts else 'it'}."
            )
        return Rubric(
            subject.question, subject.part or parts[0].name, self._marked.index.rubrics, self.decisions
        )

    def _hand_marked(self, subject: Subject) -> list[Part]:
        parts = self.items.parts_of(subject)
        return [part for part in parts if part.by_hand] or parts

    def wording(self, subject: Subject) -> Callable[[Resolution], str]:
        """How to tell of the decisions on a subject, in its rubric's words."""
        return Rubric(subject.question, subject.part, self._marked.index.rubrics, self.decisions).words


def numbered(rubric: Sequence[RubricItem]) -> list[str]:
    return [hanging(f"[{at}] {signed(item.marks):>5}  ", item.text) for at, item in enumerate(rubric, 1)]
