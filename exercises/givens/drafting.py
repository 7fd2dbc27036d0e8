"""One run of an exercise's `draw`, in which pins hold and preferences give way to them."""

import inspect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any

from exercises.blame import Slip, place_of
from exercises.draw import Draw, Redraw
from exercises.exercise import NO_STORY, PLAIN, Exercise
from exercises.givens.sizes import inferred_sizes
from grader.errors import suggest
from solutions.errors import Refused

PATIENCE = 100
"""How many draws a preference may turn down, where options are set, before it is taken to be in vain."""
LAST_CHANCE = 350
"""After this many draws all are, since what is required may leave few draws for them to turn down."""


@dataclass
class Drafting:
    """What lasts over all the draws for one variant."""

    exercise: Exercise
    options: Mapping[str, Any]
    twins: Sequence[Any] = ()
    """The givens of the same exercise elsewhere on the sheet."""
    turned_down: Counter[str] = field(default_factory=Counter)
    draws: int = 0
    work: dict[str, int] = field(default_factory=dict)
    """Of the latest draw."""

    @property
    def written(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if value is not None}

    def givens(self, rng: Draw) -> dict[str, Any]:
        """A fresh draw, as the key stores it."""
        exercise, cls = self.exercise, self.exercise.cls
        declared = {each.called for each in exercise.declared.values()}
        parameters = {name: value for name, value in self.options.items() if name not in declared}
        _drafting.set(self)
        self.work, self.draws = {}, self.draws + 1
        if inspect.ismethod(cls.draw):
            givens = cls.draw(rng, **parameters)
            if not isinstance(givens, cls | dict):
                raise Slip("draw must end with `return cls(...)`", place_of(cls.draw))
            return exercise.store(givens)
        draft = self._draft()
        draft.draw(rng, **parameters)
        for each in fields(cls):
            if not hasattr(draft, each.name) and each.default_factory is MISSING:
                raise Slip(f"draw never sets `self.{each.name}`", place_of(cls.draw))
        drawn = {each.name: getattr(draft, each.name) for each in fields(cls) if hasattr(draft, each.name)}
        # An instructor's own numbers may make no sense in a story.
        return ({"story": PLAIN} if pinned() else {}) | exercise.store(cls(**drawn))

    def _draft(self) -> Any:
        declared, written = self.exercise.declared, self.written
        fixed = {name: written[each.called] for name, each in declared.items() if each.called in written}
        usual = {name: each.default for name, each in declared.items() if each.default is not MISSING}
        fixed |= inferred_sizes(declared, usual | fixed)
        draft: Any = object.__new__(_draft_class(self.exercise.cls, tuple(declared)))
        vars(draft).update(usual | fixed, __fixed__=fixed.keys())
        return draft


_drafting: ContextVar[Drafting] = ContextVar("drafting")


@cache
def _draft_class(cls: Any, declared: Collection[str]) -> type:
    """Like the exercise's own, except that its givens can be set. Setting a pinned one does nothing."""
    known = [*declared, *(each.name for each in fields(cls))]

    def assign(draft: Any, name: str, value: Any) -> None:
        if name not in known:
            raise AttributeError(f"there is no given {name!r}. {suggest(name, known)}")
        if name not in draft.__fixed__:
            vars(draft)[name] = value

    return type(cls.__name__, (cls,), {"__setattr__": assign})


def pinned(*names: str) -> bool:
    """Whether the instructor set any of these options; with none named, whether they pinned anything."""
    drafting = _drafting.get()
    known = drafting.exercise.options_model.model_fields
    for name in names:
        if name not in known:
            raise ValueError(f"there is no option {name!r}. {suggest(name, known)}")
    pins = names or [each.called for each in drafting.exercise.declared.values() if each.is_pin]
    return any(name in drafting.written for name in pins)


def already_set() -> list[Any]:
    """The givens of this exercise's other questions on this sheet, which a draw need not repeat."""
    return list(_drafting.get().twins)


def prefer(condition: object, otherwise: str) -> None:
    """Draw again unless `condition` holds, or the instructor's options seem to rule it out."""
    drafting = _drafting.get()
    is_spent = drafting.turned_down[otherwise] >= PATIENCE or drafting.draws > LAST_CHANCE
    is_in_vain = (drafting.written or drafting.twins) and is_spent
    if not (condition or is_in_vain):
        drafting.turned_down[otherwise] += 1
        raise Redraw(otherwise)


def bound_work(amount: int, within: tuple[int, int], unit: str) -> None:
    """Prefer a variant that takes so many steps, such as "multiplications". `verify` shows their spread."""
    _drafting.get().work[unit] = int(amount)
    prefer(within[0] <= amount <= within[1], f"it does not take {within[0]} to {within[1]} {unit}")


def draw_story(rng: Draw, names: Iterable[str]) -> str:
    """For a story that brings names into the answers: the instructor's choice, or else any."""
    names = list(names)
    drawn, chosen = rng.choice(names), _drafting.get().exercise.story
    if chosen not in (None, NO_STORY, PLAIN, *names):
        raise Refused(f"it has no story {chosen!r}. Its stories are {', '.join(names)} and {NO_STORY}")
    return chosen if chosen in names else drawn
