"""The printed papers of a key, by what their pages' codes say."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from grader.records.key import KeyFolder
from grader.records.page_codes import PageCode, exam_tag, holder_tag, stamp
from grader.records.paper import Paper


@dataclass(frozen=True)
class Printed:
    holder: str
    sheet: str
    stamp: str
    paper: Paper


def printed_for(key: KeyFolder, holder: str) -> Iterator[Printed]:
    """Every paper that may have been printed under an id, the current one first."""
    for sheet in reversed(key.sheets(holder).sheets):
        for paper in reversed(sheet.papers):
            yield Printed(holder, sheet.code, stamp(holder, sheet.code, paper), paper)


class Papers:
    def __init__(self, key: KeyFolder) -> None:
        self._key, self._index = key, KeyFolder(key.path).index()
        self.exam = exam_tag(self._index.secret, self._index.assignment)
        self._last: Printed | None = None

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        holders = defaultdict(list)
        for id in self._index.holders:
            holders[holder_tag(self._index.secret, id)].append(id)
        return dict(holders)

    def find(self, code: PageCode) -> Printed | None:
        if not (self._last and self._last.stamp == code.stamp):
            theirs = (one for id in self._holders.get(code.holder, ()) for one in printed_for(self._key, id))
            self._last = next((one for one in theirs if one.stamp == code.stamp), None)
        return self._last if self._last and 0 < code.page <= len(self._last.paper.pages) else None
