"""What the page asks for, as calls on a `Review`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from grader.errors import WorkingsError
from grader.files import file_name, write_atomically
from workings.review.deciding import Review
from workings.review.desk.state import Desk
from workings.review.items import ReviewItem
from workings.review.recording import Overtaken


class Asked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    action: str
    item: str = ""
    seen: str = ""
    """The item's version when the page was drawn."""
    here: str = ""
    next: str = ""
    """The routes to show if it is overtaken, and if it is saved."""
    has_names: bool = False
    overrule: bool = False
    comment: str = ""
    text: str = ""
    marks: str = ""
    ids: tuple[str, ...] = ()
    """Of items of a rubric, or of decisions to take back."""
    answers: dict[str, str] = {}
    awarded: dict[str, str] = {}
    """By label, a script's typed answers, and the marks for its other parts."""
    upload: str = ""
    upload_name: str = ""


@dataclass(frozen=True)
class Done:
    said: str
    made: tuple[str, ...] = ()
    """The decisions that an undo would take back."""


def _enter_script(review: Review, item: ReviewItem, asked: Asked) -> None:
    student = item.subject.student
    for label, text in asked.answers.items():
        part = replace(review.part(student, label), contested=True)
        if text.strip():
            review.means(part, text)
        else:
            review.blank(part)
    for label, marks in asked.awarded.items():
        try:
            review.mark(replace(review.part(student, label), contested=True), marks)
        except WorkingsError as error:
            raise WorkingsError(f"Part {label}: {error}") from None
    if not review.decisions.on(item.subject, item.bases[0]).choice:
        review.accept(item, comment=asked.comment)


_ACTIONS: dict[str, Callable[[Review, ReviewItem, Asked], object]] = {
    "as-key": lambda review, item, asked: review.as_key(item, asked.comment),
    "blank": lambda review, item, asked: review.blank(item, asked.comment),
    "means": lambda review, item, asked: review.means(item, asked.text, asked.comment),
    "mark": lambda review, item, asked: review.mark(item, asked.marks, asked.comment),
    "tick": lambda review, item, asked: review.tick(item, asked.ids, asked.comment),
    "add-to-rubric": lambda review, item, asked: review.add_to_rubric(item, asked.text, asked.marks),
    "reword": lambda review, item, asked: review.reword(item, asked.text, asked.marks),
    "share": lambda review, item, asked: review.share(item, asked.text.split(",")),
    "accept": lambda review, item, asked: review.accept(item, asked.text.strip() or None, (), asked.comment),
    "script": _enter_script,
    "reject": lambda review, item, asked: review.reject(item, asked.comment),
    "assign": lambda review, item, asked: review.assign(item, asked.text, asked.comment),
    "ignore": lambda review, item, asked: review.ignore(item, asked.comment),
    "drop": lambda review, item, asked: review.drop(item, asked.comment),
    "withdraw": lambda review, item, asked: review.withdraw(item, asked.comment),
    "handed-in": lambda review, item, asked: review.handed_in(item, asked.text, asked.comment),
    "extend": lambda review, item, asked: review.extend(item.subject.student, asked.text, asked.comment),
    "excuse": lambda review, item, asked: review.excuse(item.subject.student, asked.comment),
    "adjust": lambda review, item, asked: review.adjust(item.subject.student, asked.marks, asked.text),
    "clear": lambda review, item, asked: review.undo(item),
}


def carry_out(desk: Desk, asked: Asked, upload: bytes, scratch: Path) -> Done:
    """Whatever is decided is on disk when this returns."""
    review = desk.review
    if asked.action == "update":
        review.start(desk.runner)
        return Done("The feedback and the tables are up to date.")
    if asked.action == "undo":
        review.take_back(asked.ids)
        return Done("Undone.")
    with review.together() as made:
        if asked.action == "times":
            review.read_times(_saved(asked, upload, scratch))
        elif asked.action == "use":
            review.accept(_as_seen(desk, asked), use=[_saved(asked, upload, scratch)], comment=asked.comment)
        elif action := _ACTIONS.get(asked.action):
            action(review, _as_seen(desk, asked), asked)
        else:
            raise WorkingsError(f"The desk cannot {asked.action!r}. Reload the page.")
    words = [review.wording(each.subject)(each.choice) for each in made]
    said = f"Saved: {words[0]}." if len(set(words)) == 1 else "Saved."
    disputed = any(review.decisions.on(each.subject, each.basis).conflict for each in made)
    return Done(
        said + " A colleague decided otherwise, so it is in dispute." * disputed, tuple(d.id for d in made)
    )


def _as_seen(desk: Desk, asked: Asked) -> ReviewItem:
    item = desk.item(asked.item)
    if desk.version(item.subject) != asked.seen:
        ruling = desk.review.decisions.on(item.subject, item.bases[0], desk.review.wording(item.subject))
        news = f"it was {ruling.summary}" if ruling.choice else "it changed"
        raise Overtaken(f"Not saved: while you were looking, {news}. This is how it stands now.")
    return replace(item, contested=True) if asked.overrule else item


def _saved(asked: Asked, upload: bytes, scratch: Path) -> Path:
    if not asked.upload_name:
        raise WorkingsError("Choose a file first.")
    write_atomically(path := scratch / file_name(asked.upload_name[-80:]), upload)
    return path
