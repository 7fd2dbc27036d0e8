"""Telling a name for the answer, as in "x = 5", from an equation that is not yet solved, as in "x^2 = 5"."""

import re
from collections.abc import Sequence

from grader.errors import Unreadable
from grader.notation.characters import normalise
from grader.notation.limits import quoted

_FUNCTION = re.compile(
    r"(?<![^\W\d])(?:(?P<log>ln|lg|log(?:_?(?:2|10|e))?)|exp|sqrt)(?![a-z]{2})|√|\be(?=\^)"
)
_UNKNOWN = re.compile(r"\|\|[^|]+\|\|\w*|sigma(?=\^)|[^\W\d_](?:_\w+|\d+)?'*(?:\([^()]*\))?(?![^\W\d])")
_GROUPING = re.compile(r"[\s(){}*]")
_OPERATIONS = re.compile(r"[-+/^\d.¬√¶]*#[-+/^\d.]*")
_NAME_WITH_INDEX = re.compile(r"[LlR]\^[({]?\d[)}]?|.*\^(?:[({]?[01][)}]?|[({]\(\d+\)[)}])")
"""The norm L², the score R², and a step's number, as in w^(1)."""
_LEAD = re.compile(r"^(?:(?:the|so|then|we|need|want|solve|have) )+", re.IGNORECASE)


def _operations(side: str) -> str:
    """What is done to a side's only unknown, in a form to compare. Empty where it is just a name.

    A formula in several unknowns, such as y - ŷ, defines a quantity and so names it.

    >>> [bool(_operations(side)) for side in ("log P(A)", "2x", "t + 2", "x_2", "log loss", "y - p")]
    [True, True, True, False, False, False]
    """
    if _NAME_WITH_INDEX.fullmatch(side):
        return ""
    marked = _FUNCTION.sub(lambda call: "¬" if call["log"] else "¶" if call[0][0] == "e" else "√", side)
    pattern = _GROUPING.sub("", _UNKNOWN.sub("#", marked))
    return pattern if pattern != "#" and _OPERATIONS.fullmatch(pattern) else ""


def check_left_side(side: str, asks: Sequence[str], *, powers: bool = True) -> None:
    """Refuse a side that does something to an unknown, unless the part asks for just that.

    `powers` is False where a raised number is as likely an index, as it is on a vector.
    """
    done = _operations(_LEAD.sub("", side))
    if not done or (not powers and done.startswith("#^")):
        return
    if all(done != _operations(normalise(name)) for name in asks):
        wanted = asks[0] if asks else "what the part asks for"
        raise Unreadable(f"This gives the value of {quoted(side)}. Give the value of {wanted}, alone.")
