"""Comparing names and headings however they were typed, and listing a few."""

import re
import unicodedata
from collections.abc import Sequence


def folded(text: str) -> str:
    """The text as a file system that ignores case sees it."""
    return unicodedata.normalize("NFC", text).casefold()


def words(text: str) -> list[str]:
    """
    >>> words("O'Brien, Zoë")
    ['obrien', 'zoe']
    """
    letters = (
        c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c) and c not in "'’"
    )
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def squashed(text: str) -> str:
    """
    >>> squashed("Student_ID"), squashed("Prénom ")
    ('studentid', 'prenom')
    """
    return "".join(words(text))


def some(names: Sequence[object], most: int = 5) -> str:
    """
    >>> some("abcd", most=2)
    'a, b and 2 more'
    """
    more = len(names) - most
    return ", ".join(map(str, names[:most])) + (f" and {more:,} more" if more > 0 else "")
