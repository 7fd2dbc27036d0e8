"""Who the class is. A key of versions does not say, so the log does."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from grader.files import file_name
from grader.records.decisions import Decisions
from grader.records.key import KeyFolder, Student
from grader.records.sitting import Sitting, has_versions
from workings.intake.log import Log
from workings.intake.paper_pages import BubbledIds
from workings.intake.rows import Finder
from workings.support.names import folded


def with_class(key: KeyFolder, log: Log, decisions: Decisions) -> KeyFolder:
    """For a key of versions, once a roster or a scan has come: the key with those who sat it."""
    key, entries = KeyFolder(key.path), log.standing(decisions).values()
    naming = [entry for entry in entries if entry.kind != "reveal" and entry.students]
    has_rows = any(
        file.row or file.page for entry in entries if entry.kind != "trial" for file in entry.files
    )
    if not ((naming or has_rows) and has_versions(index := key.index())):
        return key
    decided = (each for made in decisions.standing.values() for _, each in made)
    named = [entry.students for entry in naming]
    named.append(tuple(Student(id=id) for each in decided if (id := each.choice.student)))
    if rosters := [entry.students for entry in naming if entry.kind == "roster"]:
        find = (BubbledIds if index.on_paper else Finder)(rosters[-1])
        return Sitting(key.path, rosters[-1], True, _renamed(chain(*named), rosters, find))
    folders = {part for entry in entries if entry.kind != "trial" for f in entry.files for part in f.parts}
    versions = [version for version in index.students if file_name(version.id) in folders]
    students: Sequence[Student] = ()
    for others in (*named, versions):
        students = _joined(students, others)
    return Sitting(key.path, tuple(students), False, {})


def _joined(students: Sequence[Student], others: Iterable[Student]) -> list[Student]:
    find, everyone = Finder(students), {folded(student.id): student for student in students}
    for student in others:
        if not find(student.id):
            everyone.setdefault(folded(student.id), student)
    return list(everyone.values())


def _renamed(
    earlier: Iterable[Student], rosters: Iterable[Sequence[Student]], find: Callable[[str], str | None]
) -> dict[str, str]:
    """An earlier id stands for whoever would now get a paper that has it."""
    found = {student.id: find(student.id) for student in earlier}
    # Two on one roster are two people, even if one has left and their ids are alike.
    listed = [{student.id for student in roster} for roster in rosters]
    return {
        old: new
        for old, new in found.items()
        if new and new != old and not any({old, new} <= ids for ids in listed)
    }
