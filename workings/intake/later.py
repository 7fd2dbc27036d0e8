"""Which of a student's files replaces which. This is the only rule for that.

1. The LMS says so: by its number for an upload, or else by its date.
2. Where it does not, content that came to the log in a later download is the later.
3. Within one download, the names say so: `answers (1).txt`, `attempt 2/`, `late/`.

Files that none of these puts in order are rivals, and a person chooses.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Self

from grader.handin.contents import Contents
from workings.intake.attempts import Attempt, Owned
from workings.support.names import words

_NUMBERED = re.compile(
    r"\((\d{1,3})\)|-(\d{1,2})(?=\.|$)"
    r"|(?<![a-z])(?:v|version|attempt|try|(?:re)?submission)[ _-]?(\d{1,3})(?!\d)"
)
_AGAIN = re.compile(r"(?<![a-z])(?:late|resubmi(?:t|tted|ssions?))(?![a-z])")
_SAME_MOMENT = 120
"""Seconds by which dates may differ when files are merely copied or unpacked together."""
_MOST_VERSIONS = 50
"""In one download. More are all rivals, since comparing each with each would be slow."""


def arrivals(attempts: Sequence[Attempt]) -> dict[str, int]:
    """For each digest, the download in which that content first came."""
    return {owned.file.digest: owned.download for attempt in reversed(attempts) for owned in attempt}


@dataclass(frozen=True)
class When:
    """What is known of when some files of one attempt were handed in."""

    attempt: object
    download: int
    number: int
    date: int
    arrived: int
    was_replaced: bool = False
    """In the download in which it first came."""

    @classmethod
    def of(cls, files: Sequence[Owned], arrived: Mapping[str, int]) -> Self:
        return cls(
            files[0].attempt,
            files[0].download,
            number=max(owned.upload.number for owned in files),
            date=max(owned.date for owned in files),
            arrived=max(arrived[o.file.digest] if o.file.digest else o.download for o in files),
        )

    def is_after(self, other: "When") -> bool | None:
        """None where only the files' names could tell."""
        if self.attempt == other.attempt:
            return None
        if self.number and other.number and self.number != other.number:
            return self.number > other.number
        together = self.download == other.download
        if self.date and other.date and abs(self.date - other.date) > _SAME_MOMENT * together:
            return self.date > other.date
        return None if together else self._in_the_log > other._in_the_log

    @property
    def _in_the_log(self) -> tuple[int, bool, int]:
        return self.arrived, not self.was_replaced, self.download


@dataclass(frozen=True)
class Version:
    """A file that could be the one to mark."""

    owned: Owned
    contents: Contents
    when: When

    def replaces(self, other: "Version") -> bool:
        mine, theirs = self.contents.topics, other.contents.topics
        if (mine and theirs and not mine & theirs) or self.owned.file.row or other.owned.file.row:
            return False  # Each is about other questions, or a scanned row may be a classmate's.
        is_after = self.when.is_after(other.when)
        return self._is_named_after(other) if is_after is None else is_after

    def _is_named_after(self, other: "Version") -> bool:
        if self._series != other._series:
            return False
        mine, theirs = self.owned.upload.number, other.owned.upload.number
        if mine and theirs and mine != theirs:
            return mine > theirs
        was_edited_since = other.owned.file.modified - self.owned.file.modified >= _SAME_MOMENT
        return self._version > other._version and not was_edited_since

    @cached_property
    def _path(self) -> str:
        """The path without what identifies the student."""
        owned = self.owned
        parts, who = owned.file.parts, (owned.owner.student or owned.owner.group).lower()
        here = (
            (owned.upload.own_name or "") if owned.owner.upload else parts[owned.at].lower().replace(who, "")
        )
        return "/".join((*owned.batch, here, *parts[owned.at + 1 :])).lower()

    @cached_property
    def _series(self) -> list[str]:
        """What all versions of this file have in common."""
        return [word for word in words(_AGAIN.sub("", _NUMBERED.sub("", self._path))) if word != "zip"]

    @cached_property
    def _version(self) -> tuple[int, ...]:
        """Component by component, so that any copy in a later attempt outranks those in an earlier one."""
        numbers = (
            sum(int("".join(found)) for found in _NUMBERED.findall(part)) for part in self._path.split("/")
        )
        return (len(_AGAIN.findall(self._path)), *numbers, *[0] * 8)[:9]


def latest(versions: Sequence[Version]) -> list[Version]:
    """The versions that no other replaces, given in the order of the log."""
    was_replaced: dict[str, bool] = {}
    standing = []
    for _, found in groupby(versions, key=lambda version: version.when.download):
        came = list(found)
        kept = _unreplaced(came) if len(came) <= _MOST_VERSIONS else came
        digests = {version.owned.file.digest for version in kept}
        for version in came:
            was_replaced.setdefault(version.owned.file.digest, version.owned.file.digest not in digests)
        standing.append(
            [replace(v, when=replace(v.when, was_replaced=was_replaced[v.owned.file.digest])) for v in kept]
        )
    if len(standing) == 1:
        return standing[0]
    return _unreplaced([version for kept in standing for version in kept[:_MOST_VERSIONS]])


def _unreplaced(versions: Sequence[Version]) -> list[Version]:
    """All of them, where the evidence goes round in a circle."""
    kept = [
        one for one in versions if not any(other is not one and other.replaces(one) for other in versions)
    ]
    return kept or list(versions)
