"""Whose a file is, from its path alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from grader.files import file_name
from grader.records.key import Student
from workings.lms import GROUP, Upload, canvas, moodle
from workings.support.names import folded, squashed, words

_EXTENSION = re.compile(r"(\.tar)?\.[a-z]\w{0,4}$", re.IGNORECASE)
_SEPARATOR = re.compile(r"([\s_()\[\],+-]+)")
_SHORTEST_ID_WITHIN_A_NAME = 3
_MOST_PIECES = 25


@dataclass(frozen=True)
class Owner:
    """What one component of a path says."""

    student: str | None
    """None for a group's or a doubtful file."""
    group: str = ""
    namesakes: tuple[str, ...] = ()
    """The students it could be, where only a sheet code can tell."""
    doubt: str = ""
    """Why no student could be named."""
    certain: bool = False
    upload: Upload | None = None


class Owners:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = {student.id: student for student in students}
        self._by_folder = {folded(file_name(student.id)): student.id for student in students}
        self._by_alias = _index((folded(alias), s.id) for s in students for alias in _aliases(s))
        self._by_name = _index((name, s.id) for s in students for name in _spellings(s.name))
        self._by_canvas_id = _index((s.lms.get(canvas.USER_ID, ""), s.id) for s in students)
        self._by_participant = _index(
            (moodle.participant_id(s.lms.get(moodle.IDENTIFIER, "")), s.id) for s in students
        )
        self._groups = {squashed(s.lms[GROUP]): s.lms[GROUP] for s in students if s.lms.get(GROUP)}
        self._claim = cache(self._read)

    def is_a_students(self, parts: tuple[str, ...]) -> bool:
        return any(map(self._claim, parts))

    def claims(self, paths: Sequence[tuple[str, ...]]) -> list[tuple[int, Owner] | None]:
        """For each path: the outermost component that names a student, and its position.

        A folder that only seems to name one, but holds several students' files, is passed over.
        """
        found = [
            [(at, claim) for at, part in enumerate(path) if (claim := self._claim(part))] for path in paths
        ]
        beneath: dict[tuple[str, ...], set[str | None]] = defaultdict(set)
        for path, claims in zip(paths, found, strict=True):
            for (at, _), (_, inner) in pairwise(claims):
                beneath[path[: at + 1]].add(inner.student)
        return [
            next(((at, c) for at, c in claims if c.certain or len(beneath[path[: at + 1]]) < 2), None)
            for path, claims in zip(paths, found, strict=True)
        ]

    def same_person(self, other: Student) -> str | None:
        """Which student a row of another export is: by an id if it has one of theirs, or else by name."""
        user_id = other.lms.get(canvas.USER_ID, "")
        participant = moodle.participant_id(other.lms.get(moodle.IDENTIFIER, ""))
        known = (other.id, other.email, other.lms.get("login", ""), other.lms.get("number", ""))
        namesakes = {
            student.id
            for student in map(self._students.__getitem__, self._by_name.get(squashed(other.name), ()))
            if not (student.email and other.email) and not (user_id and canvas.USER_ID in student.lms)
        }
        matches = (
            self._by_canvas_id.get(user_id),
            self._by_participant.get(participant),
            *(self._by_alias.get(folded(name)) for name in known),
            namesakes,
        )
        return next((next(iter(found)) for found in matches if found and len(found) == 1), None)

    def _read(self, component: str) -> Owner | None:
        stem = _EXTENSION.sub("", component)
        for name in (component, stem):
            if student := self._by_folder.get(folded(name)):
                return Owner(student, certain=True)
        named = moodle.read_name(component) or canvas.read_name(component)
        if group := self._groups.get(squashed(named.who if named else stem)):
            return Owner(None, group, doubt=f"it is the work of {group}", certain=bool(named), upload=named)
        if folder := moodle.read_name(component):
            return self._from_moodle(folder)
        if upload := canvas.read_name(component):
            return self._from_canvas(upload)
        for name in (component, stem):
            if students := self._by_alias.get(folded(name)) or self._by_alias.get(name.lstrip("0")):
                return _claim_of(students, component)
        students = (
            self._named_within(stem) or self._named_within(component) or self._by_name.get(squashed(stem))
        )
        return _claim_of(students, component) if students else None

    def _named_within(self, name: str) -> set[str]:
        """The students whose ids are runs of words in a name such as `ps3-ada` or `ada (2)`."""
        pieces = _SEPARATOR.split(folded(name))[:_MOST_PIECES]
        students: set[str] = set()
        reached = 0
        for start in range(0, len(pieces), 2):
            for end in range(len(pieces), max(start, reached), -2):
                run = "".join(pieces[start:end])
                if run in self._by_alias and len(run) >= _SHORTEST_ID_WITHIN_A_NAME:
                    students |= {self._by_folder[run]} if run in self._by_folder else self._by_alias[run]
                    reached = end
                    break
        return students

    def _from_canvas(self, upload: Upload) -> Owner:
        students = self._by_canvas_id.get(upload.account)
        certain = bool(students)
        if not students:
            likely = self._by_name_or_number(upload.who, upload.account)
            students = {student for student in likely if canvas.USER_ID not in self._students[student].lms}
        student, doubt = self._one_of(students, f"Canvas user {upload.account} ({upload.who})")
        return Owner(student, doubt=doubt, certain=certain, upload=upload)

    def _from_moodle(self, folder: Upload) -> Owner:
        # A roster from another assignment has other participant ids, which leaves the name.
        students = self._by_participant.get(folder.account)
        named = self._by_name.get(squashed(folder.who), set())
        if students and named and not students & named:
            doubt = f"the roster gives Moodle participant {folder.account} another name than {folder.who}"
            return Owner(None, doubt=doubt, certain=True, upload=folder)
        certain = bool(students)
        students = students or self._by_name_or_number(folder.who, folder.account)
        student, doubt = self._one_of(students, f"Moodle participant {folder.account} ({folder.who})")
        return Owner(student, doubt=doubt, certain=certain, upload=folder)

    def _by_name_or_number(self, who: str, number: str) -> set[str]:
        named = self._by_name.get(squashed(who)) or self._by_alias.get(folded(who), set())
        numbered = self._by_alias.get(number, set())
        return named & numbered or named | numbered

    def _one_of(self, students: set[str], who: str) -> tuple[str | None, str]:
        if len(students) > 1 and self._by_canvas_id:
            # A student whose login changed is in the key twice. The later entry is the current one.
            accounts = {self._students[student].lms.get(canvas.USER_ID) for student in students}
            if len(accounts) == 1 and None not in accounts:
                return next(student for student in reversed(self._students) if student in students), ""
        claim = _claim_of(students, who)
        return claim.student, claim.doubt


def _claim_of(students: set[str], who: str) -> Owner:
    if len(students) == 1:
        return Owner(next(iter(students)))
    if not students:
        return Owner(None, doubt=f"{who} is not on the roster")
    return Owner(None, doubt=f"{who} could be {' or '.join(sorted(students)[:5])}")


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    index: dict[str, set[str]] = {}
    for name, student in pairs:
        if name:
            index.setdefault(name, set()).add(student)
    return index


def _aliases(student: Student) -> set[str]:
    known = {student.id, student.email, student.lms.get("login", ""), student.lms.get("number", "")}
    mailboxes = {name.partition("@")[0] for name in known}
    return (
        known | mailboxes | {file_name(student.id)} | {name.lstrip("0") for name in known if name.isdecimal()}
    )


def _spellings(name: str) -> set[str]:
    """A name with its family name first or last."""
    parts = words(name)[:_MOST_PIECES]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
