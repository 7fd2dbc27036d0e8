"""Which worked solutions go back with a student's sheet."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader.records.key import KeyFolder, Sheet
from grader.records.paper import is_spare
from grader.records.results import StudentResult
from workings.course.build_folder import BuildFolder
from workings.marks.typeset import built_views

_FORMATS = ("pdf", "html", "md", "tex")
_EMBARGOED = "Some solutions are left out until nobody is held back, as they would answer their questions too"
_UNWORKED = "Solutions are in plain text, as no typeset ones were found (build with html), for"


@dataclass(frozen=True)
class Solutions:
    """Questions are given by their numbers."""

    given: frozenset[int] = frozenset()
    withheld: frozenset[int] = frozenset()
    files: tuple[Path, ...] = ()
    """The whole solution as it was built, where it cannot be had question by question."""
    remarks: tuple[str, ...] = ()
    """For the instructor."""


def solutions_for(key: KeyFolder, result: StudentResult, sheet: Sheet, labels: Collection[str]) -> Solutions:
    """A question's working can answer any of its parts, so all must be among the `labels` to reveal."""
    owner = key.issued_to(result.sheet_of or result.student.id, sheet.code)
    if key.sheets(owner).sheets[-1].code != sheet.code:
        return Solutions(remarks=("No worked solution, as they did not answer their current sheet",))
    if result.sheet_of not in ("", *result.group) and not is_spare(result.sheet_of):
        return Solutions(remarks=("No worked solution, as they answered a classmate's sheet",))
    numbered = dict(enumerate(sheet.questions, 1))
    given = frozenset(n for n, question in numbered.items() if all(p.label in labels for p in question.parts))
    withheld = frozenset(numbered) - given
    files: tuple[Path, ...] = ()
    remarks = [_EMBARGOED] if withheld else []
    if given and not built_views(key, owner, sheet, solution=True):
        files = () if withheld else _built(BuildFolder.around(key).solution_of(owner))
        remarks += [] if files else [_UNWORKED]
    return Solutions(given, withheld, files, tuple(remarks))


def _built(folder: Path) -> tuple[Path, ...]:
    """In the most readable format."""
    for kind in _FORMATS:
        if (path := folder / f"solution.{kind}").exists():
            figures = sorted([*folder.glob("*.svg"), *folder.glob("picture-*")])
            return (path, *figures) if kind == "md" else (path,)
    return ()
