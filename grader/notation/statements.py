"""What surrounds a value: the lead-in, the working and the full stop."""

import re
from collections.abc import Callable
from typing import TypeVar

from grader.errors import Unreadable
from grader.notation.brackets import outline, split_outside
from grader.notation.characters import undecorated
from grader.notation.left_side import check_left_side
from grader.notation.tokens import Dialect, UnknownName, tokenise

T = TypeVar("T")

_EQUALS = re.compile(r"(?<![<>!/])(?:[=≈~] ?[=≈~]|:=|=(?!>)|[≈~])")
_INTRODUCTION = re.compile(r":(?!=)|\b(?:is equal to|is|are|equals|be|gives|we get)\b:?", re.IGNORECASE)
_FILLER = re.compile(
    r"(?:(?:so|thus|hence|therefore|about|around|roughly|approximately|approx|exactly|it's|answer|ans"
    r"|circa|ca|I got|I get)"
    r"\b[.,]?(?=\s+(?!- )[^\s=≈])\s*|∴\s*)+",
    re.IGNORECASE,
)
DOUBT = re.compile(
    r"\b(?:or|either|maybe|perhaps|possibly|probably|might|could|guess|doubt|whether|unsure|unless|except"
    r"|idk|dunno|not sure|alternatively)\b",
    re.IGNORECASE,
)
_NO_LABEL = re.compile(
    r"\b(?:not|no(?!\. of)|never|neither|nor|cannot|between|than|wrong|incorrect|at least|at most|if|but)\b"
    r"|\b(?:think|believe|suppose|hope|also|otherwise|apart from|thousands|millions)\b"
    r"|__|\b(?:import|eval|exec)\b|^lambda [a-z]$"
    r"|n't\b|[<>≤≥≠±;?\n]|!$|^[\d.]+(?![\d.]*-norm)|\s[\d.]+,|^\{|^[(\[].*[)\]](?:,|\s+\w)",
    re.IGNORECASE,
)
# A decimal that is neither a setting ("at 0.5") nor part of a formula is another answer.
_STRAY_VALUE = re.compile(
    r"(?:^|\b(?!(?:at|for|with|of|threshold|rate)\b)[^\W\d]{2,} )-?\d*\.\d+%?(?:\.? [^\W\d]{2}|\.?$)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" \(([^()]*)")
_NO_FORMULA = re.compile(
    r"[,;<>≤≥≠±&\n]|(?<![\w.])[\d.]+%?\s+(?!x )[^\W\d]|\b(?:and|not)\b|^[-\d.]+\w+$"
    r"|^\{\0*\}$|^[^|]* \| [^|]*$"
)
_GLUED_CHOICE = re.compile(r"\d(?:or|and)")
_LIST_SO_FAR = re.compile(r"[-+]?[\d./]+[, ] ?[-+\w.]")
# With no argument, σ² is a variance and not the sigmoid.
_SYMBOL = re.compile(r"[^\W\d]+|E[(\[].*[)\]]|\|\|.*|(?:σ|sigma)\^[({]?2[)}]?")
_INNER_PRODUCT = re.compile(r"<[^\W\d]\w*, ?[^\W\d]\w*>")
_ENDING = re.compile(r"(?<=\d)\.{3}$|(?<![.\s])\s*[.;,]$")
CONSTANTS = ("e", "pi", "π")
_NUMBERS = Dialect()


def is_label(text: str, dialect: Dialect = _NUMBERS) -> bool:
    """Whether the text names a quantity, as H(Y) does, without giving or doubting a value."""
    if _INNER_PRODUCT.fullmatch(text) or (dialect.careful and text.replace(" ", "") in dialect.asks):
        return True
    outside = outline(text)
    if DOUBT.search(outside) or _NO_LABEL.search(outside) or _STRAY_VALUE.search(outside):
        return False
    if dialect.careful and _LIST_SO_FAR.match(outside):
        return False
    if any(DOUBT.search(aside.replace(" or ", " ")) for aside in _ASIDE.findall(text)):  # but P (A or B)
        return False
    return _is_symbolic(text, dialect)


def _is_symbolic(text: str, dialect: Dialect) -> bool:
    if not text or _SYMBOL.fullmatch(text):
        return text.lower() not in ("yes", "true", "false")
    try:
        tokenise(text, dialect)
    except UnknownName:
        return any(map(str.isalpha, text))
    return False


def _without_filler(text: str) -> str:
    filler = _FILLER.match(text)
    return undecorated(text[filler.end() :] if filler else text)


def _without_introduction(text: str, dialect: Dialect, of_array: bool) -> str:
    introduction = _INTRODUCTION.search(text) and _INTRODUCTION.search(outline(text))
    if not introduction:
        return text
    lead = text[: introduction.start()].strip()
    introduces = lead not in ("", "lambda") and not _EQUALS.search(outline(lead)) and is_label(lead, dialect)
    if introduces and dialect.careful and introduction[0] != ":":
        check_left_side(lead, dialect.asks, powers=not of_array)
    return text[introduction.end() :].strip() if introduces else text


def without_full_stop(text: str) -> str:
    return _ENDING.sub("", text)


def sides(text: str, dialect: Dialect = _NUMBERS, *, of_array: bool = False) -> list[str]:
    """The steps of a normalised answer, without its lead-in. The last is the answer itself.

    >>> sides("So the posterior is P(Y=1|X=0) = P(1, 0)/P(0) = 3/38 ≈ 0.0789.")
    ['3/38', '0.0789']
    """
    text = without_full_stop(text)
    for _ in range(2):  # "Answer: the entropy is ..."
        text = _without_introduction(text, dialect, of_array)
    steps = [_without_filler(step) for step in split_outside(text, _EQUALS)]
    if len(steps) > 1 and is_label(steps[0], dialect):
        label = steps.pop(0)
        if dialect.careful:
            check_left_side(label, dialect.asks, powers=not of_array)
        for separator in ("\n", " / "):  # the lead-in again: what stands before it is a value
            steps[:-1] = [step.removesuffix(separator + label).rstrip() for step in steps[:-1]]
        while len(steps) > 1 and _is_formula_in_symbols(steps[0], dialect):
            del steps[0]
    if not all(steps):
        raise Unreadable("A value is missing after the lead-in or an equals sign.")
    return steps


def _is_formula_in_symbols(text: str, dialect: Dialect) -> bool:
    """Whether a step is like 1 - P(A), and not a value followed by another lead-in, like "0.3, q"."""
    outside = outline(text)
    if DOUBT.search(outside) or _NO_FORMULA.search(outside) or text in CONSTANTS:
        return False
    if dialect.careful and _GLUED_CHOICE.search(outside):
        return False
    start = text[: max(outside.rfind(" "), 0)].rstrip()
    is_complete = start[-1:] in tuple(")]}") or start.endswith(dialect.variables)
    starts_with_value = is_complete and not _is_symbolic(start, dialect)
    return not starts_with_value and _is_symbolic(text, dialect)


def strip_lead_in(text: str) -> str:
    """A normalised answer without its lead-in and full stop.

    >>> strip_lead_in("Pa(G) = {D, I}.")
    '{D, I}'
    """
    return " = ".join(sides(text))


def last_of_agreeing(values: list[T], agree: Callable[[T, T], bool]) -> T:
    """The end of a chain of working, if each step agrees with it."""
    if not all(agree(value, values[-1]) for value in values[:-1]):
        raise Unreadable("The sides of an equals sign differ. Check the arithmetic, and give one answer.")
    return values[-1]
