"""A student who slips in one part and then works on honestly.

Their later answers come from running the author's Python on their own numbers. The grader has only the
formulas that the key stores, which were made from symbols, so each checks the other.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from sympy import Rational, Symbol, sympify

from exercises import printing
from exercises.parts.basic import Mistake, SolvedPart
from exercises.parts.settling import is_function, value_of
from exercises.variant import steps_of
from grader.errors import Unreadable
from grader.marking.answer import mark_answer
from grader.records.key import flat

UNDEFINED = (ArithmeticError, TypeError, ValueError)


@dataclass
class Script:
    variant: object
    own: dict
    """Each part by name, holding the student's answer."""
    mistakes: dict
    """For each part, what its mistakes come to on the student's own answers, with their messages."""

    def record(self, name):
        return next(part for part in self.variant.parts if part.name == name)

    def typed(self, name, answer):
        true = next(part for part in self.variant.solution.parts if part.name == name)
        return self.record(name).kind.typed(true.store(answer))

    def mark(self, name, answer):
        before = list(self.own)[: list(self.own).index(name)]
        earlier = [(self.record(each), self.typed(each, self.own[each].answer)) for each in before]
        return mark_answer(self.record(name), self.typed(name, answer), earlier)

    def is_right(self, name, answer):
        """On its own, with no follow-through."""
        return mark_answer(self.record(name), self.typed(name, answer)).credit == 1

    def is_fair(self, name, answer):
        """Whether a tutor would pay for it: it can be typed, is possible, and took some working out."""
        part, kind = self.own[name], self.record(name).kind
        try:
            value = kind.read(self.typed(name, answer)).value
            kind.compare(value, part.store(answer))
        except Exception:
            return False
        if (numbers := kind.numbers(value)) is None:
            return kind.leaves_work(value) and not self._is_copied(name, answer)
        low, high = part.within
        is_within = all((low is None or x >= low) and (high is None or x <= high) for x in numbers)
        return is_within and not set(numbers) <= {0, 1, -1} and (part.kind != "shape" or min(numbers) > 0)

    def _is_copied(self, name, answer):
        """Whether a set is an earlier wrong one again, where the true ones differ."""
        record = self.record(name)
        return record.kind.name == "set" and any(
            self.own[source].kind == "set"
            and set(self.own[source].answer) == set(answer) != set(self.record(source).answer)
            and set(self.record(source).answer) != set(record.answer)
            for follow in record.follows
            for source in follow.sources & self.own.keys()
        )


def working_on(variant, name, slip):
    """The script of someone who answers `slip` to one part. It stops where the work becomes undefined."""
    true = {part.name: part for part in variant.solution.parts}
    script, part = Script(variant, {}, {}), None
    for step in steps_of(variant.givens.solve()):
        if isinstance(step, SolvedPart) and (part := true.get(step.name)):
            function = step.follows or step.answer
            answer = slip if step.name == name else part.answer
            if name in script.own and is_function(function):
                try:
                    answer = value_of(function, part, script.own)
                    part.store(answer)
                except UNDEFINED:
                    break
            script.own[part.name], script.mistakes[part.name] = replace(part, answer=answer), []
            if part.name != name and name in script.own and not script.is_fair(part.name, answer):
                break
        elif isinstance(step, Mistake) and part and is_function(step.answer):
            with suppress(*UNDEFINED):
                answer = value_of(step.answer, part, script.own)
                part.store(answer)
                if any(each.message == step.message for each in part.mistakes):
                    script.mistakes[part.name].append((answer, step.message))
    return script


def slips_in(variant, part):
    """A few wrong answers that someone could well give."""
    script = Script(variant, {part.name: part}, {})
    found = []
    for slip in _near(part):
        with suppress(Unreadable, *UNDEFINED):
            if len(found) < 3 and script.is_fair(part.name, slip) and not script.is_right(part.name, slip):
                found.append(slip)
    return found


def _near(part):
    answer = part.answer
    if part.kind in ("number", "integer", "vector", "matrix", "shape", "number_set") and answer != "error":
        for place, entry in enumerate(map(sympify, flat(answer))):
            moved = [entry + 2, entry - 1]
            if not entry.is_Integer:
                moved = [Rational(str(printing.rounded(entry * Rational(n, 10), 3))) for n in (7, 13)]
            yield from (_with(answer, place, new) for new in moved if new not in (0, 1, -1))
    elif part.kind == "expression":
        yield from (answer + Symbol(name) for name in part.domain)
        yield answer + 1
    elif part.kind == "set":
        inside, outside = list(answer), [name for name in part.universe if name not in answer]
        yield from ([*inside[1:], name] for name in outside if inside or part.total is None)
        yield from [inside[1:]] if part.total is None else []
    elif part.kind == "boolean":
        yield not answer
    elif part.kind == "choice":
        yield from part.options
    else:
        yield from (mistake.answer for mistake in part.mistakes)


def _with(nested, place, new):
    entries = iter([new if at == place else old for at, old in enumerate(flat(nested))])

    def like(value):
        return [like(each) for each in value] if isinstance(value, list | tuple) else next(entries)

    return like(nested)
