"""Written parts that are answered by choosing: one option, all that apply, or true or false."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Self

from exercises.draw import Draw, require
from exercises.parts.basic import Mistake, SolvedPart
from exercises.parts.lettered import ChooseAll, ChooseOne
from exercises.written.filling import filled
from exercises.written.formulas import RELATION, BadFormula, Condition, names_in, symbolic
from exercises.written.model import Fault, WrittenPart
from exercises.written.scope import Scope
from grader.errors import suggest

_PAIRS = (("True", "False"), ("Yes", "No"))
_STAYS_LAST = re.compile(
    r"\W*(?:(?:none|all|both|neither|any|either|some|more than one)"
    r"(?: of)?(?: the)?(?: (?:other|above|preceding))?"
    r"(?: (?:these|them|those|above|others?|options|answers|choices|statements)\b.*)?"
    r"|.*\bthe above\b.*|something else|other|it depends"
    r"|(?:there is )?(?:not enough|insufficient) information.*"
    r"|(?:it |this )?can ?not be (?:determined|told).*)\W*",
    re.IGNORECASE,
)
_NAMES_LETTERS = re.compile(
    r"\W*(?:(?:both|only|either|neither|options?) )*\(?[A-Z]\)?"
    r"(?:(?:,| and| or| nor| &)+ \(?[A-Z]\)?)*(?: only)?\W*",
    re.IGNORECASE,
)


def _key(text: object) -> str:
    return " ".join(str(text).split()).casefold().rstrip(".")


def _place_of(written: object, options: Sequence[str], where: Sequence[str | int]) -> int:
    """An option is named by its text, or else by its letter in the order of the file."""
    text, letters = str(written), list(ascii_uppercase[: len(options)])
    alike = [at for at, option in enumerate(options) if _key(option) == _key(text)]
    if text in options or len(alike) == 1:
        return options.index(text) if text in options else alike[0]
    if text in letters:
        return letters.index(text)
    listed = all(_key(each) in map(_key, [*options, *letters]) for each in text.split(","))
    advice = f"For all that apply, write [{text}]." if listed else suggest(text, options)
    raise Fault(where, f"{text!r} is not among the options. {advice}")


def _pair(answer: object) -> Sequence[str] | None:
    return next((pair for pair in _PAIRS if _key(answer) in map(_key, pair)), None)


def is_true_or_false(answer: object) -> bool:
    return isinstance(answer, str) and bool(_pair(answer) or RELATION.search(answer))


@dataclass(frozen=True)
class Choosing:
    name: str
    written: WrittenPart
    options: Sequence[str]
    right: Sequence[int] | Condition
    """Places among the options. A condition makes the first right where it holds, and else the second."""
    feedback: Mapping[int, str]

    @classmethod
    def read(cls, name: str, written: WrittenPart, names: Collection[str]) -> Self:
        answer = written.answer
        options = [each.strip() for each in written.options or _pair(answer) or _PAIRS[0]]
        for at, option in enumerate(options):
            if not option or option in options[:at]:
                raise Fault(("options", at), f"this option is {'there twice' if option else 'empty'}.")
        if answer is None:
            raise Fault(("options",), "these options need an `answer:` that says which is right.")
        if written.also and isinstance(answer, list):
            raise Fault(("also",), "put every option that applies in the `answer:` list.")
        feedback = {
            _place_of(key, options, ("feedback", key)): text for key, text in written.feedback.items()
        }
        if written.options or _pair(answer):
            listed = [*answer] if isinstance(answer, list) else [answer, *written.also]
            right = [_place_of(each, options, ("answer", at)) for at, each in enumerate(listed)]
            return cls(name, written, options, list(dict.fromkeys(right)), feedback)
        try:
            return cls(name, written, options, Condition.read(answer, names), feedback)
        except BadFormula as problem:
            raise Fault(("answer",), f"{problem} For a number, give the value alone, with no =.") from None

    @property
    def sort(self) -> str:
        return "choose all" if isinstance(self.written.answer, list) else "choose one"

    @property
    def is_fixed(self) -> bool:
        return not isinstance(self.right, Condition)

    def order(self, rng: Draw) -> list[str]:
        """Options that speak of the others' letters keep their order, as do true and false."""
        is_pair = {*map(_key, self.options)} in ({*map(_key, pair)} for pair in _PAIRS)
        is_bound = is_pair or any(map(_NAMES_LETTERS.fullmatch, self.options))
        if not (not is_bound if self.written.shuffle is None else self.written.shuffle):
            return list(self.options)
        last = [option for option in self.options if _STAYS_LAST.fullmatch(option)]
        return [*rng.shuffled(option for option in self.options if option not in last), *last]

    def solved(self, scope: Scope, order: Sequence[int], plain: Callable[[str], str]) -> SolvedPart:
        printed = [filled(self.options[at], scope.drawn) for at in order]
        require(len(set(printed)) == len(printed), "two options come out the same")
        texts = [plain(option) for option in printed]
        is_distinct = len({text.casefold() for text in texts}) == len(texts) and all(texts)
        names = dict(zip(order, texts if is_distinct else ascii_uppercase, strict=False))
        right = (
            [0 if self.right.holds(scope.point) else 1] if isinstance(self.right, Condition) else self.right
        )
        told = {
            names[at]: plain(filled(self.feedback[at], scope.drawn))
            for at in order
            if at in self.feedback and at not in right
        }
        settings: dict[str, Any] = {
            "options": [*names.values()],
            "printed": printed,
            "marks": self.written.marks or 1,
        }
        if self.sort == "choose all":
            mistakes = [Mistake([option], message, credit=None) for option, message in told.items()]
            return ChooseAll(
                self.name, [names[at] for at in order if at in right], mistakes=mistakes, **settings
            )
        return ChooseOne(
            self.name,
            names[right[0]],
            also=[names[at] for at in right[1:]],
            mistakes=[Mistake(*each) for each in told.items()],
            synonyms=_synonyms(texts),
            follows=self._follows(scope, order),
            **settings,
        )

    def _follows(self, scope: Scope, order: Sequence[int]) -> Callable[..., Any] | None:
        match self.right:
            case Condition(alternatives=(((low, "<", high),),) | (((high, ">", low),),)):
                return scope.following(
                    names_in(low) | names_in(high),
                    lambda values: [
                        (-1) ** at * (symbolic(high, values) - symbolic(low, values)) for at in order
                    ],
                )
        return None

    def remarks(self, scope: Scope, order: Sequence[int]) -> str:
        """The feedback on each option, for the worked solution."""
        return "\n".join(
            f"- **{letter}**: {' '.join(filled(self.feedback[at], scope.drawn).split())}"
            for letter, at in zip(ascii_uppercase, order, strict=False)
            if at in self.feedback
        )


def _synonyms(options: Sequence[str]) -> dict[str, str] | None:
    if sorted(options) not in map(sorted, _PAIRS):
        return None
    yes, no = sorted(options, reverse=True)
    words = {word: option for pair in _PAIRS for word, option in zip(pair, (yes, no), strict=True)}
    return words | {word[0]: option for word, option in words.items()}
