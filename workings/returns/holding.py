"""Holding students back, and keeping track of who has been shown answers."""

from collections.abc import Collection, Iterable, Sequence

from grader.errors import WorkingsError, suggest
from grader.files import write_atomically
from grader.records.key import Student
from grader.records.results import StudentResult
from workings.course.owners import Owners
from workings.marks.feedback import feedback_text
from workings.marks.marked_class import MarkedClass
from workings.marks.result_files import write_results
from workings.marks.revealing import Embargo, load_holds, revealing, save_holds


def held_back(
    marked: MarkedClass, students: Sequence[Student], hold: Iterable[str], release: Iterable[str]
) -> frozenset[str]:
    """The ids of everyone who is to be held back. A student can be given by id, email address or name."""
    owners, ids = Owners(students), {student.id for student in students}

    def identified(names: Iterable[str]) -> set[str]:
        found = set()
        for name in [names] if isinstance(names, str) else names:
            if not (student := name if name in ids else owners.same_person(Student(id=name, name=name))):
                raise WorkingsError(f"There is no student {name!r}. {suggest(name, ids)}")
            found.add(student)
        return found

    return (load_holds(marked.folder, marked.key) - identified(release)) | identified(hold)


def embargo_for(marked: MarkedClass, held: Collection[str]) -> Embargo:
    groups = (result.group for result in marked.results.students)
    return Embargo.of(marked.key, held, [*groups, *([student] for student in held)])


def record_holds(marked: MarkedClass, held: frozenset[str]) -> None:
    """Store the holds, and take what they cover out of the feedback that `grade --reveal` wrote."""
    if held != load_holds(marked.folder, marked.key):
        save_holds(marked.folder, held)
    if not (held and marked.results.revealed):
        return
    embargo, results = embargo_for(marked, held), marked.results

    def covered(result: StudentResult) -> StudentResult:
        sheet = marked.sheet_of(result)
        return revealing(result, embargo.shown(result, sheet) if sheet else ())

    students = list(map(covered, results.students))
    if changed := [new for new, old in zip(students, results.students, strict=True) if new != old]:
        for result in changed:
            write_atomically(marked.folder.feedback(result.student.id), feedback_text(result, results.title))
        write_results(
            marked.folder, results, [each.model_dump_json(exclude_defaults=True) for each in students]
        )
