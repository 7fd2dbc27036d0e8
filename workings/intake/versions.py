"""Which of a student's files replaces which. A date alone never says so, since copying a file changes it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.handin.contents import Contents
from grader.handin.sorts import Sort, sort_of
from workings.course.owners import Owner
from workings.intake.download import Incoming, Parts
from workings.lms import Upload
from workings.support.names import words

_NUMBERED = re.compile(
    r"\((\d{1,3})\)|-(\d{1,2})(?=\.|$)"
    r"|(?<![a-z])(?:v|version|attempt|try|(?:re)?submission)[ _-]?(\d{1,3})(?!\d)"
)
_AGAIN = re.compile(r"(?<![a-z])(?:late|resubmi(?:t|tted|ssions?))(?![a-z])")
_HIDDEN = re.compile(r"\.[^.]|__MACOSX$")
_SAME_MOMENT = 120
"""Seconds by which dates may differ when files are merely copied or unpacked together."""


@dataclass(frozen=True)
class Owned:
    file: Incoming
    at: int
    """The component of the path that says whose it is."""
    claim: Owner

    @property
    def upload(self) -> Upload:
        return self.claim.upload or Upload(None)

    @cached_property
    def own_name(self) -> str:
        renamed = self.at == len(self.file.parts) - 1 and self.upload.own_name
        return renamed or self.file.parts[-1]

    @cached_property
    def sort(self) -> Sort:
        hidden = any(_HIDDEN.match(part) for part in self.file.parts[self.at + 1 :])
        return Sort.CLUTTER if hidden or self.file.skipped else sort_of(self.own_name)

    @property
    def batch(self) -> Parts:
        """The download or folder in which it came."""
        return self.file.parts[: self.at]

    @property
    def late(self) -> bool:
        named = self.batch if self.claim.upload else self.file.parts[: self.at + 1]
        flags = sum(words(part).count("late") for part in named)
        return self.upload.late or flags > words(self.claim.student or "").count("late")

    @cached_property
    def _path(self) -> str:
        """The path without what identifies the student."""
        parts, student = self.file.parts, (self.claim.student or "").lower()
        here = (
            (self.upload.own_name or "") if self.claim.upload else parts[self.at].lower().replace(student, "")
        )
        return "/".join((*self.batch, here, *parts[self.at + 1 :])).lower()

    @cached_property
    def series(self) -> list[str]:
        """What all versions of this file have in common."""
        return [word for word in words(_AGAIN.sub("", _NUMBERED.sub("", self._path))) if word != "zip"]

    @cached_property
    def version(self) -> tuple[int, ...]:
        """Component by component, so that any copy in a later attempt outranks those in an earlier one."""
        numbers = (
            sum(int("".join(found)) for found in _NUMBERED.findall(part)) for part in self._path.split("/")
        )
        return (len(_AGAIN.findall(self._path)), *numbers)


def replaces(later: Owned, earlier: Owned) -> bool:
    new, old = later.upload, earlier.upload
    same_batch, same_series = later.batch == earlier.batch, later.series == earlier.series
    delay = later.file.modified - earlier.file.modified
    if new.number and old.number and new.number != old.number:
        return new.number > old.number and (same_series or not same_batch or new.late != old.late)
    if later.claim.upload and earlier.claim.upload and not same_batch and abs(delay) > _SAME_MOMENT:
        return delay > 0
    return same_series and _padded(later) > _padded(earlier) and delay > -_SAME_MOMENT


def _padded(file: Owned) -> tuple[int, ...]:
    return (*file.version, *[0] * 8)[:9]


def latest(files: Sequence[tuple[Owned, Contents]]) -> list[tuple[Owned, Contents]]:
    """The files that no other replaces. Files about different questions are not versions of one another."""
    return [
        (file, contents)
        for file, contents in files
        if not any(
            replaces(other, file) and (theirs.topics & contents.topics or not contents.topics)
            for other, theirs in files
        )
    ] or list(files)
