"""Written parts that are worked out: a number, a vector, a matrix or a formula in variables."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from sympy import Symbol

from exercises.parts.basic import Expression, Matrix, Mistake, Number, SolvedPart, Vector
from exercises.written.draws import read_range
from exercises.written.filling import filled
from exercises.written.formulas import BadFormula, names_in, read_formula, symbolic, value_at
from exercises.written.model import Fault, WrittenPart
from exercises.written.scope import Scope
from grader.errors import Unreadable
from grader.kinds.base import Form
from grader.kinds.expression import DEFAULT_DOMAIN
from grader.notation import split_outside
from grader.notation.formula import Formula
from grader.records.key import flat

_COMMA = re.compile(",")
_LETTER = re.compile(
    r"(?<![^\W\d])(?:(?![eπ])[^\W\d_]|alpha|beta|gamma|eta|theta|lambda|mu)(?:_?\d+)?(?![^\W\d])"
)
_LARGEST = 400
_SORTS = ("number", "vector", "matrix")


def _each(function: Callable[[Any], Any], nested: Any) -> Any:
    return [_each(function, entry) for entry in nested] if isinstance(nested, list) else function(nested)


def _shape(nested: Any) -> tuple[int, ...]:
    if not isinstance(nested, list):
        return ()
    inner = set(map(_shape, nested))
    if len(inner) != 1 or len(shape := (len(nested), *inner.pop())) > 2:
        raise BadFormula("a vector is a list of numbers, and a matrix a list of rows of one length.")
    return shape


def _read(written: Any, names: Collection[str]) -> Any:
    """Formulas, nested as the lists are. A list may also come as text, as it does in `feedback:`."""
    if isinstance(written, list):
        return [_read(entry, names) for entry in written]
    if not isinstance(written, str | int):
        raise BadFormula("an answer is a formula, or a list of formulas.")
    text = re.sub(r"\{\{([^{}]*)\}\}", r"(\1)", str(written)).strip()
    with suppress(Unreadable):
        if text.startswith("[") and text.endswith("]"):
            return _read(list(split_outside(text[1:-1], _COMMA)), names)
    return read_formula(text, names)


def _domain(written: WrittenPart, wording: str, names: Collection[str]) -> dict[str, tuple[float, float]]:
    """Unless they are listed, the variables are the answer's other letters that the question mentions."""
    listed = written.variables
    if listed is None:
        is_scalar = isinstance(written.answer, str) and not re.search(
            r"[A-Za-z]{2} +[A-Za-z]", written.answer
        )
        letters = set(_LETTER.findall(written.answer)) if is_scalar else set()
        mentioned = {name.replace("_", "") for name in _LETTER.findall(re.sub(r"[{}]", "", wording))}
        listed = sorted(name for name in letters - {*names} if name.replace("_", "") in mentioned)
    if taken := {*listed} & {*names}:
        raise Fault(("variables",), f"{min(taken)} already has a value, so it cannot be a variable.")
    domain: dict[str, tuple[float, float]] = dict.fromkeys(listed, DEFAULT_DOMAIN)
    for name, text in listed.items() if isinstance(listed, dict) else ():
        try:
            found = read_range(f"{text} step 1")
            low, high = (float(value_at(end, {})) for end in (found.low, found.high)) if found else (0, 0)
        except (ArithmeticError, ValueError):
            low = high = 0
        if low >= high:
            raise Fault(("variables", name), f"give the range of {name} as low..high, as in 0..1.")
        domain[name] = low, high
    return domain


@dataclass(frozen=True, kw_only=True)
class _Within(SolvedPart):
    tolerance: float | None = None

    def form(self) -> Form:
        return super().form() | ({"tolerance": self.tolerance} if self.tolerance else {})


@dataclass(frozen=True, kw_only=True)
class _Number(_Within, Number): ...


@dataclass(frozen=True, kw_only=True)
class _Vector(_Within, Vector): ...


@dataclass(frozen=True, kw_only=True)
class _Matrix(_Within, Matrix): ...


@dataclass(frozen=True)
class Calculation:
    name: str
    written: WrittenPart
    domain: Mapping[str, tuple[float, float]]
    right: Sequence[Any]
    """Formulas, or nested lists of them, as the keys of `wrong` are."""
    wrong: Sequence[tuple[Any, str]]

    @classmethod
    def read(cls, name: str, written: WrittenPart, names: Collection[str], wording: str) -> Self:
        domain = _domain(written, wording, names)

        def formulas(value: Any, *place: str | int, like: Any = None) -> Any:
            try:
                shape = _shape(read := _read(value, [*names, *domain]))
                if like is not None and shape != _shape(like):
                    raise BadFormula("this is not of the same size as the answer.")
                if (shape and domain) or len(flat(read)) > _LARGEST:
                    raise BadFormula(
                        f"a vector or matrix holds no variables, and at most {_LARGEST} numbers."
                    )
            except BadFormula as problem:
                advice = (
                    " A formula for students to type needs `variables:`. Words need `options:`, "
                    "or go under `solution:` for a person to mark."
                )
                raise Fault(place, f"{problem}{advice if place == ('answer',) else ''}") from None
            return read

        answer = formulas(written.answer, "answer")
        also = [formulas(each, "also", at, like=answer) for at, each in enumerate(written.also)]
        wrong = [
            (formulas(key, "feedback", key, like=answer), text) for key, text in written.feedback.items()
        ]
        axes = dict(
            zip(((), ("entries",), ("rows", "columns"))[len(_shape(answer))], _shape(answer), strict=True)
        )
        for axis in ("entries", "rows", "columns"):
            if (labels := getattr(written, axis)) and len(set(labels)) != axes.get(axis):
                problem = f"the answer has {axes.get(axis, 'no')} {axis}, and each needs a label of its own."
                raise Fault((axis,), problem)
        return cls(name, written, domain, [answer, *also], wrong)

    @property
    def sort(self) -> str:
        return "expression" if self.domain else _SORTS[len(_shape(self.right[0]))]

    @property
    def uses(self) -> set[str]:
        return {name for formula in flat(self.right[0]) for name in names_in(formula)} - {*self.domain}

    def numbers(self) -> Iterator[tuple[str, Formula, int | None]]:
        """What later formulas may name: a number by its part, and a vector's entries by their labels."""
        if self.sort == "number":
            yield self.name, self.right[0], None
        for at, label in enumerate(self.written.entries or ()):
            yield label, self.right[0][at], at

    def _value(self, formulas: Any, scope: Scope) -> Any:
        if not self.domain:
            return _each(scope.number, formulas)
        for share in (Fraction(9, 17), Fraction(1, 19), Fraction(22, 23)):
            inside = {
                name: Fraction(low) + share * Fraction(high - low)
                for name, (low, high) in self.domain.items()
            }
            with suppress(ArithmeticError, ValueError):
                value_at(formulas, scope.point | inside)
                return symbolic(
                    formulas, scope.exact | {name: Symbol(name, real=True) for name in self.domain}
                )
        raise ValueError("it has no value in the range of its variables")

    def _following(self, formulas: Any, scope: Scope) -> Callable[..., Any] | None:
        used = set() if self.domain else {name for formula in flat(formulas) for name in names_in(formula)}
        return scope.following(used, lambda values: _each(lambda each: symbolic(each, values), formulas))

    def solved(self, scope: Scope, plain: Callable[[str], str]) -> SolvedPart:
        written, (answer, *also) = self.written, (self._value(each, scope) for each in self.right)
        mistakes = []
        for formulas, message in self.wrong:
            told = plain(filled(message, scope.drawn))
            with suppress(ArithmeticError, ValueError):  # A slip that leads to no number needs no feedback.
                value = self._value(formulas, scope)
                mistakes.append(Mistake(self._following(formulas, scope) or value, told, credit=None))
        settings: dict[str, Any] = {"marks": written.marks or 1, "also": also, "mistakes": mistakes}
        if self.domain:
            return Expression(self.name, answer, domain=self.domain, **settings)
        settings |= {"tolerance": written.tolerance, "unit": written.unit}
        settings["follows"] = self._following(self.right[0], scope)
        if self.sort == "matrix":
            return _Matrix(self.name, answer, rows=written.rows, columns=written.columns, **settings)
        if self.sort == "vector":
            return _Vector(self.name, answer, entries=written.entries, **settings)
        return _Number(self.name, answer, **settings)
