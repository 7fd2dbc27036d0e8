"""What answers about graphs share: lists of nodes, and terms such as P(G | D, I)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from grader.errors import Unreadable
from grader.kinds.base import Kind, V
from grader.notation import find_name, match_name, quoted, split_names, split_outside, unwrap
from grader.notation.brackets import is_enclosed, outline

_NOTHING = re.compile(r"|[∅øØ⌀]|none|nothing|(?:the )?empty(?: set)?", re.IGNORECASE)
_JOINER = re.compile(r"[,;∩∧∪&]\s*(?:and\s)?|\\c[au]p\b|(?<=\s)(?:and|\^)\s")
_SHORT_NAME = re.compile(r"[^\W\d_](?:_?\d+)?'*")
_WORDS = ("or", "not", "no", "nor", "is", "of", "to", "if", "so", "as", "be", "but", "and")
"""These are English, even where each of their letters is a name."""
_BAR = re.compile(r"\|")
_GIVEN = re.compile(r"(?<=\s)(?:given|conditioned on|conditional on)(?=\s)", re.IGNORECASE)
_SLASH = re.compile("/")
_TERM = re.compile(r"[\s*×·.,;]*(?:x\s*)?\\?(?:prob|pr|p)\s*(?P<inside>[(\[{]\0*[)\]}])", re.IGNORECASE)

Names = frozenset[str]


@dataclass(frozen=True, kw_only=True)
class OverNodes(Kind[V]):
    universe: tuple[str, ...]

    def node_list(self, text: str) -> list[str]:
        """The nodes that normalised text lists, in its order. One-letter names may run together."""
        text = unwrap(text)
        if (name := find_name(text, self.universe)) is not None:
            return [name]
        if _NOTHING.fullmatch(text):
            return []
        if len(items := split_outside(text, _JOINER)) > 1:
            if not all(items):
                raise Unreadable(f"The list {quoted(text)} has an empty item.")
            return [name for item in items for name in self.node_list(item)]
        variable, equals, value = text.partition("=")
        if equals and re.fullmatch(r"\w+'*", value.strip()):
            return [match_name(variable, self.universe)]
        return [name for word in split_names(text, self.universe) for name in self._run_together(word)]

    def _run_together(self, word: str) -> list[str]:
        pieces = _SHORT_NAME.findall(word)
        if find_name(word, self.universe) is None and "".join(pieces) == word:
            names = [name for piece in pieces if (name := find_name(piece, self.universe))]
            if len(set(names)) == len(pieces) and word not in _WORDS:
                return names
        return [match_name(word, self.universe)]

    def conditioned(self, text: str) -> tuple[str, Names]:
        """What stands before the bar, and the nodes after it."""
        before, *after = split_outside(text, _BAR)
        if not after:
            before, *after = split_outside(text, _GIVEN)
        if not after and not any("/" in name for name in self.universe):
            before, *after = split_outside(text, _SLASH)
        if len(after) > 1:
            raise Unreadable(
                f'{quoted(text)} has more than one "|". Put commas between the nodes that are given.'
            )
        return before, frozenset(self.node_list(after[0]) if after else ())

    def terms(self, text: str) -> list[tuple[Names, Names]]:
        """Each term of a product of probabilities: its nodes, and those that are given."""
        text = unwrap(text)
        hidden = outline(text)
        terms, position = [], 0
        while position < len(text):
            if found := _TERM.match(hidden, position):
                before, given = self.conditioned(text[found.start("inside") + 1 : found.end() - 1].strip())
                if not (nodes := frozenset(self.node_list(before))):
                    raise Unreadable(f"{quoted(text[position : found.end()])} names no variable.")
                terms.append((nodes, given))
            elif (found := re.compile(r"[\s*×]*(.\0+.)").match(hidden, position)) and is_enclosed(found[1]):
                terms += self.terms(text[found.start(1) : found.end()])
            else:
                raise Unreadable(f"{quoted(text[position:])} is not a probability such as P(X) or P(X|Y,Z).")
            position = found.end()
        if not terms:
            raise Unreadable("There is no probability such as P(X) here.")
        return terms

    def positive(self, scores: Iterable[Fraction]) -> list[str]:
        return [name for name, score in zip(self.universe, scores, strict=True) if score > 0]

    def listed(self, names: Iterable[str]) -> str:
        return ", ".join(sorted(names, key=self.universe.index))
