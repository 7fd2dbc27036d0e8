"""How a part is answered in a quiz: boxes for numbers, or a list of all its possible answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from grader.kinds import kind_of
from grader.kinds.base import Stored
from grader.kinds.integer import IntegerKind
from grader.kinds.matrix import MatrixKind
from grader.kinds.number import NumberKind
from grader.kinds.vector import VectorKind
from grader.notation.reals import decimal_text, rounded
from grader.notation.stored import stored_number
from grader.notation.tolerance import CANCELLATION, Tolerance
from grader.records.key import Part, flat
from templates.quizzes.content import Essay, Field, Grid, Interval, Menu, MenuOption, NumberBox
from templates.quizzes.markup import literal

_FIGURES_HELD = 12
"""Both systems keep numbers as doubles."""
_SCALES = (1, 10**2, 10**3, 10**6, 10**9)


class Unmarkable(Exception):
    """Neither boxes nor a list would mark this part as Workings does. The message says why."""


def field_of(part: Part) -> Field:
    kind = part.kind
    if kind.by_hand:
        return Essay()
    if kind.numeric:
        return _grid(part)
    if kind.picked:
        return _menu(part)
    raise Unmarkable(f"its answer ({kind.name.replace('_', ' ')}) can be right in many forms")


def _menu(part: Part) -> Menu:
    several = part.kind.entry().several
    if any(other != part.answer for other in part.also) and not part.form.get("lettered"):
        raise Unmarkable("it has several right answers")
    names = part.form.get("options")
    answers = {name: name for name in names} if names else {"yes": True, "no": False}
    if several and not part.answer:
        raise Unmarkable("none of its options applies, and no tick would count as no answer")
    if len(answers) < 2:
        raise Unmarkable("it has only one option")
    return Menu(
        tuple(
            MenuOption(
                literal(name),
                answer in flat([part.answer, *part.also]),
                next(
                    (
                        literal(mistake.message)
                        for mistake in part.mistakes
                        if flat(mistake.answer) == [answer]
                    ),
                    "",
                ),
            )
            for name, answer in answers.items()
        ),
        several,
    )


def _table(answer: Stored, kind: str) -> list[list[Fraction]]:
    rows = answer if kind == "matrix" else [answer] if kind == "vector" else [[answer]]
    return [[stored_number(entry) for entry in row] for row in rows]


def _sizes(table: Sequence[Sequence[Fraction]]) -> list[int]:
    return [len(row) for row in table]


def _grid(part: Part) -> Grid:
    form, kind = part.form, part.form["kind"]
    rows, columns = form.get("rows", ()), form.get("columns") or form.get("entries", ())
    if kind in ("vector", "matrix"):
        if not columns or (kind == "matrix" and not rows):
            raise Unmarkable("boxes would give away its size")
        if part.also:
            raise Unmarkable("it has several right answers")
        if form.get("path"):
            raise Unmarkable("it is marked as a whole, and boxes would each earn a share")
    marker = kind_of(form)
    assert isinstance(marker, NumberKind | IntegerKind | VectorKind | MatrixKind)
    closeness = marker.closeness
    rights = [_table(answer, kind) for answer in (part.answer, *part.also)]
    mistakes = [(_table(mistake.answer, kind), literal(mistake.message)) for mistake in part.mistakes]

    def box(i: int, j: int) -> NumberBox:
        values = [table[i][j] for table in rights]
        if not all(closeness.accepts(Fraction(rounded(x, _FIGURES_HELD)), x) for x in values) or (
            closeness.exact and any(rounded(x, _FIGURES_HELD) != x for x in values)
        ):
            raise Unmarkable("it must be given to more figures than a box holds")
        wrong = [
            Interval(table[i][j], closeness.allowance(table[i][j]), message)
            for table, message in mistakes
            if _sizes(table) == _sizes(rights[0])
            and not any(closeness.accepts(table[i][j], x) for x in values)
        ]
        return NumberBox(
            tuple(Interval(*each) for x in values for each in closeness.intervals(x)), tuple(wrong)
        )

    boxes = tuple(tuple(box(i, j) for j in range(len(row))) for i, row in enumerate(rights[0]))
    return Grid(boxes, _how(kind, closeness), tuple(map(literal, rows)), tuple(map(literal, columns)))


def _how(kind: str, closeness: Tolerance) -> str:
    if kind == "integer":
        return "Type a whole number in digits, with no separators."
    what = "Type a decimal" if kind == "number" else "Type a decimal in each box"
    what += ", not a fraction or a formula"
    if closeness.exact:
        return f"{what}. It must be exact."
    if closeness.absolute is not None:
        return f"{what}. It must be within {decimal_text(closeness.allowance(Fraction(1)))}."
    near = f"1% or {decimal_text(CANCELLATION)}" if closeness.cancels else "1%"
    whole = ", but a whole-number result must be right to three figures" if closeness.strict else ""
    return f"{what}, to at least three significant figures. Within {near} is right{whole}."


def _scaled(box: NumberBox, scale: int) -> NumberBox:
    def times(intervals: Sequence[Interval]) -> tuple[Interval, ...]:
        return tuple(replace(x, value=x.value * scale, allowance=x.allowance * scale) for x in intervals)

    return NumberBox(times(box.right), times(box.wrong))


def one_by_one(grid: Grid, objection: Callable[[Grid], str]) -> list[Grid]:
    """Each box alone, and in the first unit to which there is no objection."""
    how, singles = grid.how.replace(" in each box", ""), []
    for i, row in enumerate(grid.boxes):
        for j, box in enumerate(row):
            where = ", ".join([*grid.rows[i : i + 1], *grid.columns[j : j + 1]])
            for scale in _SCALES:
                note = f"<p><strong>Give only this entry: {where}.</strong></p>" * bool(where)
                note += f"<p><strong>Multiply your answer by {scale:,}.</strong></p>" * (scale > 1)
                if not (reason := objection(single := Grid(((_scaled(box, scale),),), how, note=note))):
                    break
            else:
                raise Unmarkable(reason)
            singles.append(single)
    return singles


def in_full(number: Fraction | Decimal, figures: int = _FIGURES_HELD) -> str:
    """A decimal with no exponent and no needless zeros.

    >>> in_full(Fraction(1, 3), 4), in_full(Fraction(1200)), in_full(Fraction(-1, 10**8))
    ('0.3333', '1200', '-0.00000001')
    """
    return format(rounded(Fraction(number), figures).normalize(), "f")
