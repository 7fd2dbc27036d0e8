"""From an answer that is a function of earlier parts to its true value, and to a formula for the key."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import count
from types import CodeType, FunctionType
from typing import Any, TypeAlias

from sympy import Basic, Symbol

from exercises.parts.basic import Mistake, SolvedPart
from exercises.parts.carrying import Picked
from exercises.parts.notation import notation
from grader.errors import suggest
from grader.records.key import Follow, flat

Earlier: TypeAlias = Mapping[str, SolvedPart]

_symbol = cache(Symbol)
_SIGNATURES: dict[CodeType, list[tuple[str, bool]]] = {}
_ON_SYMBOLS = (
    "A function of earlier parts also runs on symbols, which stand for a student's own answers. "
    "In place of `if`, `max` and `sorted`, use `when`, `largest` and `ranks`"
)


def is_function(answer: Any) -> bool:
    return callable(answer) and (inspect.isroutine(answer) or isinstance(answer, partial))


def snapshot(value: Any) -> Any:
    """A copy of lists and dictionaries, which `solve` may go on to update in place."""
    if type(value) is dict:
        return {name: snapshot(each) for name, each in value.items()}
    return type(value)(map(snapshot, value)) if type(value) in (list, tuple, set) else value


def value_of(function: Callable[..., Any], part: SolvedPart, earlier: Earlier) -> Any:
    """What a function gives for `part`, from the answers that `earlier` holds."""
    sources = (earlier[name] for name in _parameters(function, earlier))
    result = function(**{each.name: each.as_argument(each.answer) for each in sources})
    return None if result is None else snapshot(part.settled(result))


def settled(part: SolvedPart, earlier: Earlier, *, traced: bool = True) -> SolvedPart:
    """The part with plain values as its answers, and, if `traced`, a formula for each route to them."""
    route = part.answer if is_function(part.answer) and not part.follows else part.follows
    routes: list[Any] = [each for each in (route, *part.also) if is_function(each)]
    answer = value_of(part.answer, part, earlier) if is_function(part.answer) else snapshot(part.answer)
    part = part.but(answer=answer, follows=route, also=[x for x in part.also if not is_function(x)])
    part.store(answer)  # An answer of the wrong sort is this part's fault, and not a later one's.
    formulas = (_Trace(part, earlier).formula(each) for each in routes if traced)
    return part.but(formulas=tuple(filter(None, formulas)))


def settled_mistake(mistake: Mistake, part: SolvedPart, earlier: Earlier, *, traced: bool = True) -> Mistake:
    """Likewise for a mistake in a settled part, whose own name stands for its right answer."""
    if not is_function(mistake.answer):
        return mistake.but(answer=snapshot(mistake.answer))
    answer = value_of(mistake.answer, part, {**earlier, part.name: part})
    formula = None if answer is None or not traced else _Trace(part, earlier).formula(mistake.answer)
    return mistake.but(answer=answer, formula=formula)


def _signature(function: Callable[..., Any]) -> list[tuple[str, bool]]:
    """Each parameter, and whether it is required. Every draw makes its functions anew, from the same code."""
    code = function.__code__ if type(function) is FunctionType and not vars(function) else None
    if code in _SIGNATURES:
        return _SIGNATURES[code]
    parameters = inspect.signature(function).parameters.values()
    found = [(each.name, each.default is each.empty) for each in parameters]
    return _SIGNATURES.setdefault(code, found) if code else found


def _parameters(function: Callable[..., Any], known: Mapping[str, Any]) -> list[str]:
    names = [name for name, is_required in _signature(function) if is_required or name in known]
    for name in names:
        if name not in known:
            raise ValueError(f"{name!r} is not an earlier part. {suggest(name, known)}")
    return names


def _symbols(nested: Any) -> set[str]:
    names, seen, waiting = set(), set(), [entry for entry in flat(nested) if isinstance(entry, Basic)]
    while waiting:  # Unlike `free_symbols`, this enters a shared subformula only once.
        if isinstance(node := waiting.pop(), Symbol):
            names.add(node.name)
        elif id(node) not in seen:
            seen.add(id(node))
            waiting += node.args
    return names


class _Trace:
    """One run of a function on symbols."""

    def __init__(self, part: SolvedPart, earlier: Earlier) -> None:
        self._part, self._earlier = part, earlier
        taken = getattr(part, "domain", ())
        self._fresh = (name for n in count() if (name := f"v{n}") not in taken)
        self._symbols: dict[str, Symbol] = {}
        self._inputs: dict[str, tuple[str, Any]] = {}
        self._calls: dict[str, tuple[str, dict[str, Any]]] = {}

    def formula(self, function: Callable[..., Any]) -> Follow | None:
        """None if the result does not depend on any earlier answer."""
        try:
            result = self._run(function)
        except TypeError as error:
            raise ValueError(f"{error}. {_ON_SYMBOLS}") from error
        is_picked = isinstance(result, Picked)
        formula = result.scores if is_picked else self._part.scores(result)
        used = _symbols(formula)
        for variable, (_, point) in reversed(self._calls.items()):
            used |= _symbols(list(point.values())) if variable in used else set()
        calls = {
            variable: (name, {own: notation(value) for own, value in point.items()})
            for variable, (name, point) in self._calls.items()
            if variable in used
        }
        sources = {name for variable, (name, _) in self._inputs.items() if variable in used}
        # A set keeps all its names, so that its size can be checked.
        inputs = {
            variable: (name, place)
            for variable, (name, place) in self._inputs.items()
            if variable in used or (isinstance(place, str) and name in sources)
        }
        if not (inputs or calls):
            return None
        cases = [self._part.store(self._part.settled(each)) for each in result.outcomes] if is_picked else []
        return Follow(inputs=inputs, formula=notation(formula), calls=calls, cases=tuple(cases))

    def _run(self, function: Callable[..., Any]) -> Any:
        names = _parameters(function, {**self._earlier, self._part.name: self._part})
        return function(**{name: self._argument(name) for name in names})

    def _argument(self, name: str) -> Any:
        part = self._part
        if name != part.name:
            return self._earlier[name].argument(partial(self._unknown, name))
        # In a mistake: the answer that the student should have reached, if it is made of numbers.
        is_carried = part.follows and part.kind in (
            "number",
            "integer",
            "vector",
            "matrix",
            "shape",
            "expression",
        )
        own = self._run(part.follows) if is_carried and part.follows else part.answer
        return part.as_argument(part.answer if isinstance(own, Picked) else own)

    def _unknown(self, name: str, place: Any) -> Symbol:
        if (key := f"{name} {place!r}") not in self._symbols:
            self._symbols[key] = _symbol(variable := next(self._fresh))
            is_point = self._earlier[name].kind == "expression"
            if is_point and _symbols(list(place.values())):
                self._calls[variable] = name, place
            else:
                self._inputs[variable] = (
                    name,
                    {x: notation(at) for x, at in place.items()} if is_point else place,
                )
        return self._symbols[key]
