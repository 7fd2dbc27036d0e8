"""Errors, by whose they are."""

from collections.abc import Iterable
from difflib import get_close_matches


class WorkingsError(Exception):
    """Something the user can put right. The message says what, where, and what to do next."""


class AuthorError(WorkingsError):
    """A fault in an exercise, its template or a stored answer. It never costs a student marks."""


class Unreadable(Exception):
    """A student's text has no single meaning. The message, addressed to the student, gives the cause."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """The sentence that follows "there is no such name".

    >>> suggest("entrophy", ["entropy", "norms"])
    "Did you mean 'entropy'?"
    """
    names = sorted(valid)
    if not names:
        return "None is accepted here."
    by_lower = {valid.lower(): valid for valid in names}
    if close := get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5):
        return f"Did you mean {by_lower[close[0]]!r}?"
    if len(names) <= 12:
        return f"Choose from: {', '.join(names)}."
    return f"The nearest is {by_lower[get_close_matches(name.lower(), by_lower, n=1, cutoff=0)[0]]!r}."
