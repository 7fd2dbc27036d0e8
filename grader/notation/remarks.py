"""An answer in a sentence: "still a1", "12/49 (one heart is gone)", "two of three agree, so yes".

One rule serves every kind. The answer is the longest start of the text that can be read, or else its
conclusion. The rest is passed over, unless it doubts the answer, alters it or gives another.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.notation.brackets import HIDDEN, outline
from grader.notation.cues import ALTERS, CAUSE, CONCLUSION, LINK, doubts

R = TypeVar("R")

_MOST_CLAUSES = 24


_OUTCOME = re.compile(rf"{CONCLUSION.pattern}|\bor\b", re.IGNORECASE)
_PUNCTUATION = r"[,;:!](?=\s|[^\W\d])|\.(?=\s)|\n|\s(?:[-–]+|<-+|←|//|#)(?=\s)|—|\s(?=[(\[])"
_AFTER_END = r"(?:(?<=[%\]])|(?<=\d>)) +(?=[a-z]{2})"
_BREAK = re.compile(rf"{_PUNCTUATION}|{_AFTER_END}|\s(?={LINK.pattern}|[-=]+>|[→⇒]|not )", re.IGNORECASE)
# After a number, a comma or "and" goes on with a list.
_CLAUSE_BREAK = re.compile(
    r"[;:!\n—]|\.\s|\s[-–]+\s|(?<!=)(?<!\bat)\s(?=[(\[])"
    r"|(?<!\d)(?:,\s|\sand\s)|(?<=\d), (?=[^\W\d])|\sor\s"
)
_CLAUSE_END = re.compile(rf"{LINK.pattern}|[-=]+>|[→⇒]|, | and ", re.IGNORECASE)
_EDGE = " \t\n,;:!.—←#"
_DASH = re.compile(r"^(?:[-–]+>?|<-+|=>|[→⇒]|//)\s")

_LEADING = re.compile(
    r"(?:(?:still|again|just|only|definitely|clearly|obviously|simply|so|well|ok|okay|now|then|the|about"
    r"|it['’]?s|it is|that['’]?s|that is|(?:i|we) (?:get|got|have|find|found|need|make it)|it has|it|we|i"
    r"|accuracy|error rate|precision|recall|mse|loss|entropy|gain|prob(?:ability)?|total|output|gradient"
    r"|e\.g\.|for example|for instance|also|class(?:ified)? as|\w+ gets"
    r"|(?:must|should|would|will|has to) be|comes (?:out )?(?:to|at|as)|stays|remains|(?:un)?changed to"
    r"|(?:drops|falls|rises|grows|shrinks|(?:in|de)creases|changes|goes (?:up|down)) to|becomes"
    r"|predict(?:s|ed|ion)?|choose|pick|keep|use|take|split on|stops?(?: at| after)?|model|hypothesis|feature"
    r"|unchanged|no (?:change|update)|same(?: as before)?|shape|centre|cluster)[,:]? +)+",
    re.IGNORECASE,
)
_PRAISE = (
    r"better|best|right|correct|valid|predicted|chosen|preferred|answer|winner|root|prediction|reachable|MAP|ML"
    r"|near(?:er|est)|clos(?:er|est)|parents?|(?:more|most|(?:high|larg|great|bigg)(?:er|est))(?! {cost})"
    r"|max(?:imum)?|min(?:imum)?|(?:least|(?:low|small)(?:er|est))(?= {cost})"
).format(cost=r"(?:\w+ )?(?:error|loss|entropy|distance)")
_STILL = re.compile(r"(?<= is) (?:now|still)\b")
_TRAILING = re.compile(
    r"(?:,? +(?:again|still|as well|too|here|overall|only|in all|altogether|now|unchanged|of course|of them"
    r"|obviously|clearly|definitely|easily|roughly|respectively|wins|works|task|problem|go(?:es)? to \w+"
    r"|this time|this one|just|✓|✔|accurate|(?:give|are) true"
    rf"|(?:is|are|has|have|gives|fits|does) (?:(?:the|my|an?|one) )?(?:{_PRAISE})"
    r"(?: (?!(?:or|not|if|but|maybe|I|and|so)\b)[^\W\d][\w-]*){0,3})){1,3}[.!]*$|(?<=[^\W\d]{2})!+$",
    re.IGNORECASE,
)
_OPERATOR = re.compile(r"[+*/^×]|(?<!\w)-|-(?![^\W\d]{2})")
_WORD = re.compile(r"(?<![\w\\])[^\W\d_]{2,}(?![\w(])")
_COUNTED = re.compile(r"\d+ (?!with|including|counting|using|when|after)[^\W\d_]{3,}")
_COMPARISON = re.compile(r"[\w)] ?(?:[<>≠]|!=) ?[-\w(]")
_REMARK_AHEAD = re.compile(r"[^\W\d]|[(\[<>≠]|!=")
_PARAMETER = re.compile(r"[kKnN] ?= ?\d+$")
_LABELLED = re.compile(r"[^\W\d].*[=≈]|[^\W\d].* is ")
_ARITHMETIC = re.compile(r"[\d)] ?[-+*/x×·] ?[\d.(]")
_FITTED_MODEL = re.compile(r"(?<!\w)(?:y|ŷ|y.?hat|[fh]\(x\)) ?= ?[-+*\d. ]*x[-+*\d. x]*$")
_LAST_SIDE = re.compile(r"(?:[=≈]|\b(?:is|so|gives|giving)\b)(?!.*(?:[=≈]|\bis\b)) *(.+)$")
_WORKS_ON = re.compile(r"[+*/^×÷√]|[\d)] ?-|\w\(|\d (?:over|times|divided)\b")
_TERM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]\w*")
_STEP_TO_DO = re.compile(r"(?:(?:now|just|we|I|you|need to|must) )*(?:divide|multiply|subtract|square)\b")


@dataclass(frozen=True)
class ForKind(Generic[R]):
    """What a rule for finding an answer among words needs of a kind."""

    bare: Callable[[str], R | None]
    """The reading of a text that is an answer and nothing else."""
    same: Callable[[R, R], bool]
    clashes: Callable[[R, str], bool]
    """Whether a remark could change an answer in a way that is particular to the kind."""
    picked: bool
    """Whether the answer is one of a few, so that even a reason must not state another."""


class Reader(ForKind[R]):
    def in_sentence(self, text: str) -> R | None:
        ways = (self._padded, self._by_two_names, self._before_remark, self._after_reason)
        return next(filter(None, (way(text) for way in ways)), None)

    def _by_two_names(self, text: str) -> R | None:
        """As in "common effect / collider"."""
        if not self.picked or text.count("/") != 1:
            return None
        one, other = map(self._stated, text.split("/"))
        return one if one and other and self.same(one, other) else None

    def _padded(self, text: str) -> R | None:
        """An answer among words that add nothing to it."""
        start = lead.end() if (lead := _LEADING.match(text)) else 0
        tail = _TRAILING.search(text, max(start - 1, len(text) - 80))
        end = tail.start() if tail and not doubts(tail[0]) else len(text)
        cores = dict.fromkeys((text[start:], text[:end], text[start:end], _STILL.sub("", text[:end])))
        return next(filter(None, (self.bare(core) for core in cores if core and core != text)), None)

    def _stated(self, text: str) -> R | None:
        text = text.strip(" \t\n,;:")
        return (self.bare(text) or self._padded(text)) if text else None

    def _before_remark(self, text: str) -> R | None:
        cuts = [found.start() for found in _BREAK.finditer(outline(text)) if found.start()]
        # A long list breaks at every comma, but a remark soon comes to a word, a bracket or a comparison.
        ahead = [_REMARK_AHEAD, _ARITHMETIC] if self.picked else [_REMARK_AHEAD]
        cuts = [cut for cut in cuts if any(sign.search(text, cut, cut + 16) for sign in ahead)]
        for cut in reversed(cuts[:_MOST_CLAUSES]):
            if reading := self._stated(text[:cut]):
                is_final = self.picked or not self._is_unfinished(text[:cut], text[cut:])
                return reading if is_final and self._is_harmless(text[cut:], reading) else None
        return None

    def _is_unfinished(self, start: str, remark: str) -> bool:
        """Whether a remark works on from the start and stops short: "sum = 15 so MSE = 15/n"."""
        onward = CAUSE.split(remark.strip(_EDGE), maxsplit=1)[0].strip()
        conclusion = CONCLUSION.match(onward)
        if conclusion and _STEP_TO_DO.match(onward[conclusion.end() :].lstrip()):
            return True
        side = _LAST_SIDE.search(onward)
        if not side or not _WORKS_ON.search(side[1]) or _FITTED_MODEL.search(onward):
            return False
        terms = set(_TERM.findall(side[1]))
        is_formula = len(_WORD.findall(side[1])) < 3 and not self._stated(side[1])
        return is_formula and not terms.isdisjoint(_TERM.findall(start))

    def _after_reason(self, text: str) -> R | None:
        turns = list(CONCLUSION.finditer(outline(text)))[::-1][:2]
        if not turns and CAUSE.match(text):  # "by the chain rule, ..."
            turns = list(re.finditer(", ", outline(text)))[:1]
        for found in turns:
            reason, rest = text[: found.start()], text[found.end() :].lstrip(" ,:")
            if not reason.strip() or doubts(reason):
                return None
            if reading := self._stated(rest) or self._before_remark(rest):
                # In "0.72, so the error is 0.28", either could be meant for the answer.
                first = next(_clauses(reason), "")
                is_working = _COUNTED.match(first) or (_LABELLED.match(first) and not _LABELLED.match(rest))
                is_clear = is_working or self._lists_inputs(reason) or not self._is_rival(first, reading)
                return reading if is_clear else None
        return None

    def _lists_inputs(self, reason: str) -> bool:
        """Whether it names several numbers, which are no answer together: "sum = 15, n = 4"."""
        clauses = list(_clauses(re.sub(r"(?<=\d),? and ", ", ", reason)))
        is_list = len(clauses) > 1 and all(map(_LABELLED.match, clauses))
        return is_list and not self.picked and not self._stated(reason)

    def _is_harmless(self, remark: str, reading: R) -> bool:
        words = _DASH.sub("", remark.strip(_EDGE)).strip()
        in_brackets = outline(words).strip(HIDDEN + "()[]") == "" and words[:1] in "(["
        if in_brackets:
            words = words[1:-1].strip()
        is_option = self.picked and words.startswith("at ")  # "B, at least 3"
        if (
            not words
            or doubts(words)
            or (ALTERS.match(words) and not is_option)
            or self.clashes(reading, words)
        ):
            return False
        link = LINK.match(words)
        whole = self._stated(words[link.end() :] if link else words)
        if whole and self.same(whole, reading) and (in_brackets or _WORD.search(words)):
            return True
        is_input = _LABELLED.match(words) or _COUNTED.search(words) or words.startswith("at ")
        if (whole and link and not is_input) or not _is_prose(remark, words, in_brackets, self.picked):
            return False
        return not any(self._is_rival(clause, reading) for clause in self._claims(words, in_brackets))

    def _claims(self, remark: str, in_brackets: bool) -> Iterator[str]:
        """The clauses that could state an answer. Those of a reason state what it was worked from."""
        aside = remark if self.picked else CAUSE.split(remark, maxsplit=1)[0]
        clauses = list(_clauses(aside))
        lists_inputs = in_brackets and (len(clauses) > 1 or _PARAMETER.match(remark))
        for clause in clauses:
            is_count = _COUNTED.match(clause) and not LINK.match(remark)
            if self.picked or not (is_count or (lists_inputs and _LABELLED.match(clause))):
                yield clause
        later = CAUSE.split(remark)[1:] if self.picked else []
        for conclusion in (*_OUTCOME.split(remark)[1:], *later):
            yield next(_clauses(conclusion), "")

    def _is_rival(self, clause: str, reading: R) -> bool:
        start = _CLAUSE_END.split(clause, maxsplit=1)[0].strip()
        texts = {start, LINK.split(clause, maxsplit=1)[0].strip()}
        others = (self._stated(text) for text in texts - {"one"})  # "one for each row"
        return any(other and not self.same(other, reading) for other in others)


def _is_prose(remark: str, words: str, in_brackets: bool, picked: bool) -> bool:
    """Whether a remark is more than a stray item of a list, or a term with a name that is unknown here."""
    is_check = _ARITHMETIC.search(words) and re.search("[=≈]", words)  # "yes, 0.5*0.4 = 0.2"
    if (picked and (in_brackets or is_check)) or _FITTED_MODEL.search(words):
        return True
    if ((in_brackets or picked) and _LABELLED.match(words)) or _COMPARISON.search(words):
        return True
    if _OPERATOR.search(words if picked else remark) and not CAUSE.match(words):
        return len(_WORD.findall(words)) > 1
    return bool(_WORD.search(words)) and (
        len(re.split("[ -]", words)) > 1 or not remark.startswith((",", ";", "\n"))
    )


def _clauses(text: str) -> Iterator[str]:
    for piece in _CLAUSE_BREAK.split(text, _MOST_CLAUSES):
        if piece := piece.strip(" ,"):
            yield piece.strip("()") if piece.count("(") != piece.count(")") else piece
