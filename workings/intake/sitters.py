"""Who the class is. A key of versions does not say, so the log does."""

from collections.abc import Iterable, Sequence

from grader.files import file_name
from grader.records.decisions import Decisions
from grader.records.key import KeyFolder, Student
from grader.records.sitting import Sitting, has_versions
from workings.intake.log import Log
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
    students: Sequence[Student] = ()
    has_roster = False
    for entry in naming:
        if entry.kind == "roster":
            students, has_roster = _enrolled(entry.students, students), True
        elif not has_roster:
            students = _joined(students, entry.students)
    if not has_roster:
        decided = (each for made in decisions.standing.values() for _, each in made)
        folders = {
            part for entry in entries if entry.kind != "trial" for f in entry.files for part in f.parts
        }
        students = _joined(students, (Student(id=id) for each in decided if (id := each.choice.student)))
        students = _joined(
            students, (version for version in index.students if file_name(version.id) in folders)
        )
    return Sitting(key.path, tuple(students), has_roster)


def _joined(students: Sequence[Student], others: Iterable[Student]) -> list[Student]:
    find, everyone = Finder(students), {folded(student.id): student for student in students}
    for student in others:
        if not find(student.id):
            everyone.setdefault(folded(student.id), student)
    return list(everyone.values())


def _enrolled(roster: Sequence[Student], earlier: Sequence[Student]) -> list[Student]:
    """The roster, in which those who were known before keep the id that markers' decisions name."""
    find, students = Finder(roster), {student.id: student for student in roster}
    matched = set()
    for student in sorted(earlier, key=lambda each: each.id not in students):
        if (id := find(student.id)) and id not in matched:
            matched.add(id)
            students[id] = students[id].but(id=student.id)
    return list(students.values())
