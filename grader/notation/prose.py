"""The value that free prose arrives at: "need 34 + λ = 204, so λ = 170", "it can go down to 31".

Any words may stand round it, unless they doubt it, deny it or do arithmetic on it. Since they are not
understood, what is found is a guess. It can earn marks, but only a person can say that it earns none.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.notation.brackets import HIDDEN, outline
from grader.notation.cues import ALTERS, CAUSE, CONCLUSION, any_of, doubts
from grader.notation.latex import GREEK
from grader.notation.units import MEASURE
from grader.notation.wording import SPELT

R = TypeVar("R")

_MOST_TOKENS = 40
_TOKEN = re.compile(r"[^\s:—]+?(?=[,;.!]?(?:[\s:—]|$))|[,;:.!—\n]")
_BREAK = re.compile(r"[,;:.!—\n]")
_DASH = re.compile(r"[-–]+|<-+|←")
_SYMBOL = rf"(?:{'|'.join(GREEK)}|log\w*|ln|lg|exp|sqr\w*|sin|cos|tan\w?|inf|nan|d[a-z])\b"
_WORD = re.compile(
    rf"(?!{_SYMBOL})(?:[a-z]{{2}}[-a-z'’]*|[ai](?:['’][a-z]+)?|e\.g|i\.e|\d+(?:st|nd|rd|th))", re.I
)
_LONG_WORD = re.compile(r"(?<![\w\\])[a-z]{3,}(?![\w(])", re.IGNORECASE)
_LONE_WORD = re.compile(r"[^\W\d]{4,}|add|got|get|its?|in|at|so|to|by")
"""With no other word to show that it is a sentence, a short one may be a slip of the keys."""
_STEP = re.compile(rf"(?!so that\b)(?:{CONCLUSION.pattern}|\bi\.e\.?)", re.IGNORECASE)
_ABOUT_THE_TASK = re.compile(
    r"(?<!this)(?<!that)(?<!it)(?<!which) (?:is|are|was|were|gets?|got) (?:wrong|incorrect)\b", re.IGNORECASE
)
"""Before a conclusion or in brackets, this speaks of a classifier, and does not take an answer back."""
_ASIDE = re.compile(r"\([^()]*\)")
_WORDY_ASIDE = re.compile(r" \([^()]*[a-z]{3}[^()]*\)")
_WORKED_IN_WORDS = re.compile(r"(?=.*\d).*(?:[-+*/×]|\b(?:minus|plus|times|over|divided|less|of)\b)")
_EQUALS = re.compile(r"[=≈](?!>)")
_OTHER_CASE = re.compile(r"\([-\d./]+ (?:with|without|if|for|when|using)\b")
_OPENS_WITH_WORDS = re.compile(r"[A-Za-z][a-z]+ [a-z]{2}")
_REASON = any_of("because|since|bc|b/c|coz|so that|which|that is|using|assuming|where|whereas|while")
_NEAR = r"(?:(?:about|around|roughly|approx\w*|only|just|exactly) )?$"
_SETTING = re.compile(
    r"\b(?:from|than|vs|versus|against|for|of|with|after|before|when|given|at|in|on|by|not|was|per"
    rf"|(?:ex|example|row|column|step|point|epoch|state|class|unit|sample|feature|part)s?) {_NEAR}",
    re.IGNORECASE,
)
_OPERATES = re.compile(
    r"(?:\b(?:minus|negative|plus|times|over|under|above|below|than|least|most|between \S+ and"
    r"|beyond|from|per|twice|half|double|square|root|power|exceeds|nearly|almost"
    r"|(?<!goes )(?<!go )(?<!adds )(?<!sums )up to"
    r"|(?:half|third|quarter|root|log\w*|square|inverse|reciprocal|complement|opposite|negative|\S*%|out) of"
    rf"|(?:divided?|multipl\w+|scaled?) by)) {_NEAR}",
    re.IGNORECASE,
)
_DENIES = any_of(
    r"not|no|never|neither|nor|none|\w+n['’]t|cannot|wrong|except|other than|apart|impossible|undefined|too \w+"
)
_IN_WORDS = any_of(
    rf"(?!one\b(?! in| out))(?:{'|'.join(SPELT)})|half|(?<!false )(?<!true )negative|grand|choose"
    r"|(?:to the|\w+oid of)(?= \d)"
)
"""A number, or an operation, that is spelt out beside a plain number."""
_LONE_NUMBER = re.compile(r"(?:[a-z]+ )*[\d./]+")
_ELSEWHERE = re.compile(r"\b(?:page|question|part|see) $", re.IGNORECASE)
_TURNS_DOWN = any_of(r"out|reject\w*|drop\w*|discard\w*|eliminat\w+|avoid\w*|wors\w+|los\w+|beats?|against")
_STILL_TO_DO = any_of("halve|double|divide|multiply|square|subtract|negate|invert|flip")
_RESCALED = any_of(r"in (?:hundreds|thousands|millions|billions|per ?cent)|as a percentage")
_AT_A_POINT = re.compile(r"\b(?:at|for|when|with) \w+ ?=[^=]*$")
_FALLS = re.compile(
    r"\b(?:down|drops?|falls?|shrinks?|decreas\w+|reduc\w+|lower(?:s|ed)?|subtract|loses?)"
    rf"(?:(?: \w+)? (?:by|of))? {_NEAR}",
    re.IGNORECASE,
)
_SCALES = re.compile(
    rf"(?:{MEASURE}|squared|cubed|fewer|less|lower|smaller|short|below|halves|thirds|quarters|\w+ths?|tens"
    r"|(?:hundred|thousand|million|billion|dozen|bit|nat)s?|per ?cent)\b|or\b",
    re.IGNORECASE,
)
_LATER_CLAUSE = re.compile(r"[,;:!—(]|\.\s|(?:^|\s)-\s|\bso\b")
_UNKNOWN = re.compile(r"(?<![^\W\d])[^\W\daA-Z](?![^\W\d])")
_FORMULA = re.compile(r"= ?\S*[^\W\d]\w* ?[*/]|[*/] ?[^\W\d]+$")
"""Working that goes on after the value, and stops short."""
_PLAIN_NUMBER = re.compile(r"[\d.]+(?:/\d+)?")
_NAMED = re.compile(r"[^\W\d]")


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
        return bool(_NAMED.match(self.text) or _LONG_WORD.search(self.lead))


@dataclass(frozen=True)
class Prose(Generic[R]):
    """What the rule needs of a kind."""

    value: Callable[[str], R | None]
    """The reading of a text that is a whole answer, and would stand out as one among words."""
    same: Callable[[R, R], bool]
    clashes: Callable[[R, str], bool]
    picked: bool

    def arrives_at(self, text: str) -> R | None:
        outside = outline(text)
        words = [token for token in _TOKEN.findall(outside) if _WORD.fullmatch(token)]
        turns = sorted([*_STEP.finditer(outside), *_ends_of_working(outside)], key=re.Match.start)
        is_sentence = len(words) > 1 or any(map(_LONE_WORD.fullmatch, words))
        is_prose = is_sentence or turns or any(map(_LONG_WORD.search, _ASIDE.findall(text)))
        if not is_prose or len(outside.split()) > _MOST_TOKENS:
            return None
        starts, ends = [0, *(turn.end() for turn in turns)], [*(turn.start() for turn in turns), len(text)]
        for start, end in reversed(list(zip(starts, ends, strict=True))):
            if values := list(self._values(text[start:end].strip(), text[end:])):
                argument = _ABOUT_THE_TASK.sub("", text[:start])
                conclusion = _ASIDE.sub(lambda aside: _ABOUT_THE_TASK.sub("", aside[0]), text[start:])
                found = None if doubts(argument + conclusion) else self._main(values)
                return self._unless_altered(found) if found and self._concludes(found, argument) else None
            if re.search(r"\d", text[start:end]):
                return None  # The conclusion is there, but cannot be read.
        return None

    def _values(self, step: str, rest: str) -> Iterator[Found[R]]:
        """Each longest piece that can be read, and that has words or punctuation on both sides."""
        outside = outline(step)
        tokens = list(_TOKEN.finditer(outside))
        starts = [at for at in range(len(tokens)) if _may_start(tokens, at)]
        ends = [at for at in range(len(tokens)) if _may_end(tokens, at, step)]
        done = 0
        for first in starts:
            for last in (at for at in reversed(ends) if at >= first >= done):
                start, end = tokens[first].start(), tokens[last].end()
                if not _REASON.search(outside, start + 1, end) and (reading := self.value(step[start:end])):
                    yield Found(reading, step[start:end], step[:start], f"{step[end:]} {rest}".strip())
                    done = last + 1

    def _main(self, values: list[Found[R]]) -> Found[R] | None:
        """The value that is stated, where the others are a reason, a setting or a step towards it."""
        stated = [
            each for each in values if not _REASON.search(each.lead) and not _is_reason(each, values[0])
        ]
        main = [each for each in stated if not each.is_setting] or stated
        rivals = [each for each in main if not self.same(each.reading, main[-1].reading)]
        if not rivals:
            return main[-1] if main else None
        last, rival = main[-1], rivals[-1]
        is_own_clause = len(last.before) - len(last.lead) > len(rival.before) + len(rival.text)
        is_list = last.is_named and (not _LONG_WORD.search(last.before) or (rival.is_plain and last.is_plain))
        return last if is_own_clause and rival.is_named and not (is_list or self.picked) else None

    def _concludes(self, found: Found[R], argument: str) -> bool:
        """In "0.72, so the error is 0.28", either could be meant for the answer."""
        first = _STEP.split(argument, maxsplit=1)[0].strip(" ,;")
        opening = first and not _NAMED.match(first) and _PLAIN_NUMBER.fullmatch(first) and self.value(first)
        return not (opening and found.is_named and not self.same(opening, found.reading))

    def _unless_altered(self, found: Found[R]) -> R | None:
        after = found.after if self.picked else _REASON.split(found.after)[0]
        if _is_altered(found) or (self.picked and (found.tail or _TURNS_DOWN.search(found.lead))):
            return None
        label = found.text[: max(found.text.find(":"), 0)] if found.before else ""
        remarks = (each.strip(" ,;:") for each in (found.before + label, after))
        if any(_NAMED.search(each) and self.clashes(found.reading, each) for each in remarks):
            return None
        if _FALLS.search(found.lead):
            return self.value(f"-{found.text}") if _PLAIN_NUMBER.fullmatch(found.text) else None
        return found.reading


def leads_up(text: str) -> bool:
    """Whether the first value is only a step: "the total is 26, so it was 5", "8 here + 9 there = 17"."""
    return bool(_OPENS_WITH_WORDS.match(text) or any(_ends_of_working(outline(text))))


def _ends_of_working(outside: str) -> Iterator[re.Match[str]]:
    """Each equals sign after working that is partly in words: "1 - accuracy = 0.3", but not "1 - p = 0.3"."""
    for sign in _EQUALS.finditer(_REASON.split(outside)[0]):
        side = re.split(f"[,;:=≈]|{_STEP.pattern}", outside[: sign.start()])[-1]
        has_word = any(map(_WORD.fullmatch, _LONG_WORD.findall(side)))
        if has_word and _WORKED_IN_WORDS.match(side) and not _UNKNOWN.search(side):
            yield sign


def statement(text: str) -> str:
    """What a text states, without its asides and reasons. Empty if it doubts or denies anything."""
    stated = _REASON.split(_WORDY_ASIDE.sub("", text))[0]
    return "" if doubts(text) or _DENIES.search(stated) else stated.strip(" ,;.")


def _is_altered(found: Found[R]) -> bool:
    """Whether the words deny the value, or make another out of it."""
    is_denied = _DENIES.search(f"{found.lead} {_REASON.split(found.tail)[0]}")
    is_operand = _OPERATES.search(found.lead) or _STILL_TO_DO.search(CAUSE.split(found.after)[0])
    clauses = (clause.strip(" ()") for clause in _LATER_CLAUSE.split(found.after))
    is_rescaled = (
        _RESCALED.search(found.before) or _SCALES.match(found.tail) or any(map(ALTERS.match, clauses))
    )
    goes_on = _FORMULA.search(_REASON.split(found.after)[0]) or _OTHER_CASE.match(found.after)
    is_spelt = _LONE_NUMBER.fullmatch(found.text) and _IN_WORDS.search(
        f"{found.before}{found.text} {found.tail}"
    )
    return bool(
        is_spelt or _ELSEWHERE.search(found.lead) or is_denied or is_operand or is_rescaled or goes_on
    )


def _is_reason(value: Found[R], first: Found[R]) -> bool:
    """Whether it comes in a reason that follows the first value."""
    return bool(_REASON.search(value.before + value.text, len(first.before) + len(first.text)))


def _is_gap(token: re.Match[str]) -> bool:
    return bool(_WORD.fullmatch(token[0]) or _BREAK.fullmatch(token[0]))


def _may_start(tokens: list[re.Match[str]], at: int) -> bool:
    return not _BREAK.fullmatch(tokens[at][0]) and (not at or _is_gap(tokens[at - 1]))


def _may_end(tokens: list[re.Match[str]], at: int, text: str) -> bool:
    if _BREAK.fullmatch(tokens[at][0]) or at + 1 == len(tokens):
        return not _BREAK.fullmatch(tokens[at][0])
    following = tokens[at + 1]
    if HIDDEN in following[0] and following[0][0] == "(":
        return len(_LONG_WORD.findall(text[slice(*following.span())])) > 0
    is_dash = _DASH.fullmatch(following[0]) and sum(map(_is_gap, tokens[at + 2 : at + 4])) == 2
    return bool(is_dash) or _is_gap(following)
