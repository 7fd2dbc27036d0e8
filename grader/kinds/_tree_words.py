"""The words of a typed decision tree. Layout and brackets are dropped: the tree's branches are known."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.errors import Unreadable
from grader.notation import find_name, normalise, quoted

_TRUTH = dict.fromkeys("true t yes y 1".split(), True) | dict.fromkeys("false f no n 0".split(), False)
_ROLES = {
    word: role
    for role, words in {
        "if": "if when",
        "then": "then",
        "else": "else otherwise default",
        "else if": "elif elseif elsif",
        "is": "is equals in = == ===",
        "is not": "isn't != ≠ <>",
        "not": "not ! ~ ¬",
        "and": "and & && ∧",
        "or": "or / ∨",
        "?": "?",
        ":": ":",
        "": "the a tree decision root node leaf branch test check split on at go to ask switch case "
        "value class label output result answer return predict prediction classify as it end endif fi",
    }.items()
    for word in words.split()
}
_ARROW = r"(?:-+|=+)>|[→↦➔➜]"
_SIGN = r"isn't|={1,3}|!=|<>|&&?|[≠!~¬∧∨/?:]"
# A dash that touches a name may mean "not", so it is layout only beside a space or more of its kind.
_LAYOUT = r"[\s()\[\]{},;.|*•\\─-╿]+|[+`]?-{2,}|[+`]?-(?!\w)|(?<=\w)-"
_QUOTED = re.compile(r"""(?<!\w)(["'])([^"'\n]+)\1""")
_SHORTEST_ABBREVIATION = 3


@dataclass(frozen=True)
class TreeToken:
    role: str
    """A keyword or sign, "feature", or "word" for a value or a class: its place will tell which."""
    text: str


def is_two_way(names: Sequence[str]) -> bool:
    """Whether the names are a way of saying true and false."""
    return len(names) == 2 and {_TRUTH.get(name.lower()) for name in names} == {True, False}


def meaning(word: str, names: Sequence[str]) -> str | None:
    """The one of `names` that a word stands for. True and false may be 1 and 0, yes and no, or T and F."""
    if (name := find_name(word, names)) is not None:
        return name
    if is_two_way(names):
        return next((name for name in names if _TRUTH[name.lower()] == _TRUTH.get(word.lower())), None)
    return None


@dataclass(frozen=True)
class Vocabulary:
    features: Mapping[str, Sequence[str]]
    classes: Sequence[str]
    target: str

    @cached_property
    def _names(self) -> list[str]:
        values = (value for values in self.features.values() for value in values)
        return list(dict.fromkeys([*self.features, *values, *self.classes, *filter(None, [self.target])]))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        spelt = (
            "[ _-]*".join(map(re.escape, name.split())) + r"(?!\w)" * name[-1].isalnum()
            for name in sorted(self._names, key=len, reverse=True)
        )
        return re.compile(
            rf"{_ARROW}|--+|(?P<word>{'|'.join(spelt)}|{_SIGN}|\w+)|{_LAYOUT}|(?P<other>.)", re.IGNORECASE
        )

    def tokens(self, text: str) -> list[TreeToken]:
        # With a space before its bracket, a feature called Size is not taken for torch.Size(...).
        text = _QUOTED.sub(r" \2 ", normalise(re.sub(r"(?<=\w)\(", " (", text)))
        return [
            token
            for match in self._pattern.finditer(self._with_plain_leaves(text))
            for token in self._tokens(match)
        ]

    def _with_plain_leaves(self, text: str) -> str:
        """Where the class variable is Late, the leaves "late" and "not late" are yes and no."""
        values = (value for values in self.features.values() for value in values)
        if (
            not self.target
            or not is_two_way(self.classes)
            or find_name(self.target, [*self.features, *values, *_TRUTH])
        ):
            return text
        leaf = rf"(?i)([:>→]|\bthen|\belse) *(not +)?{re.escape(self.target)}(?= *(?:[,;.)\]}}\n]|else\b|$))"
        return re.sub(leaf, lambda m: f"{m[1]} {meaning('no' if m[2] else 'yes', self.classes)}", text)

    def _tokens(self, match: re.Match[str]) -> Iterator[TreeToken]:
        if match["other"]:
            raise Unreadable(
                f"{quoted(match['other'])} has no meaning in a tree. Name each branch by its value."
            )
        if not (word := match["word"]):
            return
        name = find_name(word, self._names)
        if name is None and word.lower() in _ROLES:
            yield from (TreeToken(role, word) for role in _ROLES[word.lower()].split())
        elif name is None and word.lower() in _TRUTH:
            yield TreeToken("word", word)
        elif (name := name or self._abbreviated(word)) in self.features:
            yield TreeToken("feature", name)
        elif name != self.target or name in self.classes:
            yield TreeToken("word", name)

    def _abbreviated(self, word: str) -> str:
        found = [name for name in self._names if name.lower().startswith(word.lower())]
        if not found or len(word) < _SHORTEST_ABBREVIATION or len({name.lower() for name in found}) > 1:
            raise Unreadable(
                f"{quoted(word)} is not a feature ({', '.join(self.features)}), one of their values "
                f"or a class ({', '.join(self.classes)})."
            )
        return found[0]
