"""What `solve` returns: the parts of a question, each with its exact answer and named mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import lru_cache
from inspect import Parameter, Signature
from itertools import count
from typing import Any, ClassVar, Literal

from sympy import Add, Basic, Float, Rational, Symbol, nan, oo, sstr, zoo

from exercises import printing
from grader.kinds.base import RULES, Form, Place, Stored


def notation(value: Any) -> Any:
    """An exact value, or nested lists of them, in the key's notation."""
    if isinstance(value, list | tuple):
        return [notation(entry) for entry in value]
    if isinstance(value, int | Fraction | Rational) and not isinstance(value, bool):
        return str(value.numerator) if value.denominator == 1 else f"{value.numerator}/{value.denominator}"
    return _formula(value)


@lru_cache(maxsize=4096, typed=True)  # sympy's printer is slow, and the same terms recur all through a class.
def _formula(value: Any) -> str:
    if isinstance(value, Add):
        return " + ".join(map(notation, value.args)).replace(" + -", " - ")
    if not isinstance(value, Basic) or value.has(Float):
        raise TypeError(f"{value!r} is not exact: use integers, fractions or sympy values, never floats")
    if value.has(nan, zoo, oo, -oo):
        raise ArithmeticError(f"the value {value} is undefined")
    return str(sstr(value, order="none"))


def following(names: Sequence[str], formula: Callable[..., Any]) -> Callable[..., Any]:
    """For `follows`, where the earlier parts' names are computed: `formula` takes their answers in order."""

    def follows(**earlier: Any) -> Any:
        return formula(*(earlier[name] for name in names))

    vars(follows)["__signature__"] = Signature([Parameter(name, Parameter.KEYWORD_ONLY) for name in names])
    return follows


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students really give, and what to tell them. The message must give no answer."""

    answer: Any
    message: str
    sometimes: bool = False
    """It need not show in every variant: where it gives the right answer it is dropped, with no redraw."""


@dataclass(frozen=True)
class Claim:
    """A statement about the givens and its opposite, in Markdown, for "which statement holds?" items."""

    holds: bool
    statement: str
    negation: str
    why: str = ""
    """The reason for whichever is true, for the worked solution."""


@dataclass(frozen=True)
class SolvedPart:
    """A subclass stands for one answer kind of `grader.kinds`."""

    kind: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()
    """The fields that go into the part's public form."""
    guessable: ClassVar[bool] = False
    """With so few answers to pick from, a mistake often agrees with the right one."""

    name: str
    answer: Any
    _: KW_ONLY
    marks: int = 1
    mistakes: Sequence[Mistake] = ()
    also: Sequence[Any] = ()
    """Other answers that are just as right."""
    follows: Callable[..., Any] | None = None
    """The answer as a formula of earlier parts, which its parameters name, for follow-through marks."""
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

    def unknowns(self, unknown: Callable[[Place], Symbol]) -> Any:
        """Symbols laid out like the answer, which stand for a student's own numbers in `follows`."""
        fresh = map(unknown, count())

        def like(value: Any) -> Any:
            return [like(entry) for entry in value] if isinstance(value, list | tuple) else next(fresh)

        return like(self.answer)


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
    settings: ClassVar[tuple[str, ...]] = (*_Measured.settings, "log_base", "cancels")

    log_base: Literal[2, 10, "e"] | None = None
    """What a bare `log` means in a student's answer."""
    cancels: bool = False
    """Its terms can cancel, as in a gain or a gradient, so ±0.002 is accepted too."""


@dataclass(frozen=True)
class Number(_Real):
    kind = "number"

    def show(self, value: Any) -> str:
        return f"${printing.result(value)}$"


@dataclass(frozen=True, kw_only=True)
class Probability(Number):
    within: tuple[Any, Any] = (0, 1)


@dataclass(frozen=True)
class Integer(_Measured):
    kind = "integer"

    def show(self, value: Any) -> str:
        return f"${printing.num(value)}$"


def _short(value: Any) -> str:
    return printing.result(value).split(r" \approx")[0].split(" =")[0]


def _alike(entries: Sequence[Any]) -> Callable[[Any], str]:
    """How to print entries: exactly, unless one has to be rounded, as 147/466 beside 0.5967 looks odd.

    >>> Vector("v", []).show([Rational(1, 3), Rational(1, 1003)]).count("frac")
    0
    """
    is_exact = all(_short(entry) in (printing.num(entry), printing.frac(entry)) for entry in entries)
    return _short if is_exact else printing.dec


@dataclass(frozen=True, kw_only=True)
class Vector(_Real):
    kind = "vector"
    settings = (*_Real.settings, "exact", "entries", "factors", "in_rows")

    exact: bool = False
    entries: Sequence[str] | None = None
    """A plain-text label for each entry. Leave it out where the length is part of the answer."""
    factors: bool = False
    """The entries are probabilities to multiply, so "0.6 * 0.3" and "P(d0) = 0.6, P(i1) = 0.3" list them."""
    in_rows: bool = False
    """The entries are a table's, row by row, so they may be typed as that table."""

    def show(self, value: Any) -> str:
        return f"${printing.vec(map(_alike(value), value))}$"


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


@dataclass(frozen=True, kw_only=True)
class Expression(SolvedPart):
    kind = "expression"

    domain: Mapping[str, tuple[int | float, int | float]]
    """Each variable's name, and the interval on which answers are compared."""
    log_base: Literal[2, 10, "e"] | None = None
    settings = ("log_base",)

    def form(self) -> Form:
        domain = {name: list(interval) for name, interval in self.domain.items()}
        return super().form() | {"variables": list(domain), "domain": domain}

    def show(self, value: Any) -> str:
        return f"${printing.frac(value)}$"

    def unknowns(self, unknown: Callable[[Place], Symbol]) -> Callable[..., Symbol]:
        """A later `follows` calls it with a number for each variable, in the order of `domain`."""
        return lambda *point: unknown(dict(zip(self.domain, notation(point), strict=True)))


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
    """For follow-through, `follows` gives a number: positive for yes, negative for no."""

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


@dataclass(frozen=True, kw_only=True)
class Choice(SolvedPart):
    """For follow-through, `follows` gives a score for each option, and the largest wins."""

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

    def unknowns(self, unknown: Callable[[Place], Symbol]) -> list[Symbol]:
        """A later `follows` gets 1 for the chosen option and 0 for each other."""
        return list(map(unknown, self.options))


@dataclass(frozen=True, kw_only=True)
class OverNames(SolvedPart):
    settings = ("universe",)

    universe: Sequence[str]
    """Every name, in an order that tells nothing: students see it."""

    def known(self, names: Iterable[str]) -> list[str]:
        names = list(names)
        if strays := set(names) - set(self.universe):
            raise ValueError(f"{sorted(strays)} is not in the universe of part {self.name!r}")
        return names


@dataclass(frozen=True, kw_only=True)
class Set(OverNames):
    kind = "set"

    def store(self, value: Any) -> Stored:
        members = self.known(value)
        return [name for name in self.universe if name in members]

    def show(self, value: Any) -> str:
        return printing.members(self.store(value))

    def unknowns(self, unknown: Callable[[Place], Symbol]) -> list[Symbol]:
        """A later `follows` gets 1 or 0 for each name of the universe. `total` fixes the set's size."""
        return list(map(unknown, self.universe))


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
