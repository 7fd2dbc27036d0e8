"""Cutting a formula into numerals, names and signs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from grader.errors import Unreadable
from grader.notation.brackets import CLOSER
from grader.notation.functions import FUNCTIONS, OTHER_NAMES
from grader.notation.limits import quoted
from grader.notation.names import spellings
from grader.notation.numerals import NUMERAL, NUMERAL_WITH_COMMAS

LogBase = Literal[2, 10, "e", "2", "10"]


@dataclass(frozen=True)
class Dialect:
    """What a part says about how its formulas are read."""

    variables: tuple[str, ...] = ()
    log_base: LogBase | None = None
    whole: bool = False
    """A whole number is asked for."""
    strict: bool = False
    """The key's notation: a comma only ever separates, and no operator or bracket is left out."""
    careful: bool = False
    """Whether a unit and a left-hand side are checked against the two below, or just passed over."""
    unit: str = ""
    asks: tuple[str, ...] = ()
    coefficients: bool = False
    """Whether a fraction of two numerals multiplies a function that follows a space, as in 3/2 ln(x)."""


class UnknownName(Unreadable):
    """The text has a name or a sign that is no part of a formula here."""


class Token(NamedTuple):
    kind: str
    """One of "numeral", "variable", "function", "constant" and "end", or else the sign itself."""
    text: str
    spaced: bool
    """Whether a space comes before it."""


Meaning = tuple[str, str]

PYTHON_LOG = "math.log"
"""Natural whatever the part declares, unless a base is its second argument."""

_SIGN = re.compile(r"\*\*|//|[-+*/^×!%|,_()\[\]{}]")
_SAME_SIGN = {"**": "^", "×": "*"}
_WORD = re.compile(r"\\?[^\W\d]\w*|.", re.DOTALL)
_LIBRARY = re.compile(r"(?:np|numpy|math|torch|sympy|sp)\.(?=[a-zE])")
_TIMES = re.compile(r"[xX](?=\s*(?:[\d.(\[{√π]|[-+][\d.(]|log|ln|sqrt|exp|pi|e\^))")
_LOG_WITH_BASE = re.compile(r"log(?=(?:\d+|e)[(\[{]|(?:2|10) +[\w.(\[{])", re.IGNORECASE)
_UNUSUAL_BASE = re.compile(r"\d+,(?!(?:2|10)\s*\))\d+")
_ENDS_OPERAND = frozenset({"numeral", "constant", "%", "!", *CLOSER.values()})


@lru_cache(maxsize=512)
def _vocabulary(variables: tuple[str, ...], strict: bool) -> tuple[re.Pattern[str], Mapping[str, Meaning]]:
    words: dict[str, Meaning] = {"e": ("constant", "e"), "E": ("constant", "e")}
    for written, name in ({name: name for name in FUNCTIONS} | OTHER_NAMES | {"lg": "lg"}).items():
        cases = (written, written.title(), written.upper()) if written.isascii() else (written,)
        words |= dict.fromkeys(cases, ("constant" if name == "pi" else "function", name))
    words["ReLU"] = words["relu"]
    loosely_spelt = () if strict else variables
    for name in loosely_spelt:
        # Phones capitalise. Another letter case is accepted where it can mean nothing else.
        if sum(other.lower() == name.lower() for other in variables) == 1:
            for written in filter(str.isascii, spellings(name)):
                for case in (written.lower(), written.capitalize(), written.upper()):
                    words.setdefault(case, ("variable", name))
    for name in loosely_spelt:
        words |= dict.fromkeys(spellings(name), ("variable", name))
    words |= {name: ("variable", name) for name in variables}
    return re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True)))), words


def tokenise(text: str, dialect: Dialect) -> list[Token]:
    names, meanings = _vocabulary(dialect.variables, dialect.strict)
    tokens: list[Token] = []
    enclosing = [""]  # for each open bracket, the function that it belongs to
    position = 0
    spaced = False
    while position < len(text):
        if text[position].isspace():
            position += 1
            spaced = True
            continue
        previous = tokens[-1] if tokens else Token("", "", False)
        if match := NUMERAL.match(text, position):
            if not dialect.strict and not _commas_separate(enclosing[-1], text, position, dialect):
                match = NUMERAL_WITH_COMMAS.match(text, position) or match
            tokens.append(Token("numeral", match[0], spaced))
        elif match := _SIGN.match(text, position):
            sign = _SAME_SIGN.get(match[0], match[0])
            if sign in CLOSER:
                enclosing.append(previous.text if previous.kind == "function" else "")
            elif sign in CLOSER.values() and len(enclosing) > 1:
                enclosing.pop()
            tokens.append(Token(sign, match[0], spaced))
        elif match := _LOG_WITH_BASE.match(text, position):
            tokens += [Token("function", "log", spaced), Token("_", "_", False)]
        elif (library := _LIBRARY.match(text, position)) and (match := names.match(text, library.end())):
            if _LOG_WITH_BASE.match(text, library.end()):
                position = library.end()
                continue
            kind, name = meanings[match[0]]
            tokens.append(Token(kind, PYTHON_LOG if name == "log" else name, spaced))
        elif match := names.match(text, position):
            tokens.append(Token(*meanings[match[0]], spaced))
        elif (
            not dialect.variables
            and previous.kind in _ENDS_OPERAND
            and (match := _TIMES.match(text, position))
        ):
            tokens.append(Token("*", match[0], spaced))
        else:
            raise _unknown(text, position, dialect)
        position = match.end()
        spaced = False
    return [*tokens, Token("end", "", spaced)]


def _commas_separate(function: str, text: str, position: int, dialect: Dialect) -> bool:
    """Whether a comma among these digits parts two arguments, as in max(0,5) and log(3,2)."""
    if function == "log":
        if text.startswith(("0,", "1,"), position):  # nobody means the log of 0 or 1 to some base
            return False
        if dialect.log_base and (digits := _UNUSUAL_BASE.match(text, position)):
            raise Unreadable(f"In log({digits[0]}) the comma could be a decimal point or give the base.")
        return True
    return function == PYTHON_LOG or (function in FUNCTIONS and FUNCTIONS[function].arguments.start > 1)


def _unknown(text: str, position: int, dialect: Dialect) -> UnknownName:
    while position and text[position].isalpha() and text[position - 1].isalpha():
        position -= 1
    word = _WORD.findall(text, position)[0]
    if word.lower() in ("or", "and", "between", "to", "either", "±"):
        return UnknownName(f"{quoted(word)} makes this more than one answer. Give just one.")
    if not word[-1].isalnum():
        return UnknownName(f"The sign {quoted(word)} cannot be read here.")
    if dialect.variables:
        known = ", ".join(dialect.variables)
        return UnknownName(f"{quoted(word)} is not a known function or a variable of this part ({known}).")
    return UnknownName(f"{quoted(word)} is not a number or a known function. Give the value alone.")
