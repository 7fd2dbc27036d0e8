"""Comparing names and headings however they were typed."""

import re
import unicodedata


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
