"""Units of measure after a number. None is ever converted."""

import re
from functools import lru_cache

from grader.errors import Unreadable
from grader.notation.limits import quoted

_SPELLINGS = (
    r"ms|milliseconds?",
    r"s|secs?|seconds?",
    r"mins?|minutes?",
    r"h|hrs?|hours?",
    r"days?",
    r"weeks?",
    r"months?",
    r"yrs?|years?",
    r"mm|millimet(?:re|er)s?",
    r"cm|centimet(?:re|er)s?",
    r"m|met(?:re|er)s?",
    r"km|kilomet(?:re|er)s?",
    r"inch(?:es)?",
    r"ft|f(?:oo|ee)t",
    r"miles?",
    r"mg|milligrams?",
    r"g|grams?",
    r"kg|kilo(?:gram)?s?",
    r"tonnes?",
    r"ml|millilit(?:re|er)s?",
    r"lit(?:re|er)s?",
    r"kwh|kilowatt[- ]hours?",
    r"(?:° ?|deg(?:rees?)? )c(?:elsius)?|celsius|°|deg(?:rees?)?",
    r"(?:° ?|deg(?:rees?)? )f(?:ahrenheit)?|fahrenheit",
    r"rad(?:ians?)?",
    r"bytes?",
    r"kb|kilobytes?",
    r"mb|megabytes?",
    r"gb|gigabytes?",
    r"\$|usd|dollars?",
    r"€|eur|euros?",
    r"£|gbp|pounds?",
    r"cents?|pence",
)
MEASURE = "|".join(_SPELLINGS)
_PER_CENT = r"%|per ?cent"
_CURRENCY = re.compile(r"[£€] ?(?=[\d.])")


def _after_number(unit: str) -> re.Pattern[str]:
    return re.compile(rf"(?<=[\d.)\]}}]) ?(?:[(\[](?:in )?({unit})[)\]]|({unit}))(?=$|,? \(|,? to )", re.I)


_ANY = _after_number(MEASURE)


@lru_cache(maxsize=256)
def _spellings_of(unit: str) -> re.Pattern[str]:
    if base := re.fullmatch(r"(.+)(?:\^2|²)", unit):
        return _after_number(rf"(?:{_spelt(base[1])})(?:\^2|\^\(2\)| squared)")
    return _after_number(_spelt(unit))


def _spelt(unit: str) -> str:
    known = (spelt for spelt in (*_SPELLINGS, _PER_CENT) if re.fullmatch(spelt, unit, re.IGNORECASE))
    scale = re.match(r"thousand|million|billion", unit)  # "250 thousand", where thousands are asked for
    own = re.escape(unit.removesuffix("s")) + "s?" + (f"|{scale[0]}s?" if scale else "")
    return next(known, own)


def without_unit(text: str, unit: str) -> str:
    """A normalised value without the part's unit. Any other measure may change what the number means.

    >>> without_unit("19.3 centimetres (3 s.f.)", "cm")
    '19.3 (3 s.f.)'
    """
    if unit:
        if sign := _CURRENCY.match(text):
            text = f"{text[sign.end() :]} {sign[0].strip()}"
        text = _spellings_of(unit).sub("", text, count=1)
    if other := _ANY.search(text):
        if unit:
            raise Unreadable(f"This part is in {unit}. Give your answer in {unit}.")
        raise Unreadable(f"This part names no unit. Give the number without {quoted(other[1] or other[2])}.")
    return text
