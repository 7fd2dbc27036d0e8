"""The variants of one exercise, as a file of a practice site."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.records.decisions import digest
from workings.practice.avoiding import has_common_answer, signs
from workings.practice.contents import variant
from workings.practice.drills import Drill
from workings.practice.selection import select
from workings.sheets.setting import SetQuestion

_MOST_MISSES = 25
"""Draws in a row that give nothing new, after which an exercise is taken to have no more variants."""
_LEAST_TO_COMPARE = 6


@dataclass(frozen=True)
class Drawn:
    script: bytes = b""
    variants: int = 0
    why_none: str = ""


@dataclass(frozen=True)
class Drawer:
    names: tuple[str, ...]
    variants: int
    seed: str
    taken: frozenset[str]
    """The signs of the questions on students' sheets."""
    marked: frozenset[str]
    """The ids of the assignments that count for marks."""

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker selects afresh: an instructor's own exercise classes cannot be pickled.
        return Drawer, (self.names, self.variants, self.seed, self.taken, self.marked)

    @cached_property
    def _drills(self) -> dict[str, Drill]:
        return {drill.name: drill for drill in select(self.names)}

    def __call__(self, name: str) -> Drawn:
        drill = self._drills[name]
        is_marked = drill.assignment is not None and drill.assignment.id in self.marked
        found = self._distinct(drill, max(self.variants, _LEAST_TO_COMPARE if is_marked else 0))
        if not found:
            return Drawn(why_none="as every variant is on somebody's sheet")
        if is_marked and has_common_answer([one.record for one in found]):
            return Drawn(why_none="as an answer is the same on every sheet")
        variants = [variant(drill, one) for one in found[: self.variants]]
        data = json.dumps([{"id": digest(one), **one} for one in variants], ensure_ascii=False)
        # A page in a folder may load only scripts. Packed, the variants are a twentieth of the size.
        packed = b64encode(gzip.compress(data.encode(), mtime=0)).decode()
        script = f'(globalThis.workingsQuestions ??= {{}})[{json.dumps(name)}] = "{packed}";\n'
        return Drawn(script.encode(), len(variants))

    def _distinct(self, drill: Drill, wanted: int) -> list[SetQuestion]:
        if drill.is_code:  # Its task is the same in every variant, and the instructor has named it.
            return [drill.question(self.seed)]
        found: dict[str, SetQuestion] = {}
        number = misses = 0
        while len(found) < wanted and misses < _MOST_MISSES:
            number, misses = number + 1, misses + 1
            drawn = drill.question(f"{self.seed}-{number}")
            own = list(signs(drawn.record))
            if own[0] not in found and self.taken.isdisjoint(own):
                found[own[0]], misses = drawn, 0
        return list(found.values())
