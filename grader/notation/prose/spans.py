"""Where a value could start and end among words."""

import re
from collections.abc import Iterator

from grader.notation.brackets import HIDDEN, outline
from grader.notation.latex import GREEK

_TOKEN = re.compile(r"[^\s:—]+?(?=[,;.!]?(?:[\s:—]|$))|[,;:.!—\n]")
_BREAK = re.compile(r"[,;:.!—\n]")
_DASH = re.compile(r"[-–]+|<-+|←")
_SYMBOL = rf"(?:{'|'.join(GREEK)}|log\w*|ln|lg|exp|sqr\w*|sin|cos|tan\w?|inf|nan|d[a-z])\b"
WORD = re.compile(
    rf"(?!{_SYMBOL})(?:[a-z]{{2}}[-a-z'’]*|[ai](?:['’][a-z]+)?|e\.g|i\.e|\d+(?:st|nd|rd|th))", re.I
)
LONG_WORD = re.compile(r"(?<![\w\\])[a-z]{3,}(?![\w(])", re.IGNORECASE)
_LONE_WORD = re.compile(r"[^\W\d]{4,}|add|got|get|its?|in|at|so|to|by")
"""With no other word to show that it is a sentence, a short one may be a slip of the keys."""
ASIDE = re.compile(r"\([^()]*\)")


def has_words(text: str) -> bool:
    words = [token for token in _TOKEN.findall(outline(text)) if WORD.fullmatch(token)]
    is_sentence = len(words) > 1 or any(map(_LONE_WORD.fullmatch, words))
    return is_sentence or any(map(LONG_WORD.search, ASIDE.findall(text)))


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Each piece with words or punctuation on both sides: from the left, and the longest first."""
    tokens = list(_TOKEN.finditer(outline(text)))
    ends = [token.end() for at, token in enumerate(tokens) if _may_end(tokens, at, text)]
    for at, token in enumerate(tokens):
        if _may_start(tokens, at):
            yield from ((token.start(), end) for end in reversed(ends) if end > token.start())


def _is_gap(token: re.Match[str]) -> bool:
    return bool(WORD.fullmatch(token[0]) or _BREAK.fullmatch(token[0]))


def _may_start(tokens: list[re.Match[str]], at: int) -> bool:
    return not _BREAK.fullmatch(tokens[at][0]) and (not at or _is_gap(tokens[at - 1]))


def _may_end(tokens: list[re.Match[str]], at: int, text: str) -> bool:
    if _BREAK.fullmatch(tokens[at][0]) or at + 1 == len(tokens):
        return not _BREAK.fullmatch(tokens[at][0])
    following = tokens[at + 1]
    if HIDDEN in following[0] and following[0][0] == "(":
        return len(LONG_WORD.findall(text[slice(*following.span())])) > 0
    is_closed = tokens[at][0][-1] in "]}"
    is_dash = _DASH.fullmatch(following[0]) and sum(map(_is_gap, tokens[at + 2 : at + 4])) + is_closed >= 2
    return bool(is_dash) or _is_gap(following)
