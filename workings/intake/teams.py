"""The log's files, sorted by whose they are. A team is a student, or a group that hands in one submission."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_name
from grader.records.codes import same_code
from grader.records.decisions import Decisions, Resolution, digest
from grader.records.key import KeyFolder, Student
from workings.course.owners import Owner, Owners
from workings.intake.attempts import Attempt, Owned, attempts_of
from workings.intake.entries import Entry, File, Parts
from workings.intake.log import Log
from workings.intake.paper_pages import RIVAL_PAGES, Leaf, SortedPages, sort_pages
from workings.intake.recognising import codes_in
from workings.intake.rows import SEVERAL_ROWS, sort_rows
from workings.lms import GROUP

_NO_OWNER = Owner(None, doubt="its path names no student on the roster")


@dataclass(frozen=True)
class Unowned:
    """A file that is nobody's until a marker assigns it. Its `problems` say why, unless it is `skipped`."""

    file: File
    path: Path | None
    download: int


@dataclass(frozen=True)
class Team:
    """All that the log and the markers hold for one submission."""

    members: tuple[Student, ...]
    """The first stands for them all in decisions."""
    attempts: tuple[Attempt, ...] = ()
    assigned: tuple[tuple[Unowned, Resolution], ...] = ()
    problems: tuple[str, ...] = ()
    revealed_at: int = 0
    """The entry that says when a member's answers were first out, if a download has come since."""
    leaves: tuple[Leaf, ...] = ()
    """Its scanned pages."""

    @property
    def id(self) -> str:
        return self.members[0].id

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members)

    @property
    def digest(self) -> str:
        files = [(o.download, o.at, o.file.model_dump_json()) for attempt in self.attempts for o in attempt]
        assigned = [
            (each.download, each.file.name, each.file.digest, choice) for each, choice in self.assigned
        ]
        leaves = [
            (leaf.file.name, leaf.file.digest, leaf.file.skipped, leaf.is_assigned) for leaf in self.leaves
        ]
        return digest(self.members, files, assigned, self.problems, self.revealed_at, leaves)


class Intake:
    """What the log comes to, for a key and the markers' decisions."""

    def __init__(self, key: KeyFolder, log: Log, decisions: Decisions) -> None:
        self._key, self._log, self._decisions = key, log, decisions.renaming(key.renamed)
        self._standing = log.standing(decisions)
        self.is_trial = log.is_trial(decisions)
        declared = [
            {key.renamed.get(id, id): group for id, group in entry.groups.items()}
            for entry in self._standing.values()
            if entry.kind == "groups"
        ]
        self._students = key.index().students
        self._all_work_in_groups = bool(declared)
        self._group_of = {
            s.id: declared[-1].get(s.id, "") if declared else s.lms.get(GROUP, "") for s in self._students
        }
        self.owners = Owners([s.but(lms=s.lms | {GROUP: self._group_of[s.id]}) for s in self._students])

    @cached_property
    def unowned(self) -> list[Unowned]:
        """Each once, however many downloads hold it."""
        folder = self._log.folder
        pages = [Unowned(each.file, each.file.path(folder), each.download) for each in self._pages.unowned]
        distinct = {each.file.subject: each for each in reversed([*self._sorted[1], *pages])}
        return sorted(distinct.values(), key=lambda each: (each.file.name, each.file.digest))

    @cached_property
    def teams(self) -> list[Team]:
        """Everybody is in one."""
        owned, _, contested = self._sorted
        named = {each.owner.group for each in owned}
        members: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in self._students:
            group = self._group_of[student.id]
            in_group = group and (self._all_work_in_groups or group in named)
            members[("", group) if in_group else (student.id, "")].append(student)
        team_of = {student.id: team for team, students in members.items() for student in students}
        files, assigned = defaultdict(list), defaultdict(list)
        for each in sorted(owned, key=lambda each: each.download):
            owner = each.owner
            files[team_of[owner.student] if owner.student else ("", owner.group)].append(each)
        for stray in self.unowned:
            choice = self._decisions.on(stray.file.subject).choice
            if choice and choice.student in team_of and stray.path and not stray.file.page:
                assigned[team_of[choice.student]].append((stray, choice))
        return [
            self._team(students, attempts_of(files[team]), assigned[team], contested)
            for team, students in members.items()
        ]

    def _team(
        self,
        students: Sequence[Student],
        attempts: tuple[Attempt, ...],
        assigned: Sequence[tuple[Unowned, Resolution]],
        contested: set[str],
    ) -> Team:
        scanned = [pages for student in students if (pages := self._pages.owned.get(student.id))]
        leaves = tuple(leaf for pages in scanned for leaf in pages)
        problems = [SEVERAL_ROWS] if any(student.id in contested for student in students) else []
        if any(student.id in self._pages.contested for student in students):
            problems.append(RIVAL_PAGES)
        if sum(any(not leaf.file.skipped for leaf in pages) for pages in scanned) > 1:
            problems.append("Several members of this group handed in pages.")
        newest = max([0, *(each[0].download for each in attempts), *(each.download for each, _ in assigned)])
        # Those who sat an exam did so together, whenever their rows were scanned.
        sat = any(o.file.row for each in attempts for o in each) or any(s.file.row for s, _ in assigned)
        ids = (id for student in students for id in (student.id, *self._earlier_ids[student.id]))
        reveals = (self._log.revealed_at(id, counting_classmates=not sat) or newest for id in ids)
        return Team(
            tuple(sorted(students, key=lambda student: student.id)),
            attempts,
            tuple(assigned),
            tuple(problems),
            min((number for number in reveals if number < newest), default=0),
            leaves,
        )

    @cached_property
    def _earlier_ids(self) -> Mapping[str, list[str]]:
        earlier = defaultdict(list)
        for old, new in self._key.renamed.items():
            earlier[new].append(old)
        return earlier

    @cached_property
    def _pages(self) -> SortedPages:
        leaves = (
            Leaf(file, file.page, number)
            for number, entry in self._standing.items()
            for file in entry.files
            if file.page
        )
        return sort_pages(leaves, self._students, self._decisions)

    @cached_property
    def decisions(self) -> Decisions:
        """The markers' decisions, with those on any member of a group taken as the group's."""
        return self._decisions.for_groups(self.leads)

    @cached_property
    def leads(self) -> Mapping[str, str]:
        return {member: team.id for team in self.teams for member in team.ids[1:]}

    @cached_property
    def _sorted(self) -> tuple[list[Owned], list[Unowned], set[str]]:
        folder = self._log.folder
        owned, unowned = [], []
        for number, entry in self._standing.items():
            for file, at, owner in self._claimed(entry):
                if (owner.student or owner.group) and not is_clutter(file.parts[: at + 1]):
                    owned.append(Owned(file, file.path(folder), number, owner, at))
                else:
                    cause = file.trouble or f"cannot be given to a student: {owner.doubt}"
                    problems = file.problems if file.role and not file.folder else (f"{file.name} {cause}.",)
                    unowned.append(Unowned(file.but(problems=problems), file.path(folder), number))
        tables = {
            number: entry.files for number, entry in self._standing.items() if any(f.row for f in entry.files)
        }
        if not tables:
            return owned, unowned, set()
        rows = sort_rows(tables, self._students)
        owned += [Owned(file, file.path(folder), table, Owner(id), 0) for id, table, file in rows.owned]
        unowned += [Unowned(file, file.path(folder), table) for table, file in rows.unowned]
        return owned, unowned, rows.contested

    def _claimed(self, entry: Entry) -> Iterator[tuple[File, int, Owner]]:
        files = [file for file in entry.files if not (file.row or file.page)]
        claims = [claim or (0, _NO_OWNER) for claim in self.owners.claims([file.parts for file in files])]
        namesakes: dict[Parts, list[File]] = defaultdict(list)
        for file, (at, owner) in zip(files, claims, strict=True):
            if owner.namesakes:
                namesakes[file.parts[: at + 1]].append(file)
        for file, (at, owner) in zip(files, claims, strict=True):
            if file.role:
                owner = replace(_NO_OWNER, student=self._by_folder.get(file.folder), upload=owner.upload)
            elif owner.namesakes:
                student = self._by_sheet_code(namesakes[file.parts[: at + 1]], owner.namesakes)
                owner = replace(owner, student=student)
            yield file, at, owner

    @cached_property
    def _by_folder(self) -> dict[str, str]:
        return {file_name(student.id): student.id for student in self._students}

    def _by_sheet_code(self, files: Sequence[File], namesakes: Sequence[str]) -> str | None:
        """Which of several students of one name handed these in, if the files carry just one's code."""
        with suppress(WorkingsError, OSError):
            codes = [code for file in files for code in codes_in(file, self._log.folder)]
            found = [
                student
                for student in namesakes
                if any(
                    same_code(sheet.code, code)
                    for sheet in self._key.sheets(student).sheets
                    for code in codes
                )
            ]
            return found[0] if len(found) == 1 else None
        return None


def is_clutter(parts: Parts) -> bool:
    return "__MACOSX" in parts or parts[-1].startswith("._")
