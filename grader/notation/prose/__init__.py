"""The value that free prose arrives at: "need 34 + λ = 204, so λ = 170", "it can go down to 31".

Any words may stand round it, unless they doubt it, deny it or do arithmetic on it. Since they are not
understood, what is found is a guess. It can earn marks, but only a person can say that it earns none.
"""

import re
from collections.abc import Iterator
from typing import TypeVar

from grader.notation.brackets import outline
from grader.notation.cues import any_of, doubts
from grader.notation.prose.found import NAMED, Found
from grader.notation.prose.spans import ASIDE, LONG_WORD, has_words, spans
from grader.notation.prose.steps import REASON, STEP, steps
from grader.notation.remarks import ForKind

R = TypeVar("R")

_MOST_WORDS = 40
_ABOUT_THE_TASK = re.compile(
    r"(?<!this)(?<!that)(?<!it)(?<!which) (?:is|are|was|were|gets?|got) (?:wrong|incorrect)\b", re.IGNORECASE
)
"""Before a conclusion or in brackets, this speaks of a classifier, and does not take an answer back."""
_TURNS_DOWN = any_of(r"out|reject\w*|drop\w*|discard\w*|eliminat\w+|avoid\w*|wors\w+|los\w+|beats?|against")
_PLAIN_NUMBER = re.compile(r"[\d.]+(?:/\d+)?")


class Prose(ForKind[R]):
    """Its `bare` must read only what would stand out as a whole answer among words."""

    def arrives_at(self, text: str) -> R | None:
        if len(outline(text).split()) > _MOST_WORDS:
            return None
        places = steps(text)
        for start, end in reversed(places if len(places) > 1 or has_words(text) else []):
            if values := list(self._values(text[start:end].strip(), text[end:])):
                argument = _ABOUT_THE_TASK.sub("", text[:start])
                conclusion = ASIDE.sub(lambda aside: _ABOUT_THE_TASK.sub("", aside[0]), text[start:])
                found = None if doubts(argument + conclusion) else self._main(values)
                return self._unless_altered(found) if found and self._concludes(found, argument) else None
            if re.search(r"\d", text[start:end]):
                return None  # The conclusion is there, but cannot be read.
        return None

    def _values(self, step: str, rest: str) -> Iterator[Found[R]]:
        outside, done = outline(step), 0
        for start, end in spans(step):
            is_free = start >= done and not REASON.search(outside, start + 1, end)
            if is_free and (reading := self.bare(step[start:end])):
                yield Found(reading, step[start:end], step[:start], f"{step[end:]} {rest}".strip())
                # Names after a set in braces are a remark on it.
                done = len(step) if step[end - 1] == "}" and "{" not in step[end:] else end

    def _main(self, values: list[Found[R]]) -> Found[R] | None:
        """The value that is stated, where the others are a reason, a setting or a step towards it."""
        stated = [each for each in values if not each.is_reason_for(values[0])]
        main = [each for each in stated if not each.is_setting] or stated
        rivals = [each for each in main if not self.same(each.reading, main[-1].reading)]
        if not rivals:
            return main[-1] if main else None
        last, rival = main[-1], rivals[-1]
        is_own_clause = len(last.before) - len(last.lead) > len(rival.before) + len(rival.text)
        is_list = last.is_named and (not LONG_WORD.search(last.before) or (rival.is_plain and last.is_plain))
        return last if is_own_clause and rival.is_named and not (is_list or self.picked) else None

    def _concludes(self, found: Found[R], argument: str) -> bool:
        """In "0.72, so the error is 0.28", either could be meant for the answer."""
        first = STEP.split(argument, maxsplit=1)[0].strip(" ,;")
        opening = _PLAIN_NUMBER.fullmatch(first) and self.bare(first)
        return not (opening and found.is_named and not self.same(opening, found.reading))

    def _unless_altered(self, found: Found[R]) -> R | None:
        may_be_turned_down = self.picked and (found.tail or _TURNS_DOWN.search(found.lead))
        if may_be_turned_down or found.is_denied or found.is_operand or found.is_altered:
            return None
        after = found.after if self.picked else REASON.split(found.after)[0]
        label = found.text[: max(found.text.find(":"), 0)] if found.before else ""
        remarks = (each.strip(" ,;:") for each in (found.before + label, after))
        if any(NAMED.search(each) and self.clashes(found.reading, each) for each in remarks):
            return None
        if found.is_fall:
            return self.bare(f"-{found.text}") if _PLAIN_NUMBER.fullmatch(found.text) else None
        return found.reading
