"""Words and habits around one number, as the formula that they mean."""

import re

from grader.errors import Unreadable
from grader.notation.tokens import Dialect
from grader.notation.units import without_unit

_UNIT = (
    r"(?:bits?|nats?|shannons?)(?: ?(?:/|per) ?(?:symbol|sample|outcome|character)| of information)?"
    r"|(?:free |independent |trainable |learnable |total )?(?:param(?:eter)?s?|weights?)"
    r"|entries|leaves|classes|(?:unit|pixel|value|example|instance|sample|epoch|step|update|iteration|mistake"
    r"|neuron|node|edge|input|output|row|point|feature|channel|filter|layer|dimension|minute|hour)s?|px"
    r"|(?<=% )(?:chance|probability|accuracy)"
)
_PRECISION = (
    r"(?:(?:rounded |correct )?to )?\d{1,2} ?"
    r"(?:s\.? ?f|d\.? ?p|sig\.? ?figs?|significant (?:figures|digits)|decimals?(?: places?)?)\.?"
    r"|approx(?:\.|imately)?|rounded(?: up| down| off)?|exactly|(?:in )?total"
)
_REMARKS = [
    re.compile(rf"(?:[(\[](?:in )?(?:{words})[)\]]|{before}(?:{words}))$", re.IGNORECASE)
    for before, words in ((r"(?<=\s)", _PRECISION), ("(?<![a-z])", _UNIT))
]
_LONGEST_REMARK = 50
_OTHER_BASE = {
    "2": ("bits", re.compile(r"(?i)(?<![a-z])nat")),
    "e": ("nats", re.compile(r"(?i)(?<![a-z])bit")),
}
_PER_CENT = re.compile(r"per ?cent\b", re.IGNORECASE)
_DIGITS = re.compile(r"-?[\d.]*\d")
_DOTS = re.compile(r"(?<=\d)\.{2,4}$")
_OPERATORS = {"times": "*", "divided by": "/", "over": "/", "plus": "+", "minus": "-", "negative": "-"}
# Between two numbers only: words do not show what is below the line in "1 over 2 plus 3".
_OPERATOR = re.compile(
    rf"^(-?[\d.]+ (?!negative)|(?=minus|negative))({'|'.join(_OPERATORS)})(?= [\d.]+(?:\^-?\d+|%)?$)"
)
_BASE_IN_WORDS = re.compile(r"log base (\d+|e) of ")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
SPELT = {word: str(value) for value, word in enumerate(_COUNTING.split())}
_SCALES = {"thousand": 3, "million": 6, "billion": 9}
_SCALED = re.compile(rf"(-?[\d.,]+) ({'|'.join(_SCALES)})", re.IGNORECASE | re.ASCII)
_CHOOSE = re.compile(r"(?<![\w.^])(?:(\d+)(?:C| choose )(\d+)(?![\w.])|C\(([-+*\d ]+),([-+*\d ]+)\))")
_MIXED_NUMBER = re.compile(r"(-?)(\d+) +(\d+)/(\d+)( ?%)?")
_SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?: \d{3})+")
# Pasting flattens 10⁻³ to 10-3, and some countries write 0.333... as 0.(3).
_TWO_WAYS = re.compile(r"-?\d[.,]\d+ ?[*×xX] ?10-\d+|-?\d+\.\(\d+\)|-?\d+/\d+ ?%")
ITEM = r"(?:rows?|points?|inputs?|epochs?|examples?|steps?|pairs?)(?: (?:numbers?|no\.))? ?#?"
"""What stands before the number of a numbered thing, as in "row 3"."""
ORDINAL = r"(?<=\d)(?:st|nd|rd|th)\b"
_POSITION = re.compile(
    rf"(?:(?:at|after) )?(?:the )?(?:{ITEM}(\d+)|(\d+){ORDINAL}(?: {ITEM})?)", re.IGNORECASE
)
_COUNT_OF = re.compile(r"(\d+) (?:out )?of (?:the )?(\d+)")


def without_remarks(text: str, dialect: Dialect) -> str:
    """A value without the one unit and the one note on its precision that may follow it.

    >>> without_remarks("0.811 bits (3 s.f.)", Dialect())
    '0.811'
    """
    if dialect.careful:
        text = without_unit(text, dialect.unit)
    whole, unused = text, list(_REMARKS)
    while text[-1].isalpha() or text[-1] in ")].":
        start = max(len(text) - _LONGEST_REMARK, 1)
        remark = next(filter(None, (pattern.search(text, start) for pattern in unused)), None)
        if not remark:
            break
        unused.remove(remark.re)
        text = text[: remark.start()].rstrip(" ,") or text
    if other := _OTHER_BASE.get(str(dialect.log_base)):
        unit, other_unit = other
        if other_unit.search(whole, len(text)):
            raise Unreadable(f"This part is in {unit}. Give your answer in {unit}.")
    return text


def as_formula(text: str, dialect: Dialect) -> str:
    """One step of a normalised answer, in the grammar's terms.

    >>> [as_formula(text, Dialect()) for text in ("33 1/3 percent", "1.2 million weights", "5C2", "Two")]
    ['(33 + 1/3) %', '1.2e6', 'binomial(5, 2)', '2']
    """
    if _DIGITS.fullmatch(text):  # most answers
        return text
    if dialect.whole and (position := _POSITION.fullmatch(text)):
        return position[1] or position[2]
    text = _DOTS.sub("", without_remarks(text, dialect))
    if " " in text or text[-1].isalpha():
        text = _BASE_IN_WORDS.sub(r"log_\1 ", _PER_CENT.sub("%", text))
        text = _OPERATOR.sub(lambda found: found[1] + _OPERATORS[found[2]], text)
    if _TWO_WAYS.fullmatch(text):
        raise Unreadable("This can be read in two ways. Write it as a decimal, such as 0.0046 or 4.6e-3.")
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and 0 < int(mixed[3]) < int(mixed[4]):
        return mixed.expand(r"\1(\2 + \3/\4)\5")
    if scaled := _SCALED.fullmatch(text):
        return f"{scaled[1]}e{_SCALES[scaled[2].lower()]}"
    if dialect.whole and _SPACED_THOUSANDS.fullmatch(text):
        return text.replace(" ", "")
    if dialect.whole and (count := _COUNT_OF.fullmatch(text)) and int(count[1]) <= int(count[2]):
        return count[1]
    return SPELT.get(text.lower()) or _CHOOSE.sub(r"binomial(\1\3, \2\4)", text)
