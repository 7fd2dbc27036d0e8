"""`workings review` on a terminal: one item at a time."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import click

from grader.errors import WorkingsError
from workings.review.deciding import Review
from workings.review.items import ReviewItem
from workings.review.rubrics import numbered
from workings.review.typed import ON_TIME
from workings.support.printable import printable

_SKIP, _QUIT = "s", "q"


def settle(review: Review, wanted: Callable[[ReviewItem], bool]) -> None:
    """Put each wanted item to the marker, until none is left or they stop."""
    seen: set[str] = set()
    with suppress(click.Abort, KeyboardInterrupt):
        # Asked afresh each time, so that what another marker has settled meanwhile is passed over.
        while items := [item for item in review.waiting() if wanted(item) and item.id not in seen]:
            item = items[0]
            seen.add(item.id)
            click.echo(f"\n[{len(seen)} of {len(seen) + len(items) - 1}] {review.describe(item)}")
            _ask_until_settled(review, item)
    click.echo()


def _ask_until_settled(review: Review, item: ReviewItem) -> None:
    actions = _actions(review, item)
    menu = [f"[{letter}] {name}" for letter, (name, _) in actions.items()]
    click.echo("  " + "  ".join([*menu, f"[{_SKIP}] skip", f"[{_QUIT}] quit"]))
    letters = click.Choice([*actions, _SKIP, _QUIT], case_sensitive=False)
    while (letter := click.prompt("  Choice", type=letters, show_choices=False)) != _SKIP:
        if letter == _QUIT:
            raise click.Abort
        try:
            actions[letter][1]()
        except (WorkingsError, OSError) as error:
            click.echo(printable(f"  {error}"))
        else:
            return


def _actions(review: Review, item: ReviewItem) -> Mapping[str, tuple[str, Callable[[], None]]]:
    actions: dict[str, tuple[str, Callable[[], None]]] = {}
    if item.kind in ("answer", "part"):
        if review.can_be_retyped(item):
            actions["t"] = "type what it means", lambda: review.means(item, _ask("It means"), _comment())
        if len(item.bases) == 1:
            actions["k"] = "as the key", lambda: review.as_key(item)
            actions["r"] = "tick the rubric", lambda: review.tick(item, listed(_ask("Numbers")), _comment())
            actions["n"] = "new rubric item", lambda: _add_to_rubric(review, item)
        if item.pictures:
            actions["b"] = "blank", lambda: review.blank(item)
        actions["m"] = "give a mark", lambda: review.mark(item, _ask("Mark"), _comment())
        actions["0"] = "no marks", lambda: review.mark(item, 0, _comment())
    elif item.kind == "submission":
        student = item.subject.student
        actions = {
            "a": ("accept as it stands", lambda: review.accept(item, comment=_comment())),
            "c": (
                "accept against a sheet code",
                lambda: review.accept(item, _ask("Sheet code"), comment=_comment()),
            ),
            "u": ("use another file", lambda: review.accept(item, use=[_path()], comment=_comment())),
            "r": ("reject", lambda: review.reject(item, _comment())),
            "p": ("set a part's answer", lambda: _set_part(review, item, student)),
        }
    elif item.kind == "file":
        actions["a"] = "assign to a student", lambda: review.assign(item, _ask("Student id"))
        actions["i"] = "ignore", lambda: review.ignore(item)
    elif item.kind == "rubric":
        actions["e"] = "give it words and marks", lambda: review.reword(item, _ask("Words"), _ask("Marks"))
    elif item.kind == "late":
        actions["o"] = "on time", lambda: review.handed_in(item, ON_TIME)
        actions["t"] = "type when it came", lambda: review.handed_in(item, _ask("A time, or how late"))
    if item.contested:
        actions["w"] = "withdraw the earlier decisions", lambda: review.undo(item)
    return actions


def _set_part(review: Review, submission: ReviewItem, student: str) -> None:
    review.means(review.part(student, _ask("Part")), _ask("Its answer"))
    _ask_until_settled(review, submission)


def _add_to_rubric(review: Review, answer: ReviewItem) -> None:
    review.add_to_rubric(answer, _ask("Words for the student"), _ask("Marks (below 0 to take off)"))
    click.echo("\n".join(f"  {line}" for line in numbered(review.rubric(answer))))
    _ask_until_settled(review, answer)


def listed(numbers: str) -> list[str]:
    return numbers.replace(",", " ").split()


def _ask(what: str) -> str:
    return str(click.prompt(f"  {what}"))


def _path() -> Path:
    return Path(_ask("Path of the file").strip().strip("'\"")).expanduser()


def _comment() -> str:
    return str(click.prompt("  Comment for the student (optional)", default="", show_default=False))
