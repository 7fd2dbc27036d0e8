"""What the kinds that list members share."""

import re
from collections.abc import Sequence

from grader.notation.cues import CAUSE

_ADDS = re.compile(r"\b(?:too|also|as well|plus|(?<!not )includ\w+|add\w*)\b", re.IGNORECASE)
_LEAVES_OUT = re.compile(
    r"\b(?:not|no|blocks?|blocked|observed|exclud\w+|but|except|without"
    r"|collider|descendants?|child\w*|out|cut off|gone"
    r"|far|farther|further|eliminat\w+|k)\b|n't",
    re.IGNORECASE,
)


def may_add(remark: str, others: Sequence[str]) -> bool:
    """Whether a remark mentions one of the names that an answer leaves out, without saying why it does."""
    if not set(re.findall(r"(?<![\w.])(?!(?<=the )\d+ [a-z])\w+'?(?!\w|\.\d)", remark)) & set(others):
        return False
    is_aside = remark.startswith("(") and len(remark.split()) > 3
    return bool(_ADDS.search(remark) or not (is_aside or CAUSE.match(remark) or _LEAVES_OUT.search(remark)))


def is_one_out(shared: int, strays: int, missing: int) -> bool:
    """Whether one member is missing, extra or exchanged, among enough right ones to rule out a guess."""
    return max(strays, missing) == 1 and shared >= (2 if strays else 1)


def what_is_out(strays: Sequence[str], missing: int) -> str:
    """It names one stray at most, and no missing member, so that a second try still takes thought."""
    if not strays:
        return (
            f"Nothing here is wrong, but {'one member is' if missing == 1 else 'some members are'} missing."
        )
    return f"Check whether {strays[0]} belongs.{' Something is missing.' if missing else ''}"
