"""What a grading run tells whoever started it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import get_args

from grader.records.results import FileFate, Pending, Results, Status, load_results
from workings.marks.changes import Change
from workings.marks.result_files import Grade
from workings.support.names import some
from workings.support.printable import counted, hanging, printable
from workings.support.spreadsheet import mark_text

_MOST_LISTED = 20


@dataclass(frozen=True)
class Grading:
    folder: Path
    grades: Sequence[Grade]
    files: Sequence[FileFate]
    unclaimed: Sequence[Pending]
    changes: Sequence[Change]
    obstacles: Mapping[str, int]
    """What kept work from being marked, such as a damaged key file, and for how many students."""
    marked: Sequence[str]
    """The students who were marked in this run. Nothing had changed for the others."""
    carried_over: int
    """How many students' work came with an earlier download only."""
    set_aside: Sequence[Path]
    """Copies of result files that somebody had typed into."""
    left_out: Sequence[str]
    """Students of the last run whom the key no longer lists."""
    resubmitted: Sequence[str] = ()
    """Students whose files in this download are older than those that count."""
    removed_report: bool = False
    is_repeat: bool = False
    """The log had this download already."""
    is_trial: bool = False
    """What was marked is the build's own model answers or blank sheets."""
    missing_pages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By student."""
    black_and_white: int = 0
    """How many pages of this download were scanned with no greys."""
    pages: frozenset[str] = frozenset()
    """The names of those of `files` that are scanned pages."""

    @cached_property
    def results(self) -> Results:
        """Every part of every student, from `results.json`."""
        return load_results(self.folder)

    @property
    def waiting(self) -> int:
        """How many distinct things wait for a marker."""
        theirs = {item.subject for grade in self.grades for item in grade.pending}
        return len(theirs) + len(self.unclaimed)

    def under(self, percent: float) -> list[Grade]:
        """The students who have not reached a percentage, those with no mark included."""
        share = Fraction(str(percent)) / 100
        return [
            grade
            for grade in self.grades
            if (share > 0 if grade.score is None else grade.score < share * grade.out_of)
        ]

    def __str__(self) -> str:
        statuses = Counter(grade.status for grade in self.grades)
        pages = [file for file in self.files if file.name in self.pages]
        others = [file for file in self.files if file.name not in self.pages]
        lines = [
            _tally("student", [(status, statuses[status]) for status in get_args(Status)]),
            *([_fates("page", pages)] if pages else []),
            *([_fates("file", others)] if others or not pages else []),
        ]
        if final := [grade for grade in self.grades if grade.status == "marked"]:
            mean = Fraction(sum(grade.score or 0 for grade in final), len(final))
            lines.append(f"Mean of those marked: {mark_text(mean)} out of {mark_text(final[0].out_of)}.")
        if self.is_trial:
            lines.append(
                "This is a trial with the build's own files. It stops counting once real work comes."
            )
        if self.is_repeat:
            lines.append("This download has been graded before, so it brings nothing new.")
        if self.carried_over:
            lines.append(
                f"The work of {counted(self.carried_over, 'student')} is kept from an earlier download."
            )
        if self.resubmitted:
            lines.append(f"Handed in again since this download, and that counts: {some(self.resubmitted)}.")
        if self.changes:
            lines.append(
                f"Changed for {counted(len(self.changes), 'student')} (see {self.folder / 'changes.csv'}):"
            )
            lines += listed(map(str, self.changes))
        if self.left_out:
            lines += ["No longer in the key, so left out of the results:", *listed(self.left_out)]
        if self.obstacles:
            lines.append("Not marked, through no fault of the students:")
            lines += listed(f"{counted(count, 'student')}: {why}" for why, count in self.obstacles.items())
        if self.black_and_white:
            lines.append(
                f"Scanned in black and white: {counted(self.black_and_white, 'page')}. That can lose light "
                "pencil without a trace. If any was used, withdraw this download and scan in grey."
            )
        if self.missing_pages:
            lines.append("Scan these pages, and grade again:")
            lines += listed(f"{student}: {' '.join(pages)}" for student, pages in self.missing_pages.items())
        for path in self.set_aside:
            lines.append(f"An edited table is kept as {path}. Only `workings review` changes marks.")
        if self.removed_report:
            lines.append(
                "The class report was out of date, and is removed. `workings report` writes it again."
            )
        if self.waiting:
            lines.append(f"{counted(self.waiting, 'item')} for a marker to settle with `workings review`.")
        return printable("\n".join([*lines, f"Results are in {self.folder}."]))


def listed(entries: Iterable[str]) -> list[str]:
    lines = [hanging("  ", entry) for entry in entries]
    more = len(lines) - _MOST_LISTED
    return lines if more <= 1 else [*lines[:_MOST_LISTED], f"  and {more:,} more"]


def _fates(noun: str, files: Sequence[FileFate]) -> str:
    fates = Counter(file.fate for file in files)
    return _tally(noun, [(fate, fates[fate]) for fate in ("marked", "ignored", "review")])


def _tally(noun: str, counts: Sequence[tuple[str, int]]) -> str:
    each = ", ".join(
        f"{count:,} {'in review' if name == 'review' else name}" for name, count in counts if count
    )
    return counted(sum(count for _, count in counts), noun) + (f": {each}." if each else ".")
