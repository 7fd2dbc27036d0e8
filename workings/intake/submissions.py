"""Finding each student's work among the files that came in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from grader.handin.sorts import Sort, is_needed, sort_of
from grader.handin.submission import Submission
from grader.records.key import Student
from grader.records.results import FileFate
from workings.course.owners import Owner, Owners
from workings.intake.choosing import Wanted, choose
from workings.intake.download import Download, Incoming
from workings.intake.versions import Owned

_UNDATED = datetime(1981, 1, 1, tzinfo=UTC).timestamp()
"""Tools that keep no dates write 1970 or 1980."""


@dataclass(frozen=True)
class Collection:
    submissions: dict[str, Submission]
    """By student id. A student who handed in nothing is absent."""
    files: tuple[FileFate, ...]
    """Every file, in order of name. An archive that was opened is represented by what it holds."""
    paths: Mapping[str, Path]
    """Where each file that is marked or in review can be read, by its name, if it can be."""
    dates: Mapping[str, float] = field(default_factory=dict)
    """When each of those files was last changed, where that is known."""


def collect(
    source: Path,
    students: Sequence[Student],
    scratch: Path,
    *,
    typed: bool = True,
    functions: Sequence[str] | None = None,
    labels: Sequence[str] = (),
    assigned: Mapping[str, str] | None = None,
) -> Collection:
    """Sort a folder or archive of submissions by student. Archives are unpacked into `scratch`.

    `typed`, `functions` and `labels` say what the assignment asks for. `assigned` holds a marker's decisions:
    for a file's name, the student whose it is. Such a file is marked in preference to that student's others.
    """
    owners = Owners(students)
    ids = {student.id for student in students}
    assigned = {name: student for name, student in (assigned or {}).items() if student in ids}
    files = Download(scratch, is_needed=is_needed, is_a_students=owners.is_a_students).files(source)
    claims = owners.claims([file.parts for file in files])
    if not any(claims) and owners.is_a_students(name := (source.resolve().name,)):
        # It is one student's own folder or zip.
        files = [replace(file, parts=(*name, *file.parts)) for file in files]
        claims = owners.claims([file.parts for file in files])
    owned: dict[str, list[Owned]] = defaultdict(list)
    fates = []
    for file, found in zip(files, claims, strict=True):
        at, claim = found or (0, Owner(None, doubt="its path names no student on the roster"))
        if file.name in assigned:
            claim = replace(claim, student=assigned[file.name])
        if claim.student is None or _is_clutter(file.parts[: at + 1]):
            fates.append(_unclaimed(file, claim))
        else:
            owned[claim.student].append(Owned(file, at, claim))
    submissions = {}
    for student, theirs in owned.items():
        submission, their_fates = choose(theirs, Wanted(typed, functions, labels), assigned)
        fates += their_fates
        if submission:
            submissions[student] = submission
    needed = {fate.name for fate in fates if fate.fate != "ignored"}
    paths = {file.name: file.path for file in files if file.path and file.name in needed}
    dates = {file.name: file.modified for file in files if file.name in needed and file.modified > _UNDATED}
    return Collection(submissions, tuple(sorted(fates, key=lambda fate: fate.name)), paths, dates)


def _is_clutter(parts: Sequence[str]) -> bool:
    return "__MACOSX" in parts or parts[-1].startswith("._")


def _unclaimed(file: Incoming, claim: Owner) -> FileFate:
    if file.skipped or _is_clutter(file.parts) or sort_of(file.parts[-1]) is Sort.CLUTTER:
        return FileFate(name=file.name, fate="ignored", reason=file.skipped or "made by a tool")
    cause = file.trouble or f"cannot be given to a student: {claim.doubt}"
    return FileFate(name=file.name, fate="review", reason=f"{file.name} {cause}.")
