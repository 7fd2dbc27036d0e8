"""Telling a corrected typo, which an issued sheet can take, from another question, which it cannot."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

K = TypeVar("K")

_PICTURE = re.compile(r"!\[(?:\\.|[^\]\\])*\]\(([^\n]*?)\)(?:\{width[^{}]*\})?")
_TOKEN = re.compile(
    r"[^\W\d_]+|\d*\.?\d+|[+=<>^/%|\u2190-\u2211\u2213-\u22ff]|(?<![^\W\d_]{2})[-−]|(?<=[\d)])[*!]"
)
_GLUE = frozenset({"a", "an", "the", "of", "to", "is", "are", "that", "s"})


def _words(text: str) -> list[str]:
    """Without punctuation, emphasis and the descriptions of pictures. A lone letter keeps its case."""
    pictures = [f"0{name}" for name in _PICTURE.findall(text)]
    tokens = _TOKEN.findall(_PICTURE.sub(" ", text))
    return [token.lower() if len(token) > 1 else token for token in tokens] + pictures


def _is_slip(old: str, new: str) -> bool:
    if old == new:
        return True
    if not (old.isalpha() and new.isalpha()) or min(len(old), len(new)) < 2:
        return False
    if old == f"a{new}" or new == f"a{old}":  # Symmetric and asymmetric.
        return False
    compared = SequenceMatcher(None, old, new)
    edits = sum(max(j - i, m - k) for change, i, j, k, m in compared.get_opcodes() if change != "equal")
    return edits == 1 or sorted(old) == sorted(new) or (old[0] == new[0] and compared.ratio() >= 0.85)


def is_correction(old: str, new: str) -> bool:
    """Whether they differ only in spelling, punctuation and little words: never in a number or a sign.

    >>> is_correction("Whcih of the the models overfit", "Which of the models overfits?")
    True
    >>> is_correction("Does it increase?", "Does it decrease?"), is_correction("Find 2 + 3", "Find 2 + 4")
    (False, False)
    """
    if old == new:
        return True
    before, after = _words(old), _words(new)
    if not before or not after:
        return False
    for change, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change != "equal" and not _is_mended(before, i, j, after[k:m]):
            return False
    return True


def _is_mended(before: Sequence[str], i: int, j: int, new: Sequence[str]) -> bool:
    old = before[i:j]
    is_doubled = (
        not new and len(old) == 1 and old[0].isalpha() and old[0] in (*before[i - 1 : i], *before[j : j + 1])
    )
    if is_doubled or (len(old) == len(new) and all(map(_is_slip, old, new))):
        return True
    if "".join(old) == "".join(new) and "".join(old).isalpha():
        return True
    # In maths, "a" and "s" are names. Only beside words of prose are they little words.
    in_prose = all(len(word) > 1 and word.isalpha() for word in (*before[i - 1 : i], *before[j : j + 1]))
    glue = _GLUE if in_prose else {word for word in _GLUE if len(word) > 1}
    old, new = ([word for word in words if word not in glue] for words in (old, new))
    return len(old) == len(new) and all(map(_is_slip, old, new))


def matched(issued: Mapping[K, str], today: Sequence[str]) -> dict[K, int]:
    """The place of each issued text among today's. One that is gone, or could be two of them, is left out."""
    places: dict[K, int] = {}
    for alike in (str.__eq__, is_correction):
        for name, old in issued.items():
            if name not in places:
                taken = set(places.values())
                found = [at for at, new in enumerate(today) if at not in taken and alike(old, new)]
                if len(found) == 1 or (found and alike is str.__eq__):
                    places[name] = found[0]
    return places
