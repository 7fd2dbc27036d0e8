"""Exercises that ask for a Python function. Their givens are the inputs of the hidden cases."""

import inspect
import json
import math
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, ClassVar, Self, cast

from sympy import Expr, Rational, oo
from sympy.logic.boolalg import BooleanAtom

from exercises.blame import Slip, place_of
from exercises.draw import require
from exercises.exercise import exercise_base
from exercises.functions.model_function import read_model
from exercises.functions.transcript import transcript
from exercises.parts.basic import Mistake, Solution, SolvedPart
from grader.kinds.base import Form, Stored
from grader.records.functions import Bug, Case, FunctionAnswer, FunctionForm
from grader.records.key import FUNCTION
from grader.sandbox.inside.values import NotData, as_python, decode, encode
from grader.sandbox.matching import could_share, difference, is_condition

_FIGURES = 10
"""Of a stored result: four more than marking looks at."""


@dataclass(frozen=True)
class AnyOf:
    """The result of a function where each of `values` is right, as when there is a tie."""

    values: Sequence[Any]


@dataclass(frozen=True)
class AnyOrder:
    """The result of a function that may list `items` in any order that has each pair of `before` in order."""

    items: Sequence[Any]
    """In one such order."""
    before: Sequence[tuple[Any, Any]] = ()


@dataclass(frozen=True, kw_only=True)
class _FunctionPart(SolvedPart):
    kind = FUNCTION

    public: FunctionForm

    def form(self) -> Form:
        return self.public.model_dump(mode="json", exclude_unset=True)

    def store(self, value: Any) -> Stored:
        return value.model_dump(mode="json", exclude_defaults=True)

    def show(self, value: Any) -> str:
        return "this function, or any other that does what is asked"


@exercise_base
class FunctionExercise:
    """The base of a code exercise. A subclass sets `model` and `examples`; its `draw` uses `with_cases`."""

    _cases: dict[str, list[list[Any]]]
    """Each group's argument lists. The underscore keeps them from templates."""

    template: ClassVar[str] = "code.md.j2"
    model: ClassVar[Callable[..., Any]]
    """A right answer. Its name, parameters and docstring are the question."""
    examples: ClassVar[Sequence[tuple[Any, ...]]]
    """The arguments of each public example."""
    exact: ClassVar[Callable[..., Any] | None] = None
    """Gives the expected results in place of `model`. It gets arrays as lists and floats as exact numbers."""
    mistakes: ClassVar[Sequence[Mistake]] = ()
    """Each one's answer is a wrong function."""
    explanation: ClassVar[str] = ""
    """Markdown for the worked solution."""
    tolerance: ClassVar[float | None] = None
    seconds: ClassVar[float | None] = None
    megabytes: ClassVar[int | None] = None

    @classmethod
    def with_cases(cls, groups: Mapping[str, Iterable[tuple[Any, ...]]]) -> Self:
        """The variant with these hidden cases. Each group is worth a mark, and its name follows "with"."""
        tolerance = _form(cast(Hashable, cls)).tolerance
        drawn = cls({name: [_arguments(case) for case in cases] for name, cases in groups.items()})
        answer = drawn._solved()
        for group, name in enumerate(answer.groups):
            results = [case.expected for case in answer.cases if case.group == group]
            varied = any(not could_share(*pair, tolerance) for pair in combinations(results, 2))
            require(varied, f"one constant answer would pass every case with {name}")
        shown = {bug.message for bug in answer.bugs}
        for mistake in cls.mistakes:
            require(mistake.sometimes or mistake.message in shown, f"no case shows this: {mistake.message}")
        return drawn

    @property
    def function(self) -> FunctionForm:
        return _form(cast(Hashable, type(self)))

    def _solved(self) -> FunctionAnswer:
        return _answer(cast(Hashable, type(self)), json.dumps(self._cases))

    @property
    def transcript(self) -> str:
        """The public examples, as at Python's prompt."""
        parameters = inspect.signature(type(self).model).parameters.values()
        can_be_named = all(one.kind == one.POSITIONAL_OR_KEYWORD for one in parameters)
        return transcript(self.function, [one.name for one in parameters if can_be_named])

    def solve(self) -> Solution:
        answer = self._solved()
        part = _FunctionPart(self.function.name, answer, public=self.function, marks=len(answer.groups))
        working = {"model": answer.model, "groups": answer.groups, "explanation": self.explanation}
        return Solution([part], working)


@cache
def _form(cls: type[FunctionExercise]) -> FunctionForm:
    if not hasattr(cls, "model") or not getattr(cls, "examples", None):
        raise TypeError(f"{cls.__name__} needs a `model` function and at least one of `examples`")
    model = read_model(cls.model)
    examples = [Case(arguments=case, expected=_expected(cls, case)) for case in _examples(cls)]
    limits: dict[str, Any] = {name: getattr(cls, name) for name in ("tolerance", "seconds", "megabytes")}
    return FunctionForm(
        kind="function",
        name=model.name,
        signature=model.signature,
        doc=model.doc,
        examples=tuple(examples),
        **{name: limit for name, limit in limits.items() if limit is not None},
    )


def _examples(cls: type[FunctionExercise]) -> list[list[Any]]:
    try:
        return list(map(_arguments, cls.examples))
    except TypeError as error:
        raise Slip(str(error), place_of(cls, " examples =", " examples:")) from None


@lru_cache(maxsize=1)  # A draw is vetted and then solved.
def _answer(cls: type[FunctionExercise], stored: str) -> FunctionAnswer:
    groups = json.loads(stored)
    cases = [
        Case(arguments=arguments, expected=_expected(cls, arguments), group=group)
        for group, name in enumerate(groups)
        for arguments in groups[name]
    ]
    cases.sort(key=lambda case: len(str(case.arguments)))
    tolerance = cls(groups).function.tolerance
    with warnings.catch_warnings(action="ignore"):
        bugs = [_bug(mistake, cases, tolerance) for mistake in cls.mistakes]
    return FunctionAnswer(
        groups=tuple(groups),
        cases=tuple(cases),
        bugs=tuple(bug for bug in bugs if bug.returns),
        model=read_model(cls.model).source,
    )


def _arguments(case: tuple[Any, ...]) -> list[Any]:
    if not isinstance(case, tuple):
        raise TypeError("a case is a tuple of arguments. Write a single argument as `(x,)`")
    return [_plain(argument) for argument in case]


def _plain(value: Any) -> Any:
    try:
        return encode(_without_sympy(value))
    except NotData as what:
        raise TypeError(f"an argument or a result is {what}") from None


def _expected(cls: type[FunctionExercise], arguments: list[Any]) -> Any:
    if cls.exact:
        expected = stored_result(cls.exact(*_exactly(decode(arguments, arrays=False))))
    else:
        with warnings.catch_warnings(action="ignore"):
            expected, again = (stored_result(cls.model(*decode(arguments))) for _ in range(2))
        if expected != again:
            raise Slip(
                f"two calls on {as_python(arguments)[1:-1]} gave different results", place_of(cls.model)
            )
    values = expected.get("any", []) if is_condition(expected) else [expected]
    if expected == {"any": []} or any(value is None or difference(value, value, 0) for value in values):
        problem = f"the expected result for {as_python(arguments)[1:-1]} is None or NaN"
        raise Slip(problem, place_of(cls.exact or cls.model))
    return expected


def stored_result(result: Any) -> Any:
    """A value, an `AnyOf` or an `AnyOrder`, as the key holds it."""
    if isinstance(result, AnyOrder):
        return {"order": _plain(list(result.items)), "before": _plain([list(pair) for pair in result.before])}
    values = [_rounded(_plain(value)) for value in (result.values if isinstance(result, AnyOf) else [result])]
    return values[0] if len(values) == 1 else {"any": values}


def _bug(mistake: Mistake, cases: Sequence[Case], tolerance: float) -> Bug:
    returns = {}
    for position, case in enumerate(cases):
        try:
            value = stored_result(mistake.answer(*decode(case.arguments)))
        except (ArithmeticError, LookupError, ValueError):
            value = None
        if is_condition(value):
            if not could_share(value, case.expected, tolerance):
                returns[position] = value
        elif wrong := difference(value, case.expected, tolerance):
            returns[position] = None if wrong == "NaN" else value
    return Bug(message=mistake.message, returns=returns)


def _mapped(leaf: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The function that applies `leaf` to everything within lists, tuples and dictionaries."""

    def apply(value: Any) -> Any:
        if isinstance(value, list):
            return [apply(item) for item in value]
        if isinstance(value, tuple):
            return tuple(map(apply, value))
        if isinstance(value, dict):
            return {key: apply(item) for key, item in value.items()}
        return leaf(value)

    return apply


@_mapped
def _exactly(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    if math.isinf(value):
        return oo if value > 0 else -oo
    return Rational(int(value)) if value.is_integer() else Rational(repr(value))


@_mapped
def _without_sympy(value: Any) -> Any:
    if isinstance(value, Rational):
        return value.p if value.q == 1 else value.p / value.q
    return (
        bool(value) if isinstance(value, BooleanAtom) else float(value) if isinstance(value, Expr) else value
    )


@_mapped
def _rounded(value: Any) -> Any:
    return float(f"{value:.{_FIGURES}g}") if isinstance(value, float) else value
