"""Names of nodes, classes and variables, however they are spelt."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from grader.errors import Unreadable
from grader.notation.brackets import split_outside, unwrap
from grader.notation.characters import normalise, undecorated
from grader.notation.latex import GREEK
from grader.notation.limits import quoted

_HAT = "\N{COMBINING CIRCUMFLEX ACCENT}"
_SPELT_OUT = str.maketrans({letter: name for name, letter in GREEK.items()} | {_HAT: "hat", '"': "''"})
_INDEXED = re.compile(r"(.+?)_?(\d+|(?<=_)[^\W_]+|hat)")
_BRACKETED_INDEX = re.compile(r"(?<=[_^])[({]([\w']+)[)}]")
# Nothing is dropped between digits, where it would make another number.
_MARKUP = re.compile(r"(?<!\d)[\s_^]|[\s_^](?![\s\d])|(?<=[^\W\d]{2})-(?=[^\W\d]{2})")
_SEPARATOR = re.compile(r"[,;\n]\s*(?:and\s|&)?|(?<=\s)and\s|&", re.IGNORECASE)
_SPACE = re.compile(r"\s+")


def _spelt_out(name: str) -> str:
    return unicodedata.normalize("NFD", name).translate(_SPELT_OUT)


def spellings(name: str) -> set[str]:
    """The ways to write a variable in a normalised formula.

    >>> sorted(spellings("mu1"))
    ['mu1', 'mu[1]', 'mu_1', 'μ1', 'μ[1]', 'μ_1']
    """
    spelt = _spelt_out(normalise(name))
    indexed = _INDEXED.fullmatch(spelt)
    stem, index = indexed.groups() if indexed else (spelt, "")
    endings = {index, f"_{index}", _HAT if index == "hat" else f"[{index}]"} if index else {""}
    starts = {stem, GREEK.get(stem, stem)}
    return {unicodedata.normalize("NFC", start + ending) for start in starts for ending in endings}


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What the spellings of one name share. Letter case is kept.

    >>> {name_key(name) for name in ("x1", "x_1", "x₁", "x^1", "x¹", "$x_{1}$")}
    {'x1'}
    """
    try:
        plain = " ".join(unwrap(normalise(name)).split())
    except Unreadable:  # a label such as "[0, 1)" is still a name
        plain = name
    return _MARKUP.sub("", _BRACKETED_INDEX.sub(r"\1", _spelt_out(plain))).replace("prime", "'")


def _folded(name: str) -> str:
    return name_key(name).casefold()


_STRICTEST_FIRST: tuple[Callable[[str], str], ...] = (str, name_key, _folded)


def find_name(text: str, universe: Iterable[str]) -> str | None:
    """The one name that the text spells, if there is just one. Letter case counts only where it must."""
    names = list(dict.fromkeys(universe))
    text = undecorated(text.strip())
    for key in _STRICTEST_FIRST:
        wanted = key(text)
        if found := [name for name in names if key(name) == wanted]:
            return found[0] if len(found) == 1 else None
    return None


def match_name(text: str, universe: Sequence[str]) -> str:
    """As `find_name`, but raises `Unreadable` where there is no such name."""
    name = find_name(text, universe)
    if name is None:
        listed = ", ".join(universe[:20]) + (", ..." if len(universe) > 20 else "")
        raise Unreadable(f"{quoted(text)} is not one of the names here ({listed}).")
    return name


def split_names(text: str, universe: Sequence[str] = ()) -> list[str]:
    """The items of a normalised list, as typed and in order. A name of the universe may hold spaces.

    >>> split_names("{A, B and C D}")
    ['A', 'B', 'C', 'D']
    """
    text = unwrap(text.strip())
    items = _parts(text, _SEPARATOR, universe)
    if not items[-1]:
        items.pop()
    if not all(items):
        raise Unreadable("The list has an empty item.")
    return [undecorated(name) for item in items for name in _parts(item, _SPACE, universe)]


def _parts(text: str, separator: re.Pattern[str], universe: Sequence[str]) -> list[str]:
    parts = split_outside(text, separator)
    if len(parts) > 1 and text not in universe and all(find_name(part, universe) for part in parts):
        return parts
    return parts if find_name(text, universe) is None else [text]
