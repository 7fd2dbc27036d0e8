"""`workings review`: from its options to the calls that they stand for."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from grader.errors import WorkingsError
from workings.cli.review_session import listed, settle
from workings.review.deciding import Review
from workings.review.items import ReviewItem
from workings.review.rubrics import numbered
from workings.support.printable import counted, printable


@dataclass(frozen=True)
class Request:
    item: str | None
    student: str | None
    part: str | None
    means: str | None
    mark: str | None
    accept: bool
    sheet: str | None
    use: Sequence[Path]
    reject: bool
    assign: str | None
    ignore: bool
    drop: str | None
    restore: str | None
    withdraw: str | None
    undo: bool
    comment: str
    show: bool
    log: bool
    downloads: bool
    later: bool
    unconfined: bool
    web: bool
    port: int | None
    no_browser: bool
    progress: bool
    history: bool
    as_key: bool
    blank: bool
    tick: str | None
    rubric: bool
    rubric_item: str | None
    words: str | None
    worth: str | None
    share: str | None
    handed_in: str | None
    times: Path | None
    extend: str | None
    excuse: bool
    adjust: str | None

    def carry_out(self, review: Review) -> None:
        actions, reports = self._actions(review), self._reports(review)
        if len(actions) + len(reports) + self.web + bool(self.times) > 1:
            raise WorkingsError("Ask for one thing at a time.")
        if self.comment and not actions:
            raise WorkingsError("A comment goes with a decision, such as --mark.")
        if self.web:
            from workings.review.desk.serving import open_desk

            open_desk(review, self.port, browser=not self.no_browser, unconfined=self.unconfined)
            return
        if reports or not (actions or self.times or sys.stdin.isatty()):
            click.echo("\n".join(map(str, reports[0]() if reports else self._list(review))))
            return
        if self.times:
            review.read_times(self.times)
        elif actions:
            item = self._target(review)
            actions[0](item)
            if conflict := review.conflict(item):
                click.echo(printable(f"{conflict} It stays in review. To have your way, add --overrule."))
        else:
            wanted, own = self._filter(review), review.shares.of(review.marker)
            settle(
                review, lambda item: wanted(item) and bool(self.item or self.student or item.subject in own)
            )
        click.echo("Saved." if self.later else review.regrade(unconfined=self.unconfined))

    def _reports(self, review: Review) -> list[Callable[[], Sequence[object]]]:
        asked: list[tuple[bool, Callable[[], Sequence[object]]]] = [
            (self.show, lambda: self._list(review)),
            (self.log, lambda: review.log() or ["Nothing has been decided yet."]),
            (self.downloads, review.downloads),
            (self.progress, lambda: review.progress() or ["Nothing waits, and nothing has been decided."]),
            (self.history, lambda: [review.history(_needed(self.student, "--student ID"))]),
            (
                self.rubric,
                lambda: numbered(review.rubric(self._question(review))) or ["It has no items yet."],
            ),
        ]
        return [report for wanted, report in asked if wanted]

    def _actions(self, review: Review) -> list[Callable[[ReviewItem], None]]:
        comment = self.comment
        asked: list[tuple[object, Callable[[ReviewItem], None]]] = [
            (self.means is not None, lambda item: review.means(item, self.means or "", comment)),
            (self.mark is not None, lambda item: review.mark(item, self.mark or "", comment)),
            (
                self.accept or self.sheet or self.use,
                lambda item: review.accept(item, self.sheet, self.use, comment),
            ),
            (self.reject, lambda item: review.reject(item, comment)),
            (self.assign, lambda item: review.assign(item, self.assign or "", comment)),
            (self.ignore, lambda item: review.ignore(item, comment)),
            (self.drop, lambda item: review.drop(item, comment)),
            (self.withdraw, lambda item: review.withdraw(item, comment)),
            (self.restore or self.undo, review.undo),
            (self.as_key, lambda item: review.as_key(item, comment)),
            (self.blank, lambda item: review.blank(item, comment)),
            (self.tick is not None, lambda item: review.tick(item, listed(self.tick or ""), comment)),
            (self._rewords, lambda item: self._reword(review, item)),
            (self.share is not None, lambda item: review.share(item, (self.share or "").split(","))),
            (self.handed_in is not None, lambda item: review.handed_in(item, self.handed_in or "", comment)),
            (self.extend is not None, lambda item: review.extend(_student(item), self.extend or "", comment)),
            (self.excuse, lambda item: review.excuse(_student(item), comment)),
            (self.adjust is not None, lambda item: review.adjust(_student(item), self.adjust or "", comment)),
        ]
        return [action for wanted, action in asked if wanted]

    @property
    def _rewords(self) -> bool:
        return self.words is not None or self.worth is not None or bool(self.rubric_item and not self.undo)

    def _reword(self, review: Review, item: ReviewItem) -> None:
        if self.rubric_item == "new":
            review.add_to_rubric(item, _needed(self.words, "--words TEXT"), _needed(self.worth, "--worth N"))
        else:
            _needed(self.words or self.worth, "--words TEXT or --worth N")
            review.reword(item, self.words, self.worth)

    def _question(self, review: Review) -> ReviewItem:
        return review.question(_needed(self.part, "--part LABEL"))

    def _target(self, review: Review) -> ReviewItem:
        if self.share is not None or self.rubric_item == "new":
            return self._question(review)
        if self.rubric_item or (self._rewords and not self.item):
            return review.rubric_item(self._question(review), _needed(self.rubric_item, "--rubric-item N"))
        if self.withdraw:
            if self.item or self.student or self.part:
                raise WorkingsError(
                    "A download is withdrawn whole, so leave out --item, --student and --part."
                )
            return review.download(self.withdraw)
        if question := self.drop or self.restore:
            if self.item or self.student or self.part:
                raise WorkingsError(
                    "A question is dropped for everyone, so leave out --item, --student and --part."
                )
            return review.question(question)
        if self.item and not (self.student or self.part):
            return review.item(self.item)
        if self.student and not self.item:
            return (
                review.part(self.student, self.part)
                if self.part
                else review.items.own(self.student, self._kind)
            )
        raise WorkingsError(
            "Say what the decision is about: either --item ID, or --student ID and perhaps --part."
        )

    @property
    def _kind(self) -> str:
        """What about a student is being decided."""
        kinds = {"late": self.handed_in, "extension": self.extend or self.excuse, "adjustment": self.adjust}
        return next((kind for kind, is_asked in kinds.items() if is_asked), "submission")

    def _filter(self, review: Review) -> Callable[[ReviewItem], bool]:
        item_id = self.item and review.item(self.item).id
        student = self.student and review.submission(self.student).subject.student
        part = review.question(self.part).subject if self.part else None
        return lambda item: (
            (not item_id or item.id == item_id)
            and (not student or student in item.students)
            and (
                not part or (item.subject.question == part.question and part.part in ("", item.subject.part))
            )
        )

    def _list(self, review: Review) -> list[str]:
        items = list(filter(self._filter(review), review.waiting()))
        return [
            *(review.describe(item) + "\n" for item in items),
            f"{counted(len(items), 'item')} to settle.",
        ]


def _needed(given: str | None, option: str) -> str:
    if not given:
        raise WorkingsError(f"That needs {option} too.")
    return given


def _student(item: ReviewItem) -> str:
    if item.kind not in ("late", "extension", "adjustment") or not item.subject.student:
        raise WorkingsError("That is about all of one student's work. Give --student ID, and no --part.")
    return item.subject.student
