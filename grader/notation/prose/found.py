"""A value in a sentence, and what the words round it make of it."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.notation.cues import ALTERS, CAUSE, any_of
from grader.notation.prose.spans import LONG_WORD
from grader.notation.prose.steps import REASON
from grader.notation.units import MEASURE
from grader.notation.wording import SPELT

R = TypeVar("R")

_LATER_CLAUSE = re.compile(r"[,;:!—(]|\.\s|(?:^|\s)-\s|\bso\b")
NAMED = re.compile(r"[^\W\d]")
_NEAR = r"(?:(?:about|around|roughly|approx\w*|only|just|exactly) )?$"
_SETTING = re.compile(
    r"\b(?:from|than|vs|versus|against|for|of|with|after|before|when|given|at|in|on|by|not|was|per"
    rf"|(?:ex|example|row|column|step|point|epoch|state|class|unit|sample|feature|part)s?) {_NEAR}",
    re.IGNORECASE,
)
_AT_A_POINT = re.compile(r"\b(?:at|for|when|with) \w+ ?=[^=]*$")
DENIES = any_of(
    r"not|no|never|neither|nor|none|\w+n['’]t|cannot|wrong|except|other than|apart|but"
    r"|impossible|undefined|too \w+"
)
_ELSEWHERE = re.compile(r"\b(?:page|question|part|see) $", re.IGNORECASE)
_OPERATES = re.compile(
    r"(?:\b(?:minus|negative|plus|times|over|under|above|below|than|least|most|between \S+ and"
    r"|beyond|from|per|twice|half|double|square|root|power|exceeds|nearly|almost"
    r"|(?<!goes )(?<!go )(?<!adds )(?<!sums )up to"
    r"|(?:half|third|quarter|root|log\w*|square|inverse|reciprocal|complement|opposite|negative|\S*%|out) of"
    rf"|(?:divided?|multipl\w+|scaled?) by)) {_NEAR}",
    re.IGNORECASE,
)
_STILL_TO_DO = any_of("halve|double|divide|multiply|square|subtract|negate|invert|flip")
_FORMULA = re.compile(r"= ?\S*[^\W\d]\w* ?[*/]|[*/] ?[^\W\d]+$")
"""Working that goes on after the value, and stops short."""
_LONE_NUMBER = re.compile(r"(?:[a-z]+ )*[\d./]+")
_IN_WORDS = any_of(
    rf"(?!one\b(?! in| out))(?:{'|'.join(SPELT)})|half|(?<!false )(?<!true )negative|grand|choose"
    r"|(?:to the|\w+oid of)(?= \d)"
)
"""A number, or an operation, that is spelt out beside a plain number."""
_RESCALED = any_of(r"in (?:hundreds|thousands|millions|billions|per ?cent)|as a percentage")
_SCALES = re.compile(
    rf"(?:{MEASURE}|squared|cubed|fewer|less|lower|smaller|short|below|halves|thirds|quarters|\w+ths?|tens"
    r"|(?:hundred|thousand|million|billion|dozen|bit|nat)s?|per ?cent)\b|or\b",
    re.IGNORECASE,
)
_OTHER_CASE = re.compile(r"\([-\d./]+ (?:with|without|if|for|when|using)\b")
_FALLS = re.compile(
    r"\b(?:down|drops?|falls?|shrinks?|decreas\w+|reduc\w+|lower(?:s|ed)?|subtract|loses?)"
    rf"(?:(?: \w+)? (?:by|of))? {_NEAR}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Found(Generic[R]):
    reading: R
    text: str
    before: str
    """All of the text before it, in its step of the argument. `after` is all the rest of the text."""
    after: str

    @property
    def lead(self) -> str:
        """What comes before it in its own clause."""
        return re.split(r"[,;:!—\n]|\.\s|\s[-–]\s(?=[a-z]{2}\w* )", self.before)[-1].lstrip()

    @property
    def tail(self) -> str:
        """What comes after it in its own clause."""
        return _LATER_CLAUSE.split(self.after)[0].strip()

    @property
    def is_setting(self) -> bool:
        return bool(_SETTING.search(self.lead) or _AT_A_POINT.search(self.text))

    @property
    def is_plain(self) -> bool:
        """Whether it is one number, with no working."""
        return len(re.findall(r"(?<![\w.])[\d.]+(?:/\d+)?", self.text)) < 2

    @property
    def is_named(self) -> bool:
        return bool(NAMED.match(self.text) or LONG_WORD.search(self.lead))

    @property
    def is_denied(self) -> bool:
        return bool(
            DENIES.search(f"{self.lead} {REASON.split(self.tail)[0]}") or _ELSEWHERE.search(self.lead)
        )

    @property
    def is_operand(self) -> bool:
        """Whether the answer is something that is yet to be made of it."""
        words = f"{self.before}{self.text} {self.tail}"
        return bool(
            _OPERATES.search(self.lead)
            or _STILL_TO_DO.search(CAUSE.split(self.after)[0])
            or _FORMULA.search(REASON.split(self.after)[0])
            or (_LONE_NUMBER.fullmatch(self.text) and _IN_WORDS.search(words))
        )

    @property
    def is_altered(self) -> bool:
        """Whether it is given another scale, or another value is set beside it."""
        clauses = (clause.strip(" ()") for clause in _LATER_CLAUSE.split(self.after))
        is_rescaled = _RESCALED.search(self.before) or _SCALES.match(self.tail)
        return bool(is_rescaled or _OTHER_CASE.match(self.after) or any(map(ALTERS.match, clauses)))

    @property
    def is_fall(self) -> bool:
        """Whether it is the size of a negative change: "goes down by 0.3"."""
        return bool(_FALLS.search(self.lead))

    def is_reason_for(self, first: "Found[R]") -> bool:
        start = min(len(first.before) + len(first.text), len(self.before) - len(self.lead))
        return bool(REASON.search(self.before if self is first else self.before + self.text, start))
