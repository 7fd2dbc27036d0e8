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
from grader.notation.wording import as_formula

_LEADS_TO = re.compile(r"=>|->|→|(?<=[\d)%]),? (?:which is|equals|so) ")
_TIMES_HUNDRED = re.compile(r"[*×x] ?100(?= ?[=≈] ?[\d.,]+ ?%)")
_ASIDE = re.compile(r"\( *([=≈~][^()]+)\)\.?$")
_PLAIN = r"-?(?:\d+/\d+|[\d.]+(?: ?%)?)"
_LAST_VALUE = rf"(?:^|(?<=[=≈:])) *({_PLAIN})"
_RESTATED = re.compile(rf"{_LAST_VALUE}(?: \(({_PLAIN})\)|,? (?:or|i\.e\.,?) ({_PLAIN}))\.?$")
_BEFORE_BRACKET = re.compile(rf"{_LAST_VALUE} \((.+)\)\.?$")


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
    text = _LEADS_TO.sub("=", unwrap(text))
    if "%" in text:
        text = _TIMES_HUNDRED.sub(r"\g<0>%", text)
    if " " in text or "(" in text:
        text = _RESTATED.sub(_as_steps, _ASIDE.sub(r"\1", text))
        if (pair := _BEFORE_BRACKET.search(text)) and _may_repeat(*pair.groups()):
            raise Unreadable("The bracket could be a factor or the same number again. Use * or =.")
    return [read_quantity(step, dialect) for step in sides(text, dialect)]


def _as_steps(match: re.Match[str]) -> str:
    """A number in another form is a step of working. In the same form it is a factor, or a second answer."""
    first, other = match[1], match[2] or match[3]
    same_form = all((sign in first) == (sign in other) for sign in "/%")
    may_be_factor = match[2] and "%" not in match[0] and "." not in other
    return match[0] if same_form or may_be_factor else f"{other} = {first}"


def _may_repeat(value: str, bracketed: str) -> bool:
    """Whether it is like "0.55 (0.4 + 0.15)". Nobody explains a number by itself, as in 0.5 (0.5)."""
    one, other = number_in(value), number_in(bracketed)
    return bool(one and other and value != bracketed and abs(one - other) <= abs(one) / 100)


def read_quantity(text: str, dialect: Dialect) -> Quantity:
    """One step of a normalised answer, with any unit."""
    formula = parse(as_formula(text, dialect), dialect)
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
