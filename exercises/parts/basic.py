"""What `solve` returns: the parts of a question, each with its exact answer and named mistakes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from inspect import Parameter, Signature
from itertools import count
from typing import Any, ClassVar, Literal, Self, TypeAlias

from sympy import Expr, Symbol, sympify

from exercises import printing
from exercises.parts.carrying import Flags, indicator, is_condition, memberships
from exercises.parts.notation import notation as notation
from grader.kinds.base import RULES, Form, Stored
from grader.records.key import Follow, flat

Entry: TypeAlias = Callable[[Any], Expr]
"""The number at a place of an answer: a true one, or a symbol for the student's."""


def numbered(pattern: str, how_many: int) -> list[str]:
    """Labels, in which {n} counts from 1 and {i} from 0.

    >>> numbered("row {n}", 2), numbered("w{i}", 2)
    (['row 1', 'row 2'], ['w0', 'w1'])
    """
    return [pattern.format(n=i + 1, i=i) for i in range(how_many)]


def following(names: Sequence[str], formula: Callable[..., Any]) -> Callable[..., Any]:
    """A function of earlier parts whose names are computed: `formula` takes their answers in order."""

    def follows(**earlier: Any) -> Any:
        return formula(*(earlier[name] for name in names))

    vars(follows)["__signature__"] = Signature([Parameter(name, Parameter.KEYWORD_ONLY) for name in names])
    return follows


def _shaped_like(value: Any, entries: Iterator[Any]) -> Any:
    return (
        [_shaped_like(each, entries) for each in value] if isinstance(value, (list, tuple)) else next(entries)
    )


class _Value:
    def but(self, **changes: Any) -> Self:
        """Like `dataclasses.replace`, which takes ten times as long over so many fields."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy


@dataclass(frozen=True)
class Mistake(_Value):
    """A wrong answer that students really give, and what to tell them. The message must give no answer."""

    answer: Any
    """A value, or a function of earlier parts and of this part's own right answer."""
    message: str
    sometimes: bool = False
    """It need not show in every variant: where it gives the right answer it is dropped, with no redraw."""
    credit: Any = 0
    """The share of the part's marks that it earns. With None, its right entries count, if most are."""
    formula: Follow | None = field(default=None, repr=False)
    """What a function came to. The framework sets it."""


@dataclass(frozen=True)
class Claim:
    """A statement about the givens and its opposite, in Markdown, for "which statement holds?" items."""

    holds: bool
    statement: str
    negation: str
    why: str = ""
    """The reason for whichever is true, for the worked solution."""


@dataclass(frozen=True)
class SolvedPart(_Value):
    """A subclass stands for one answer kind of `grader.kinds`."""

    kind: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()
    """The fields that go into the part's public form."""
    guessable: ClassVar[bool] = False
    """With so few answers to pick from, a mistake often agrees with the right one."""

    name: str
    answer: Any
    """A value, or a function of earlier parts, which its parameters name."""
    _: KW_ONLY
    marks: int = 1
    mistakes: Sequence[Mistake] = ()
    also: Sequence[Any] = ()
    """Other answers that are just as right, or functions that reach the answer by another route."""
    follows: Callable[..., Any] | None = None
    """The function for follow-through, where the answer itself has to be found in another way."""
    alone: bool = False
    """It builds on no earlier part, whatever `verify` makes of its solution."""
    why: str = ""
    """What to say of a wrong answer that is no named mistake."""
    exam: bool = False
    """An exam asks this part unless told otherwise."""
    since: int = 1
    """The edition of the exercise that added it. Sheets that were issued before then go without it."""
    formulas: Sequence[Follow] = field(default=(), repr=False)
    """What its functions came to. The framework sets it."""
    within: tuple[Any, Any] = (None, None)
    """The least and most that this part's numbers could be. Beyond them, nothing is followed through."""
    total: Any = None
    """What this part's numbers must sum to, likewise."""
    plausible: Callable[[Any], bool] | None = None
    """For multiple choice: False for a made-up wrong option that the question's own words rule out."""

    def form(self) -> Form:
        chosen = {name: getattr(self, name) for name in self.settings}
        return {"kind": self.kind, "rules": RULES} | {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in chosen.items()
            if value is not None and value is not False
        }

    def store(self, value: Any) -> Stored:
        return notation(value)

    def show(self, value: Any) -> str:
        """An answer to this part, as Markdown."""
        return printing.text(value)

    def boxed(self, value: Any) -> str:
        """The same, for the box at the end of a worked solution."""
        return self.show(value)

    def argument(self, entry: Entry) -> Any:
        """This part's answer, as a later function gets it."""
        return _shaped_like(self.answer, map(entry, count()))

    def as_argument(self, value: Any) -> Any:
        """The same, from an answer that is at hand."""
        return self.argument(partial(self.at, flat(value) if self.kind == "matrix" else value))

    def at(self, value: Any, place: Any) -> Any:
        """The number that `argument` asks for, in one answer. The kind's `probe` finds it in a student's."""
        rows = value if isinstance(value, (list, tuple)) else [value]
        entry = flat(rows)[place] if isinstance(rows[0], (list, tuple)) else rows[place]
        return entry if isinstance(entry, Expr) else sympify(entry)

    def scores(self, result: Any) -> Any:
        """A function's result as numbers, which the kind's `derived` makes into an answer."""
        return result

    def settled(self, result: Any) -> Any:
        """The answer that a function's result stands for, where it has no unknowns."""
        return result


@dataclass(frozen=True, kw_only=True)
class _Measured(SolvedPart):
    settings: ClassVar[tuple[str, ...]] = ("unit", "asks")

    unit: str | None = None
    """What the question measures it in, such as "cm". An answer in another unit goes to review."""
    asks: str | Sequence[str] | None = None
    """What is asked for, where "log P = ..." or "d^2 = ..." would look like an equation left unsolved."""

    def form(self) -> Form:
        return super().form() | ({"asks": [self.asks]} if isinstance(self.asks, str) else {})


@dataclass(frozen=True, kw_only=True)
class _Real(_Measured):
    settings: ClassVar[tuple[str, ...]] = (*_Measured.settings, "log_base", "cancels", "either_sign")

    log_base: Literal[2, 10, "e"] | None = None
    """What a bare `log` means in a student's answer."""
    cancels: bool = False
    """Its terms can cancel, as in a gain or a gradient, so ±0.002 is accepted too."""
    either_sign: bool = False
    """The question allows either sign, and `also` holds the other, so "±" may stand before the answer."""


@dataclass(frozen=True, kw_only=True)
class _Amount(_Measured):
    sense: Literal["increase", "at least", "at most"] | None = None
    """What sort of amount is asked for, so that "20 more" or "m ≥ 186" is read."""

    def form(self) -> Form:
        return super().form() | ({"sense": self.sense} if self.sense else {})


@dataclass(frozen=True)
class Number(_Real, _Amount):
    kind = "number"

    def show(self, value: Any) -> str:
        return f"${printing.result(value)}$"


@dataclass(frozen=True, kw_only=True)
class Probability(Number):
    within: tuple[Any, Any] = (0, 1)


@dataclass(frozen=True)
class Integer(_Amount):
    kind = "integer"

    def show(self, value: Any) -> str:
        return f"${printing.num(value)}$"


def _short(value: Any) -> str:
    return printing.result(value).split(r" \approx")[0].split(" =")[0]


def _alike(entries: Sequence[Any]) -> Callable[[Any], str]:
    """How to print entries: exactly, unless one has to be rounded, as 147/466 beside 0.5967 looks odd.

    >>> Vector("v", []).show([sympify("1/3"), sympify("1/1003")]).count("frac")
    0
    """
    is_exact = all(_short(entry) in (printing.num(entry), printing.frac(entry)) for entry in entries)
    return _short if is_exact else printing.dec


def _with_decimals(exact: str, entries: Sequence[Any], decimals: str) -> str:
    has_fraction = "frac" in exact and not all(printing.num(x) == printing.dec(x, 8) for x in entries)
    return f"{exact} $\\approx {decimals}$" if has_fraction else exact


def _labels(**axes: tuple[Any, int]) -> Form:
    """The labels of each axis that has a pattern."""
    return {name: numbered(*axis) for name, axis in axes.items() if isinstance(axis[0], str)}


@dataclass(frozen=True, kw_only=True)
class Vector(_Real):
    kind = "vector"
    settings = (
        *_Real.settings,
        "exact",
        "entries",
        "factors",
        "in_rows",
        "path",
        "codewords",
        "family",
        "synonyms",
    )

    exact: bool = False
    entries: Sequence[str] | None = None
    """Plain-text labels, or a pattern for `numbered`. Leave it out where the length is part of the answer."""
    factors: bool = False
    """The entries are probabilities to multiply, so "0.6 * 0.3" and "P(d0) = 0.6, P(i1) = 0.3" list them."""
    in_rows: bool = False
    """The entries are a table's, row by row, so they may be typed as that table."""
    path: bool = False
    """The entries number the states on a path, so "1 → 2 → 2" lists them, and it is marked as a whole."""
    codewords: bool = False
    """The entries are the lengths of a binary prefix code's words, so "0, 10, 11" lists 1, 2, 2."""
    family: str | None = None
    """The distribution whose parameters the entries are, so that "Beta(2, 3)" lists them."""
    synonyms: Mapping[str, str] | None = None
    """Further names for entries, each with its label: {"slope": "w1"}."""

    def show(self, value: Any) -> str:
        return f"${printing.vec(map(_alike(value), value))}$"

    def boxed(self, value: Any) -> str:
        return _with_decimals(self.show(value), value, printing.vec(map(printing.dec, value)))

    def form(self) -> Form:
        return super().form() | _labels(entries=(self.entries, len(self.answer)))


@dataclass(frozen=True, kw_only=True)
class Distribution(Vector):
    within: tuple[Any, Any] = (0, 1)
    total: Any = 1


@dataclass(frozen=True, kw_only=True)
class Matrix(_Real):
    kind = "matrix"
    settings = (*_Real.settings, "exact", "rows", "columns", "cells")

    exact: bool = False
    rows: Sequence[str] | None = None
    """Plain-text labels, as are `columns`. Leave both out where the shape is an answer."""
    columns: Sequence[str] | None = None
    cells: Sequence[str] | None = None
    """A name for each entry, row by row, by which a student may give them instead."""

    def show(self, value: Any) -> str:
        shown = _alike([entry for row in value for entry in row])
        return f"${printing.mat(map(shown, row) for row in value)}$"

    def boxed(self, value: Any) -> str:
        decimals = printing.mat(map(printing.dec, row) for row in value)
        return _with_decimals(self.show(value), flat(value), decimals)

    def form(self) -> Form:
        height, width = len(self.answer), len(self.answer[0])
        return super().form() | _labels(rows=(self.rows, height), columns=(self.columns, width))


@dataclass(frozen=True, kw_only=True)
class Expression(SolvedPart):
    kind = "expression"

    domain: Mapping[str, tuple[int | float, int | float]]
    """Each variable's name, and the interval on which answers are compared."""
    log_base: Literal[2, 10, "e"] | None = None
    written: str = ""
    """LaTeX for the box that ends a worked solution, where sympy would arrange the answer differently."""
    settings = ("log_base",)

    def form(self) -> Form:
        domain = {name: list(interval) for name, interval in self.domain.items()}
        return super().form() | {"variables": list(domain), "domain": domain}

    def show(self, value: Any) -> str:
        return f"${printing.frac(value)}$"

    def boxed(self, value: Any) -> str:
        return f"${self.written}$" if self.written else self.show(value)

    def argument(self, entry: Entry) -> Callable[..., Expr]:
        """A function, which takes a number or a formula for each variable, in the order of `domain`."""
        return lambda *point: entry(dict(zip(self.domain, map(sympify, point), strict=True)))

    def at(self, value: Any, place: Mapping[str, Expr]) -> Any:
        value = sympify(value)
        return value.xreplace({each: place[each.name] for each in value.atoms(Symbol)})


@dataclass(frozen=True, kw_only=True)
class Shape(SolvedPart):
    """The answer is a tuple of sizes, or "error" where `may_fail` allows it."""

    kind = "shape"
    settings = ("may_fail",)

    may_fail: bool = False

    def store(self, value: Any) -> Stored:
        if value != "error" and any(size != int(size) for size in value):
            raise ValueError(f"the sizes in {value} are not all whole numbers")
        return value if value == "error" else [int(size) for size in value]

    def show(self, value: Any) -> str:
        if value == "error":
            return "error"
        return f"${printing.by(value)}$" if len(value) > 1 else f"$({''.join(f'{n},' for n in value)})$"


@dataclass(frozen=True, kw_only=True)
class YesNo(SolvedPart):
    """A function gives a condition, or a number that is positive for yes and negative for no."""

    kind = "boolean"
    settings = ("yes", "no")
    guessable = True

    yes: Sequence[str] | None = None
    """Further words that mean yes here, such as "independent"."""
    no: Sequence[str] | None = None

    def store(self, value: Any) -> Stored:
        if value not in (True, False):  # Otherwise "no" would be stored as yes.
            raise TypeError(f"the answer must be True or False, not {value!r}")
        return bool(value)

    def show(self, value: Any) -> str:
        return "yes" if value else "no"

    def argument(self, entry: Entry) -> Expr:
        """1 for yes and 0 for no."""
        return entry("yes")

    def at(self, value: Any, place: str) -> Any:
        return indicator(bool(value))

    def scores(self, result: Any) -> Any:
        return 2 * indicator(result) - 1 if is_condition(result) else result

    def settled(self, result: Any) -> bool:
        return bool(self.scores(result) > 0)


@dataclass(frozen=True, kw_only=True)
class Choice(SolvedPart):
    """A function gives an option, or a score for each, of which the largest wins."""

    kind = "choice"
    settings = ("options", "lettered", "synonyms")
    guessable = True

    options: Sequence[str]
    lettered: bool = False
    """Print the options as A, B, …, for when they are too long to type."""
    synonyms: Mapping[str, str] | None = None
    """Further phrases that are read, each with its option. Students can see them, so cover every option."""

    def store(self, value: Any) -> Stored:
        if value not in self.options:
            raise ValueError(f"{value!r} is not one of the options of part {self.name!r}")
        return value

    def argument(self, entry: Entry) -> Flags:
        return Flags(self.options, map(entry, self.options))

    def at(self, value: Any, place: str) -> Any:
        return indicator(place == value)

    def scores(self, result: Any) -> Any:
        return [result[name] for name in self.options] if isinstance(result, Flags | Mapping) else result

    def settled(self, result: Any) -> Any:
        if isinstance(result, str):
            return result
        return max(zip(self.options, self.scores(result), strict=True), key=lambda scored: scored[1])[0]


@dataclass(frozen=True, kw_only=True)
class OverNames(SolvedPart):
    settings: ClassVar[tuple[str, ...]] = ("universe",)

    universe: Sequence[str]
    """Every name, in an order that tells nothing: students see it."""

    def known(self, names: Iterable[str]) -> list[str]:
        names = list(names)
        if strays := set(names) - set(self.universe):
            raise ValueError(f"{sorted(strays)} is not in the universe of part {self.name!r}")
        return names

    def members(self, result: Any) -> list[str]:
        """The names in a set that a function gave."""
        scores = memberships(self.universe, result)
        return [name for name, score in zip(self.universe, scores, strict=True) if score > 0]


@dataclass(frozen=True, kw_only=True)
class Set(OverNames):
    """A function gives names, or a dictionary with a condition for each. `total` fixes the set's size."""

    kind = "set"
    settings = ("universe", "pairs")

    pairs: Sequence[tuple[str, str]] | None = None
    """The two names that each member stands for, so that "U-W" may be typed for it."""

    def store(self, value: Any) -> Stored:
        members = self.known(value)
        return [name for name in self.universe if name in members]

    def show(self, value: Any) -> str:
        return printing.members(self.store(value))

    def argument(self, entry: Entry) -> Flags:
        return Flags(self.universe, map(entry, self.universe))

    def at(self, value: Any, place: str) -> Any:
        return indicator(place in value)

    def scores(self, result: Any) -> Any:
        return memberships(self.universe, result)

    def settled(self, result: Any) -> list[str]:
        return self.members(result)


@dataclass(frozen=True)
class Text(SolvedPart):
    """Free text that a person marks. The answer is a model answer."""

    kind = "text"

    def store(self, value: Any) -> Stored:
        return str(value)


@dataclass(frozen=True)
class Solution:
    parts: Sequence[SolvedPart]
    working: Mapping[str, Any] = field(default_factory=dict)
    """Intermediate values for the template's solution block."""


Step: TypeAlias = SolvedPart | Mistake | Mapping[str, Any]
Steps: TypeAlias = Iterator[Step]
"""What `solve` yields: each part and then its mistakes, and dictionaries of values for the solution block."""
