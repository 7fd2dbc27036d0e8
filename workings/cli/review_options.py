"""`workings review`: from its options to the calls that they stand for."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from grader.errors import WorkingsError
from workings.cli.review_session import settle
from workings.review.deciding import Review
from workings.review.items import ReviewItem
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

    def carry_out(self, review: Review) -> None:
        actions = self._actions(review)
        if len(actions) + self.show + self.log + self.downloads > 1:
            raise WorkingsError("Ask for one thing at a time.")
        if self.comment and not actions:
            raise WorkingsError("A comment goes with a decision, such as --mark.")
        if self.log:
            click.echo("\n".join(review.log()) or "Nothing has been decided yet.")
            return
        if self.downloads:
            click.echo("\n".join(map(str, review.downloads())))
            return
        if actions:
            item = self._target(review)
            actions[0](item)
            if conflict := review.conflict(item):
                click.echo(printable(f"{conflict} It stays in review. To have your way, add --overrule."))
        elif self.show or not sys.stdin.isatty():
            self._list(review)
            return
        else:
            settle(review, self._filter(review))
        click.echo("Saved." if self.later else review.regrade(unconfined=self.unconfined))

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
        ]
        return [action for wanted, action in asked if wanted]

    def _target(self, review: Review) -> ReviewItem:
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
            return review.part(self.student, self.part) if self.part else review.submission(self.student)
        raise WorkingsError(
            "Say what the decision is about: either --item ID, or --student ID and perhaps --part."
        )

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

    def _list(self, review: Review) -> None:
        items = list(filter(self._filter(review), review.waiting()))
        for item in items:
            click.echo(review.describe(item) + "\n")
        click.echo(f"{counted(len(items), 'item')} to settle.")
