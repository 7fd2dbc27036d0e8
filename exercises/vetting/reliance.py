"""Signs that a part builds on an earlier one, though it has no follow-through."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from exercises import printing
from exercises.parts.basic import SolvedPart
from exercises.variant import Variant
from grader.records.key import flat

_NUMERAL = re.compile(r"\d+(?:\.\d+)?")
_LEAST_VARIANTS = 4
_LEAST_SHARE = 0.9


@dataclass(frozen=True)
class Worded:
    variant: Variant
    question: str
    steps: Mapping[str, str]
    """Each part's worked step."""
    quoted: Mapping[str, set[str]]
    """For each step, the parts whose answers its template looked up."""


def unfollowed(variants: Sequence[Worded]) -> Iterator[str]:
    """A fault for each step that quotes an earlier answer, or shows its numbers in nearly every variant."""
    quoting: dict[str, str] = {}
    shown: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for worded in variants:
        parts, printed = worded.variant.solution.parts, set(_NUMERAL.findall(worded.question))
        for place, (part, record) in enumerate(zip(parts, worded.variant.parts, strict=True)):
            if part.alone or record.follow or record.is_code or record.by_hand:
                continue
            step = set(_NUMERAL.findall(worded.steps.get(part.name, "")))
            for earlier, stored in zip(parts[:place], worded.variant.parts, strict=False):
                if earlier.name in worded.quoted.get(part.name, ()):
                    quoting.setdefault(part.name, earlier.name)
                elif not stored.is_code and stored.kind.numeric and (new := _new_numbers(earlier, printed)):
                    is_shown = all(any(form <= step for form in forms) for forms in new)
                    shown[part.name, earlier.name][str(stored.answer)] = is_shown
    for (name, source), found in shown.items():
        if len(found) >= _LEAST_VARIANTS and sum(found.values()) >= _LEAST_SHARE * len(found):
            quoting.setdefault(name, source)
    for name, source in quoting.items():
        yield (
            f"{name!r} has no follow-through, though its solution uses the answer to {source!r}. "
            f"Make its answer a function of `{source}`, or give it `alone=True`"
        )


def _new_numbers(part: SolvedPart, printed: set[str]) -> list[list[set[str]]]:
    """For each number of an answer that the question does not show, the ways in which it may be printed."""
    numbers = [
        [set(_NUMERAL.findall(text)) for text in (printing.num(x), printing.dec(x), printing.dec(x, 3))]
        for x in flat(part.answer)
    ]
    return [forms for forms in numbers if not forms[1] <= printed]
