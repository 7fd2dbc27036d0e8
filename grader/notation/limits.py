"""How much text one answer may be."""

from grader.errors import Unreadable

MAX_LENGTH = 2_000
MAX_DEPTH = 50


def check_length(text: str, limit: int = MAX_LENGTH) -> None:
    if len(text) > limit:
        raise Unreadable(f"This answer has {len(text):,} characters. The limit is {limit:,}.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"This answer is nested more than {MAX_DEPTH} levels deep. Write it more simply.")


def quoted(text: str) -> str:
    """A piece of a student's text, short enough for a message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 40 else f'"{line[:37]}..."'
