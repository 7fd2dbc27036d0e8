"""Reading one number, however it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.errors import Unreadable
from grader.notation.brackets import unwrap
from grader.notation.characters import normalise
from grader.notation.evaluation import NoBase, Point, equal, value_of
from grader.notation.formula import Formula, Negative, Numeral, Power, Product, Sum, show
from grader.notation.grammar import parse
from grader.notation.names import find_name
from grader.notation.reals import Real, decimal_text, settled
from grader.notation.statements import sides
from grader.notation.tokens import Dialect

_UNITS = (
    r"(?:bits?|nats?|shannons?)(?: ?(?:/|per) ?(?:symbol|sample|outcome))?|units?|pixels?|px"
    r"|(?:free |independent |trainable )?(?:param(?:eter)?s?|weights?)"
    r"|entries|values|examples|instances|samples|epochs?|steps?|updates?|neurons?|nodes?"
    r"|inputs|rows|points|minutes?|hours?"
)
_PRECISION = (
    r"(?:(?:rounded |correct )?to )?\d{1,2} ?"
    r"(?:s\.? ?f|d\.? ?p|sig\.? ?figs?|significant (?:figures|digits)|decimals?(?: places?)?)\.?"
    r"|approx(?:\.|imately)?|rounded|exactly"
)
_REMARK = re.compile(
    rf"(?:[(\[](?:in )?(?:{_UNITS}|{_PRECISION})[)\]]|(?<![a-z])(?:{_UNITS})|(?<=\s)(?:{_PRECISION}))$",
    re.IGNORECASE,
)
_PER_CENT = re.compile(r"per ?cent\b", re.IGNORECASE)
_MIXED_NUMBER = re.compile(r"(-?)(\d+) +(\d+)/(\d+)")
_SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?: \d{3})+")
ITEM = r"(?:rows?|points?|inputs?|epochs?|examples?|steps?)(?: (?:numbers?|no\.))? ?#?"
"""What stands before the number of a numbered thing, as in "row 3"."""
_POSITION = re.compile(
    rf"(?:(?:at|after) )?(?:the )?(?:{ITEM}(\d+)|(\d+)(?:st|nd|rd|th) {ITEM})", re.IGNORECASE
)
_COUNT_OF = re.compile(r"(\d+) (?:out )?of (?:the )?(\d+)")
_ARROW = re.compile(r"=>|->|→")
_ASIDE = re.compile(r"\( *([=≈~][^()]+)\)\.?$")
_RESTATED = re.compile(r"(?:^|(?<=[=≈:]))(?: *([\d.]+) \(([\d.]+ ?%)\)| *(-?\d+/\d+) \((-?\d*\.\d+)\))\.?$")


@dataclass(frozen=True)
class Quantity:
    value: Fraction
    shown: str = field(compare=False)
    step: Fraction | None = field(default=None, compare=False)
    """What one unit in the last digit is worth, where it is written as a decimal."""
    worked_out: bool = field(default=False, compare=False)
    """Whether it is a decimal, or a fraction in its lowest terms."""


def read_working(text: str, dialect: Dialect) -> list[Quantity]:
    """Each step of a normalised answer. "3/38 (≈ 0.0789)" and "0.72 (72%)" have two."""
    text = _ARROW.sub("=", unwrap(text))
    if text.endswith((")", ").")):
        text = _RESTATED.sub(r"\2\4 = \1\3", _ASIDE.sub(r"\1", text))
    return [read_quantity(step, dialect) for step in sides(text)]


def read_quantity(text: str, dialect: Dialect) -> Quantity:
    """One step of a normalised answer, with any unit."""
    formula = parse(_bare(text, dialect), dialect)
    try:
        value = settled(value_in_any_base(formula, {}))
    except OverflowError:
        raise Unreadable("This is too large or too small to work out.") from None
    except ZeroDivisionError:
        raise Unreadable("This divides by zero, so it has no value.") from None
    except ValueError:
        raise Unreadable("This has no real value. Check its logs, roots and factorials.") from None
    quantity = Quantity(value, show(formula), _step(formula))
    if not isinstance(formula.operand if isinstance(formula, Negative) else formula, Numeral):
        decimal = decimal_text(value)
        relation = "=" if Fraction(decimal) == value else "≈"
        quantity = replace(quantity, shown=f"{quantity.shown} {relation} {decimal}")
    return replace(quantity, worked_out=quantity.step is not None or _is_lowest_fraction(formula, value))


def number_in(text: str) -> Fraction | None:
    """The value of a name that is a number, such as a class "+1" or a member "1/2" of an argmax."""
    try:
        return read_quantity(normalise(text), Dialect()).value if re.search(r"\d|[¼-¾⅐-⅞]", text) else None
    except Unreadable:
        return None


def find_name_or_number(text: str, names: Sequence[str]) -> str | None:
    """As `find_name`, but names that are numbers are also matched by value."""
    if (name := find_name(text, names)) is not None or (value := number_in(text)) is None:
        return name
    found = [name for name in names if number_in(name) == value]
    return found[0] if len(found) == 1 else None


def value_in_any_base(formula: Formula, point: Point) -> Real:
    """The value of a student's formula. A bare log is fine only where its base makes no difference."""
    try:
        return value_of(formula, point)
    except NoBase:
        values = []
        for base in (2, 10):
            try:
                values.append(value_of(formula, point, base))
            except (ArithmeticError, ValueError):
                if base == 10 and not values:
                    raise
        if len(values) == 2 and equal(*values):
            return values[0]
        raise Unreadable("The base of log is not given. Write log2, ln or log10.") from None


def _bare(text: str, dialect: Dialect) -> str:
    if dialect.whole and (position := _POSITION.fullmatch(text)):
        return position[1] or position[2]
    for _ in range(2):  # "0.811 bits (3 s.f.)"
        if (text[-1].isalpha() or text[-1] in ")].") and (remark := _REMARK.search(text, 1)):
            text = text[: remark.start()].rstrip(" ,") or text
    text = _PER_CENT.sub("%", text.removesuffix("..."))
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and 0 < int(mixed[3]) < int(mixed[4]):
        return mixed.expand(r"\1(\2 + \3/\4)")
    if dialect.whole and _SPACED_THOUSANDS.fullmatch(text):
        return text.replace(" ", "")
    if dialect.whole and (count := _COUNT_OF.fullmatch(text)) and int(count[1]) <= int(count[2]):
        return count[1]
    return text


def _step(formula: Formula) -> Fraction | None:
    match formula:
        case Numeral():
            return formula.step
        case Negative(operand):
            return _step(operand)
        case Product(
            Numeral(step=step) | Negative(Numeral(step=step)),
            (("*", Power(Numeral(value=10), Numeral(step=1) | Negative(Numeral(step=1))) as scale),),
        ):
            return step * settled(value_of(scale, {}))
    return None


def _is_lowest_fraction(formula: Formula, value: Fraction) -> bool:
    match formula:
        case Negative(operand):
            return _is_lowest_fraction(operand, value)
        case Sum((Numeral(step=1), Product() as part)):  # a mixed number
            return _is_lowest_fraction(part, value) and value_of(part, {}) < 1
        case Product(Numeral(step=1) | Negative(Numeral(step=1)), (("/", Numeral(value=denominator)),)):
            return denominator == value.denominator > 1
    return False
