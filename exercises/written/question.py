"""A written question: read from its settings, then drawn and solved."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from keyword import iskeyword
from string import ascii_lowercase
from typing import Any, Self

from exercises.draw import Draw, Redraw, require
from exercises.parts.basic import Solution, SolvedPart, Text
from exercises.written.corrections import is_correction, matched
from exercises.written.draws import Source, numeric, read_sources
from exercises.written.filling import filled
from exercises.written.formulas import BadFormula, Condition, value_at
from exercises.written.model import Fault, WrittenPart, WrittenQuestion
from exercises.written.numbers import Calculation
from exercises.written.options import Choosing, is_true_or_false
from exercises.written.scope import Scope
from grader.notation.formula import Formula

ONLY_PART = "answer"
_SHARED = {"tolerance", "shuffle", "variables"}
"""What a question sets for those of its parts that do not."""
_TRIES = 40

Place = tuple[str | int, ...]


class Unfit(Redraw):
    """This draw fails at a place within the question's settings."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(problem)
        self.place = place


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    """Whatever goes wrong is put down to this place: a fault of the question's, or else of the draw's."""
    try:
        yield
    except Fault as fault:
        raise Fault((*place, *fault.place), str(fault)) from None
    except BadFormula as problem:
        raise Fault(place, str(problem)) from None
    except Unfit:
        raise
    except Redraw as redraw:
        raise Unfit(place, str(redraw)) from None
    except (ArithmeticError, ValueError) as error:
        cause = "a division by zero" if isinstance(error, ZeroDivisionError) else error
        raise Unfit(place, f"a formula has no value ({cause})") from None


@dataclass(frozen=True)
class Essay(Text):
    """The model answer is printed as its working."""

    def show(self, value: Any) -> str:
        return ""


@dataclass(frozen=True)
class FreeText:
    name: str
    written: WrittenPart
    sort = "free text"


@dataclass(frozen=True)
class Issued:
    """A written question's givens. Its wording is among them, so that no later edit can pass unnoticed."""

    wording: list[str]
    sorts: list[str]
    options: dict[str, list[str]]
    """For each part that has them, in the order of the sheet."""
    values: dict[str, str]


def _as_parts(written: WrittenQuestion) -> dict[Place, WrittenPart]:
    own = {
        name: getattr(written, name) for name in written.model_fields_set & WrittenPart.model_fields.keys()
    }
    own.pop("id", None)
    if not written.parts:
        return {(): WrittenPart.model_construct(**own, id=ONLY_PART)}
    if strays := sorted(own.keys() - _SHARED - {"text", "solution", "marks"}):
        raise Fault((strays[0],), f"this question has `parts:`, so `{strays[0]}:` belongs under one of them.")
    shared = {name: own[name] for name in own.keys() & _SHARED}
    return {
        ("parts", at): part.model_copy(update={n: v for n, v in shared.items() if getattr(part, n) is None})
        for at, part in enumerate(written.parts)
    }


def _read_part(
    name: str, part: WrittenPart, names: Sequence[str], stem: str
) -> Choosing | Calculation | FreeText:
    if part.options or is_true_or_false(part.answer):
        return Choosing.read(name, part, names)
    if part.answer is not None:
        return Calculation.read(name, part, names, f"{stem} {part.text}")
    if "answer" in part.model_fields_set:
        raise Fault(
            ("answer",), "the answer is empty. Fill it in, or remove the line for a person to mark it."
        )
    if part.feedback or part.also:
        raise Fault((), "`feedback:` and `also:` need an `answer:`.")
    return FreeText(name, part)


@dataclass(frozen=True)
class Question:
    written: WrittenQuestion
    sources: Mapping[str, Source]
    parts: Mapping[Place, Choosing | Calculation | FreeText]
    names: Sequence[str]
    """All that its formulas may use."""
    conditions: Sequence[Condition]
    plain: Callable[[str], str]
    """Markdown as one line of plain text, which is what the key holds."""

    @classmethod
    def read(cls, written: WrittenQuestion, plain: Callable[[str], str]) -> Self:
        """Raises `Fault`."""
        sources = read_sources(written.draw)
        names, parts = numeric(sources), dict[Place, Choosing | Calculation | FreeText]()
        for (place, part), letter in zip(_as_parts(written).items(), ascii_lowercase, strict=False):
            name = part.id or letter
            is_taken = name in [each.name for each in parts.values()] or part.id in (*sources, *names)
            if is_taken or iskeyword(name):
                raise Fault((*place, "id"), f"the name {name!r} is taken. Give this part another `id:`.")
            with _at(*place):
                parts[place] = read = _read_part(name, part, names, written.text)
            for label, _, entry in read.numbers() if isinstance(read, Calculation) else ():
                # A part's letter gives way to a drawn name, to the number e and to a variable.
                is_free = label not in (*sources, *names) and label.isidentifier()
                if is_free and (part.id or entry is not None or label not in ("e", *_variables(written))):
                    names.append(label)
        conditions = []
        for at, text in enumerate(written.where):
            with _at("where", at):
                conditions.append(Condition.read(text, names))
        return cls(written, sources, parts, names, conditions, plain)

    def unshuffled(self) -> Self:
        """Unless it says otherwise itself."""
        settings = self.written.model_copy(update={"shuffle": bool(self.written.shuffle)})
        return self.read(settings, self.plain)

    @property
    def wording(self) -> list[str]:
        """The stem, and then each part's text with its labels."""
        texts = [
            " ".join([part.text, *(part.entries or ()), *(part.rows or ()), *(part.columns or ())])
            for part in (each.written for each in self.parts.values())
        ]
        return [self.written.text, *texts] if self.written.parts else texts

    @property
    def as_written(self) -> Issued:
        """With nothing drawn or shuffled."""
        options = {part.name: list(part.options) for part in self._choosing()}
        sorts = [part.sort for part in self.parts.values()]
        return Issued(self.wording, sorts, options, dict.fromkeys(self.sources, ""))

    @property
    def shaping(self) -> dict[str, Any]:
        """The settings that shape a draw. While they stay the same, so do the givens."""
        unshuffled = [part.name for part in self._choosing() if part.written.shuffle is False]
        return self.written.model_dump(include={"draw", "where"}) | {"unshuffled": unshuffled}

    @property
    def marks(self) -> dict[str, Fraction]:
        return {part.name: part.written.marks or Fraction(1) for part in self.parts.values()}

    @property
    def is_fixed(self) -> bool:
        """Whether some answer is the same for everyone who is set it."""
        varying = set(numeric(self.sources))
        for part in self.parts.values():
            if isinstance(part, Calculation) and not part.uses & varying:
                return True
            if isinstance(part, Choosing) and (part.is_fixed or not varying):
                return True
            varying |= {*self.names} if varying else set()
        return not varying

    def texts(self) -> Iterator[tuple[Place, str]]:
        """All its Markdown that can hold a picture."""
        if self.written.parts:
            yield from ((("text",), self.written.text), (("solution",), self.written.solution))
        for place, part in self.parts.items():
            written = part.written
            yield from (((*place, "text"), written.text), ((*place, "solution"), written.solution))
            yield from (((*place, "options", at), text) for at, text in enumerate(written.options or ()))
            yield from (((*place, "feedback", key), text) for key, text in written.feedback.items())

    def _choosing(self) -> list[Choosing]:
        return [part for part in self.parts.values() if isinstance(part, Choosing)]

    def draw(self, rng: Draw) -> Issued:
        for attempt in range(1, _TRIES + 1):
            try:
                values = self._values(rng)
                break
            except Unfit:
                if attempt == _TRIES:
                    raise
        options = {part.name: part.order(rng) for part in self._choosing()}
        return replace(self.as_written, options=options, values={name: str(values[name]) for name in values})

    def _values(self, rng: Draw) -> dict[str, Fraction | str]:
        values: dict[str, Fraction | str] = {}
        point: dict[str, Fraction] = {}
        for name, source in self.sources.items():
            with _at("draw", name):
                values[name] = value = source.drawn(rng, point)
            point |= {name: value} if isinstance(value, Fraction) else {}
        for place, part in self.parts.items() if self.conditions else ():
            with _at(*place, "answer"):
                point |= {name: value_at(formula, point) for name, formula, _ in self._named(part, point)}
        for at, condition in enumerate(self.conditions):
            with _at("where", at):
                require(condition.holds(point), f"the condition {condition.text} is not met")
        return values

    def _named(self, part: object, known: Container[str]) -> list[tuple[str, Formula, int | None]]:
        numbers = part.numbers() if isinstance(part, Calculation) else ()
        return [number for number in numbers if number[0] in self.names and number[0] not in known]

    def difference(self, issued: Issued) -> str:
        """How it is no longer the question that was issued, in words that follow its name. Else empty."""
        if issued.sorts != [part.sort for part in self.parts.values()] or len(issued.wording) != len(
            self.wording
        ):
            return "has other parts, or takes another sort of answer"
        if not all(map(is_correction, issued.wording, self.wording)):
            return "was reworded by more than a typo"
        if issued.values.keys() != self.sources.keys():
            return "draws other values"
        for part in self._choosing():
            old = issued.options.get(part.name, [])
            if not len(old) == len(part.options) == len(matched(dict(enumerate(old)), part.options)):
                return "has other options"
        return ""

    def drawn(self, issued: Issued) -> dict[str, Fraction | str]:
        numbers = numeric(self.sources)
        return {name: Fraction(text) if name in numbers else text for name, text in issued.values.items()}

    def asked(self, issued: Issued) -> tuple[str, dict[str, str]]:
        """The stem and the prompts. They see what was drawn, and no answer."""
        values, prompts = self.drawn(issued), {}
        for place, part in self.parts.items():
            with _at(*place, "text"):
                prompts[part.name] = filled(part.written.text, values)
        with _at("text"):
            return filled(self.written.text, values) if self.written.parts else "", prompts

    def solve(self, issued: Issued) -> Solution:
        if difference := self.difference(issued):
            raise Unfit((), f"it {difference}")
        self.asked(issued)  # A draw that cannot be printed is no good.
        scope = Scope(self.drawn(issued))
        solved: list[SolvedPart] = []
        steps = {}
        for place, part in self.parts.items():
            remarks = ""
            with _at(*place, "options" if part.written.options else "answer"):
                if isinstance(part, Choosing):
                    places = matched(dict(enumerate(issued.options[part.name])), part.options)
                    order = [at for _, at in sorted(places.items())]
                    solved.append(part.solved(scope, order, self.plain))
                    remarks = part.remarks(scope, order)
                elif isinstance(part, Calculation):
                    solved.append(part.solved(scope, self.plain))
                for name, formula, entry in self._named(part, scope.point):
                    scope.add(name, formula, part.name, entry)
            with _at(*place, "solution"):
                working = filled(part.written.solution, {**scope.drawn, **scope.point})
            if isinstance(part, FreeText):
                marks: Any = part.written.marks or 1
                solved.append(Essay(part.name, self.plain(working), marks=marks))
            steps[part.name] = f"{working}\n\n{remarks}"
        with _at("solution"):
            lead = filled(self.written.solution, {**scope.drawn, **scope.point}) if self.written.parts else ""
        return Solution(solved, {"lead": lead, "steps": steps})


def _variables(written: WrittenQuestion) -> list[str]:
    return [name for each in (written, *(written.parts or ())) for name in each.variables or ()]
