"""The words that tell what a piece of a sentence does: give a reason, conclude, doubt, or change a value."""

import re

from grader.notation.statements import DOUBT
from grader.notation.units import MEASURE


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w\\])(?:{alternatives})(?!\w)", re.IGNORECASE)


_CAUSE = r"because|since|as|bc|b/c|coz|cause|due to|owing to|thanks to|by|from|using|via|assuming"
_SETTING = (
    r"with|without|after|at|for|in|on|when|where|given|once|under|through|same as|which|that is|i\.e\.?"
)
_RESULT = r"so|therefore|hence|thus|giving|gives|leaving|leaves us|making|meaning|which means|to get"
CAUSE = any_of(f"{_CAUSE}|distances|scores|counts|d(?= ?=)")
LINK = any_of(f"{_CAUSE}|{_SETTING}|{_RESULT}")
CONCLUSION = re.compile(rf"{any_of(_RESULT).pattern}|[-=]+>|[→⇒∴]", re.IGNORECASE)

_HEDGE = any_of(
    r"think|believe|suppose|hope(?:fully)?|sure|certain|know"
    r"|not known|idea|clue|remember|forg[eo]t|may be|ish"
    r"|depending|depends(?! only| on (?-i:[A-Z])\b)|if|otherwise|else"
    r"|(?<!all )(?<!everything )but|however|(?:al)?though|sometimes"
    r"|actually|wait|sorry|oops|rather(?! than)|instead(?! of)|I mean|meant|correction|edit|should be"
    r"|(?:is|was|that['’]?s) (?:wrong|incorrect)|wrong(?=\W*$)(?<!\d wrong)|ignore|scratch"
    r"|guess(?:ed|ing)|at random|no way|kidding|not (?:really|quite)(?! [^\W\d]{2})"
    r"|not (?:the answer|right|it)"
)
ALTERS = re.compile(
    rf"(?:(?:in|as an?|as|all|each|with an?|with the|to the|in the) )?(?:{MEASURE}|%|per ?cent\w*|hundreds?"
    r"|thousands?|millions?|billions?|dozen|bits?|nats?|hal(?:f|ved)|doubled|cubed|power|factorial"
    r"|negat(?:ive|ed)|minus|opposite|invers\w+|inverted)(?: sign| direction| of \w+)?\W*$"
    r"|(?:plus|minus|times|over|divided|multiplied|less(?= \d)|more or|per(?= \d| hundred| thousand| mil)"
    r"|and (?!so)|then|also|as well as"
    r"|along|together|followed|at (?:least|most)|up to|(?:to|of)(?= \W?\d)|not?(?=\W*$))\b|[+*/^×±=<>≤≥]",
    re.IGNORECASE,
)
"""How a remark starts that changes the value before it."""
REORDERED = re.compile(
    r"\b(?:transpos|revers|backwards|swapp|other way|(?:by|per|each|as) col|order:)"
    r"|\bcol\w*[- ]?(?:wise|major|by)|\b(?:first|last)\W*$",
    re.IGNORECASE,
)


def doubts(remark: str) -> bool:
    """Inside a sentence, "or" between two words is ordinary: "because it is red or a king"."""
    plain = re.sub(r"(?<=[^\W\d]) or (?!not|so|more|less|maybe|the other)(?=[^\W\d])", " ", remark)
    plain = re.sub(r"\beither (?:side|way|end)\b", "", plain)
    is_sentence = len(remark.split()) > 3 and "?" not in remark
    return bool(DOUBT.search(plain if is_sentence else remark) or _HEDGE.search(remark) or "?" in remark)
