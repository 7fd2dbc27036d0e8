"""Exercises that ask for a Python function or class. Their givens are the inputs of the hidden cases."""

import inspect
import json
import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, ClassVar, Self, cast

import numpy as np

from exercises.blame import Slip, place_of
from exercises.draw import require
from exercises.exercise import exercise_base
from exercises.functions.cases import Instance, exactly, stored_case, stored_result
from exercises.functions.data import beside, data_of
from exercises.functions.model_function import read_model
from exercises.functions.transcript import transcript
from exercises.parts.basic import Mistake, Solution, SolvedPart
from grader.kinds.base import Form, Stored
from grader.records.functions import Bug, Case, FunctionAnswer, FunctionForm
from grader.records.key import FUNCTION
from grader.sandbox.inside.values import as_python, decode, results_of
from grader.sandbox.matching import could_share, difference, is_condition

_SLIP_CREDIT = Fraction(1, 2)


@dataclass(frozen=True, kw_only=True)
class _FunctionPart(SolvedPart):
    kind = FUNCTION

    public: FunctionForm

    def form(self) -> Form:
        return self.public.model_dump(mode="json", exclude_unset=True)

    def store(self, value: Any) -> Stored:
        return value.model_dump(mode="json", exclude_defaults=True)

    def show(self, value: Any) -> str:
        return f"this {self.public.noun}, or any other that does what is asked"


@exercise_base
class FunctionExercise:
    """The base of a code exercise. A subclass sets `model` and `examples`; its `draw` uses `with_cases`."""

    _cases: dict[str, list[list[Any]]]
    """Each group's argument lists. The underscore keeps them from templates."""

    template: ClassVar[str] = "code.md.j2"
    model: ClassVar[Callable[..., Any]]
    """A right answer: a function or a class. Its name, parameters and docstrings are the question."""
    examples: ClassVar[Sequence[tuple[Any, ...] | Instance]]
    """The arguments of each public example."""
    exact: ClassVar[Callable[..., Any] | None] = None
    """Gives the expected results in place of `model`. It gets arrays as lists and floats as exact numbers."""
    mistakes: ClassVar[Sequence[Mistake]] = ()
    """Each one's answer is a wrong function or class."""
    forbid_calls: ClassVar[Sequence[str]] = ()
    """The library functions that would do the task, by their full names."""
    data: ClassVar[Sequence[str]] = ()
    """Files to hand out. Their paths start from the exercise's own file."""
    explanation: ClassVar[str] = ""
    """Markdown for the worked solution."""
    tolerance: ClassVar[float | None] = None
    seconds: ClassVar[float | None] = None
    megabytes: ClassVar[int | None] = None

    @classmethod
    def with_cases(cls, groups: Mapping[str, Iterable[tuple[Any, ...] | Instance]]) -> Self:
        """The variant with these hidden cases. Each group is worth a mark, and its name follows "with"."""
        tolerance = _form(cast(Hashable, cls)).tolerance
        drawn = cls({name: [_stored(cls, case) for case in cases] for name, cases in groups.items()})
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

    @property
    def as_set(self) -> Callable[[Form], FunctionForm]:
        """For the template: `function` with what the assignment adds, given the part's form."""
        return FunctionForm.model_validate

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
    model, data = read_model(cls.model), data_of(cls)
    with beside(data):
        examples = [Case(arguments=case, expected=_expected(cls, case)) for case in _examples(cls)]
    optional: dict[str, Any] = {name: getattr(cls, name) for name in ("tolerance", "seconds", "megabytes")}
    calls = [cls.forbid_calls] if isinstance(cls.forbid_calls, str) else cls.forbid_calls
    optional |= {"methods": model.methods or None, "data": tuple(data) or None, "task_calls": calls or None}
    return FunctionForm(
        kind="function",
        name=model.name,
        signature=model.signature,
        doc=model.doc,
        examples=tuple(examples),
        slip_credit=_SLIP_CREDIT,
        versions=f"Python {sys.version_info[0]}.{sys.version_info[1]} and numpy {np.__version__}",
        **{name: value for name, value in optional.items() if value is not None},
    )


def _examples(cls: type[FunctionExercise]) -> list[list[Any]]:
    try:
        return [_stored(cls, case) for case in cls.examples]
    except TypeError as error:
        raise Slip(str(error), place_of(cls, " examples =", " examples:")) from None


def _stored(cls: type[FunctionExercise], case: tuple[Any, ...] | Instance) -> list[Any]:
    if inspect.isclass(cls.model) != isinstance(case, Instance):
        raise TypeError(
            "a class's case is like `Instance(2).add(1)`, and a function's is a tuple of arguments"
        )
    return stored_case(case)


@lru_cache(maxsize=64)  # A draw is vetted and then solved, and a whole class has the same one.
def _answer(cls: type[FunctionExercise], stored: str) -> FunctionAnswer:
    groups = json.loads(stored)
    with beside(data_of(cls)):
        cases = [
            Case(arguments=arguments, expected=_expected(cls, arguments), group=group)
            for group, name in enumerate(groups)
            for arguments in groups[name]
        ]
        cases.sort(key=lambda case: len(str(case.arguments)))
        bugs = [_bug(cls, mistake, cases) for mistake in cls.mistakes]
    return FunctionAnswer(
        groups=tuple(groups),
        cases=tuple(cases),
        bugs=tuple(bug for bug in bugs if bug.returns),
        model=read_model(cls.model).source,
    )


def _result(cls: type[FunctionExercise], answer: Callable[..., Any], arguments: list[Any]) -> Any:
    """What a function or class, right or wrong, makes of a case."""
    checked = {method.name: method.checked for method in read_model(cls.model).methods}
    with warnings.catch_warnings(action="ignore"):
        if not checked:
            return stored_result(answer(*arguments))
        results = list(map(stored_result, results_of(answer, arguments, checked)))
    if any(map(is_condition, results)):
        raise Slip("a method has one right result, not an AnyOf or AnyOrder", place_of(answer))
    return results


def _expected(cls: type[FunctionExercise], arguments: list[Any]) -> Any:
    if cls.exact:
        expected = _result(cls, cls.exact, exactly(decode(arguments, arrays=False)))
    else:
        expected, again = (_result(cls, cls.model, decode(arguments)) for _ in range(2))
        if expected != again:
            raise Slip(
                f"two calls on {as_python(arguments)[1:-1]} gave different results", place_of(cls.model)
            )
    values = expected.get("any", []) if is_condition(expected) else [expected]
    if expected == {"any": []} or any(value is None or difference(value, value, 0) for value in values):
        problem = f"the expected result for {as_python(arguments)[1:-1]} is None or NaN"
        raise Slip(problem, place_of(cls.exact or cls.model))
    if inspect.isclass(cls.model) and all(result is None for result in expected):
        raise Slip("a case must call a method that returns something, or read an attribute", place_of(cls))
    return expected


def _bug(cls: type[FunctionExercise], mistake: Mistake, cases: Sequence[Case]) -> Bug:
    returns: dict[int, Any] = {}
    shows, tolerance = False, _form(cast(Hashable, cls)).tolerance
    for position, case in enumerate(cases):
        try:
            value = _result(cls, mistake.answer, decode(case.arguments))
        except (ArithmeticError, LookupError, ValueError):
            value = None
        if is_condition(value):
            shows |= not could_share(value, case.expected, tolerance)
            returns |= {position: value} if value != case.expected else {}
        elif wrong := difference(value, case.expected, tolerance):
            shows, returns[position] = True, None if wrong == "NaN" else value
    if not 0 <= (credit := Fraction(str(mistake.credit or 0))) < 1:
        raise Slip(
            f"a mistake's credit is a share of the marks, below 1, not {credit}", place_of(cls, "credit")
        )
    return Bug(message=mistake.message, returns=returns if shows else {}, credit=credit)
