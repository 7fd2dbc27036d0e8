"""Whose a file is, from its path alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from grader.files import file_name
from grader.records.key import Student
from workings.lms import GROUP, System, Upload, readings, systems
from workings.lms.base import spellings
from workings.support.names import folded, squashed

_EXTENSION = re.compile(r"(\.tar)?\.[a-z]\w{0,4}$", re.IGNORECASE)
_SEPARATOR = re.compile(r"([\s_()\[\],+-]+)")
_NUMBERED_GROUP = re.compile(r"(group|team)[\W_]*\d+", re.IGNORECASE)
_SHORTEST_ID_WITHIN_A_NAME = 3
_MOST_PIECES = 25
_GIVE_GROUPS = "If that is a group, give its members with --groups"


@dataclass(frozen=True)
class Owner:
    """What one component of a path says."""

    student: str | None
    """None for a group's or a doubtful file."""
    group: str = ""
    namesakes: tuple[str, ...] = ()
    """The students it could be, where only a sheet code can tell. A lone one may be wrong."""
    doubt: str = ""
    """Why no student could be named."""
    certain: bool = False
    """The name is no coincidence, so the names beneath it do not count."""
    upload: Upload | None = None


class Owners:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = {student.id: student for student in students}
        self._by_folder = {folded(file_name(student.id)): student.id for student in students}
        self._by_alias = _index((folded(alias), s.id) for s in students for alias in _aliases(s))
        self._by_name = _index((name, s.id) for s in students for name in spellings(s.name))
        self._by_account = {
            system: _index((folded(system.account(s)), s.id) for s in students)
            for system in systems().values()
        }
        self._members = _index((s.lms.get(GROUP, ""), s.id) for s in students)
        self._groups = _index((squashed(group) or group, group) for group in self._members)
        self._owner = cache(self._read)

    def is_a_students(self, parts: tuple[str, ...]) -> bool:
        return any(self._owner(part, readings(part)) for part in parts)

    def claims(self, paths: Sequence[tuple[str, ...]]) -> list[tuple[int, Owner] | None]:
        """For each path: the outermost component that names a student or a group, and its position.

        A folder that only seems to name a student, but holds several students' files, is passed over.
        So is a folder that is named for a group and holds any one student's: it is a tutorial's.
        """
        owners = self._in_one_download({part for path in paths for part in path})
        found = [[(at, owner) for at, part in enumerate(path) if (owner := owners[part])] for path in paths]
        beneath: dict[tuple[str, ...], set[str | None]] = defaultdict(set)
        for path, named in zip(paths, found, strict=True):
            for (at, outer), (_, inner) in pairwise(named):
                if not inner.group or (outer.group and inner.group != outer.group):
                    beneath[path[: at + 1]].add(inner.student)

        def counts(path: tuple[str, ...], at: int, owner: Owner) -> bool:
            return owner.certain or len(beneath[path[: at + 1]]) < (1 if owner.group else 2)

        return [
            next((claim for claim in named if counts(path, *claim)), None)
            for path, named in zip(paths, found, strict=True)
        ]

    def same_person(self, other: Student) -> str | None:
        """Which student a row of another export is: by an id if it has one of theirs, or else by name."""
        accounts = {system: account for system in self._by_account if (account := system.account(other))}
        known = (other.id, other.email, other.lms.get("login", ""), other.lms.get("number", ""))
        hides_id = any(system.hides_id(other) for system in accounts)
        namesakes = {
            student.id
            for student in map(self._students.__getitem__, self._by_name.get(squashed(other.name), ()))
            if not (student.email and other.email)
            and not any(system.has_lasting_accounts and system.account(student) for system in accounts)
        }
        matches = (
            *(self._by_account[system].get(folded(account)) for system, account in accounts.items()),
            *(self._by_alias.get(folded(name)) for name in (known[1:] if hides_id else known)),
            namesakes,
        )
        return next((next(iter(found)) for found in matches if found and len(found) == 1), None)

    def _in_one_download(self, components: Iterable[str]) -> dict[str, Owner | None]:
        """Where a name does not show where the assignment's title ends, the other students' files do."""
        possible = {component: readings(component) for component in components}
        titled = {(one.title, one.who): one for uploads in possible.values() for one in uploads if one.title}
        under = _index(
            pair for pair, one in titled.items() if self._people(one) or self._named_groups(one.who)
        )

        def support(upload: Upload) -> int:
            others = under.get(upload.title, set())
            return len(others) - (upload.who in others)

        def likeliest(uploads: tuple[Upload, ...]) -> tuple[Upload, ...]:
            most = max(map(support, uploads), default=0)
            return tuple(upload for upload in uploads if not upload.title or support(upload) == most)

        return {part: self._owner(part, likeliest(uploads)) for part, uploads in possible.items()}

    def _read(self, component: str, uploads: tuple[Upload, ...]) -> Owner | None:
        stem = _EXTENSION.sub("", component)
        for name in (component, stem):
            if student := self._by_folder.get(folded(name)):
                return Owner(student, certain=True)
        if uploads:
            return self._of_uploads(uploads)
        groups = self._named_groups(component) or self._named_groups(stem)
        for name in (component, stem):
            if students := self._by_alias.get(folded(name)) or self._by_alias.get(name.lstrip("0")):
                return _doubt(component, students | groups) if groups else _one_of(students, component)
        if groups:
            return self._of_group(groups, set(), component)
        if _NUMBERED_GROUP.fullmatch(stem):
            return None
        students = (
            self._named_within(stem) or self._named_within(component) or self._by_name.get(squashed(stem))
        )
        return _one_of(students, component) if students else None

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

    def _named_groups(self, name: str) -> set[str]:
        """An LMS drops punctuation from a name, so that "Team 1.1" and "Team 11" may look the same."""
        groups = self._groups.get(squashed(name) or name, set())
        return groups & {name} or groups

    def _of_group(self, groups: set[str], students: set[str], who: str) -> Owner:
        """`students` are those whom the same name points to, one of whom must be a member."""
        theirs = [group for group in groups if not students or students & self._members[group]]
        if len(theirs) == 1:
            return Owner(None, theirs[0], doubt=f"it is the work of {theirs[0]}")
        return _doubt(who, groups | students)

    def _of_uploads(self, uploads: Sequence[Upload]) -> Owner:
        read = [(upload, self._people(upload), self._named_groups(upload.who)) for upload in uploads]
        # Students choose the ends of these names, and can make one look like a classmate's in another system.
        sure = {upload.system for upload, people, _ in read if people & self._holders(upload)}
        read = [reading for reading in read if reading[0].system in sure] or read
        students = {student for _, people, _ in read for student in people}
        groups = {group for _, _, named in read for group in named}
        upload = next((upload for upload, people, named in read if people or named), read[0][0])
        who = _described(upload)
        if groups:
            owner = self._of_group(groups, students, who)
        elif students:
            owner = _one_of(self._current(students, upload.system), who)
        else:
            owner = self._of_nobody(upload)
        return replace(owner, certain=bool(sure) or not upload.system.has_loose_names, upload=upload)

    def _holders(self, upload: Upload) -> set[str]:
        return self._by_account[upload.system].get(folded(upload.account), set())

    def _people(self, upload: Upload) -> set[str]:
        """The students whom one reading of a name points to."""
        system, holders = upload.system, self._holders(upload)
        if holders and system.has_lasting_accounts:
            return holders
        by_id = holders or self._by_alias.get(folded(upload.account), set()) | self._named_within(upload.who)
        agreed = {student for student in by_id if system.is_named_for(upload, self._students[student])}
        if holders:
            return agreed
        # The roster is from elsewhere, or from another assignment, which leaves the name.
        likely = agreed or self._by_name.get(squashed(upload.who), set())
        if upload.account and system.has_lasting_accounts:
            return {student for student in likely if not system.account(self._students[student])}
        return likely

    def _of_nobody(self, upload: Upload) -> Owner:
        if not upload.who and not upload.account:
            return Owner(None, doubt=f"{upload.system.name} filed it under the students who are in no group")
        if not (holders := self._holders(upload)):
            return Owner(None, doubt=f"{_described(upload)} is not on the roster. {_GIVE_GROUPS}")
        nameless = tuple(student for student in sorted(holders) if not self._students[student].name)
        doubt = f"on the roster, {upload.system.name} user {upload.account} is not called {upload.who}"
        return Owner(None, namesakes=nameless, doubt=f"{doubt}. {_GIVE_GROUPS}")

    def _current(self, students: set[str], system: System) -> set[str]:
        """A student whose login changed is in the key twice. The later entry is the current one."""
        accounts = {system.account(self._students[student]) for student in students}
        if len(students) > 1 and len(accounts) == 1 and all(accounts):
            return {next(student for student in reversed(self._students) if student in students)}
        return students


def _described(upload: Upload) -> str:
    has_both = upload.account and upload.account != upload.who
    return f"{upload.system.name} user " + (f"{upload.account} ({upload.who})" if has_both else upload.who)


def _one_of(students: set[str], who: str) -> Owner:
    if len(students) == 1:
        return Owner(next(iter(students)))
    return replace(_doubt(who, students), namesakes=tuple(sorted(students)))


def _doubt(who: str, candidates: set[str]) -> Owner:
    return Owner(None, doubt=f"{who} could be {' or '.join(sorted(candidates)[:5])}")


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
