"""Whose each scanned page is, when any number of stacks have come."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import StatisticsError, correlation

from grader.records.decisions import Decisions
from grader.records.key import Student
from workings.intake.entries import File
from workings.intake.rows import Finder
from workings.scans.pages import ScannedPage, Seen

RIVAL_PAGES = "Different pages were scanned as this student's. Assign or ignore each of them."
_SAME_HAND = 0.85


@dataclass(frozen=True)
class Leaf:
    """A page of the log."""

    file: File
    page: ScannedPage
    download: int
    is_assigned: bool = False

    def but(self, **changes: object) -> "Leaf":
        return replace(self, file=self.file.but(**changes))


@dataclass
class SortedPages:
    owned: dict[str, list[Leaf]] = field(default_factory=lambda: defaultdict(list))
    """By student, in the order of the log. Those that do not count are `skipped`."""
    unowned: list[Leaf] = field(default_factory=list)
    """With those that a marker assigned."""
    contested: set[str] = field(default_factory=set)


class BubbledIds:
    """Who a bubbled id is. A grid has no letters, so the digits of `s1234567` are enough."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._find, self._digits = Finder(students), defaultdict(list)
        for student in students:
            self._digits[re.sub(r"\D", "", student.id).lstrip("0")].append(student.id)

    def __call__(self, bubbled: str) -> str | None:
        alike = self._digits.get(bubbled.lstrip("0"), []) if len(bubbled.lstrip("0")) > 3 else []
        return self._find(bubbled) or (alike[0] if len(alike) == 1 else None)


def named_on(files: Iterable[File]) -> tuple[Student, ...]:
    """Those whom bubbled ids could be, for an exam that has no roster."""
    ids = (file.page.bubbled_id.text for file in files if file.page and file.page.bubbled_id)
    return tuple(Student(id=id) for id in dict.fromkeys(ids) if id.strip("0"))


def sort_pages(leaves: Iterable[Leaf], students: Sequence[Student], decisions: Decisions) -> SortedPages:
    result, find, ids = SortedPages(), BubbledIds(students), {student.id for student in students}
    theirs: dict[str, list[Leaf]] = defaultdict(list)
    for leaf in _each_once(leaves):
        page, choice = leaf.page, decisions.on(leaf.file.subject).choice
        if leaf.file.skipped:
            result.unowned.append(leaf)
        elif choice or decisions.on(leaf.file.subject).conflict:
            result.unowned.append(_referred(leaf, page.trouble or "was set aside for a marker"))
            if choice and choice.student in ids:
                theirs[choice.student].append(replace(leaf, is_assigned=True))
        elif page.trouble:
            result.unowned.append(_referred(leaf, page.trouble))
        elif page.holder in ids and (page.is_model or not page.bubbled_id):
            theirs[page.holder].append(leaf)
        elif page.is_blank or page.is_model:
            result.unowned.append(leaf.but(skipped="blank" if page.is_blank else "nobody's model answers"))
        elif page.bubbled_id and (student := find(page.bubbled_id.text)):
            theirs[student].append(leaf)
        else:
            result.unowned.append(_referred(leaf, _no_id(page.bubbled_id or Seen())))
    for student, own in theirs.items():
        _settle(student, own, result)
    return result


def _each_once(leaves: Iterable[Leaf]) -> Iterator[Leaf]:
    """The very same picture may come again under another name. One that was read beats one that was not."""
    leaves, first = list(leaves), dict[str, Leaf]()
    for leaf in sorted(leaves, key=lambda leaf: (bool(leaf.file.skipped), not leaf.page.stamp)):
        first.setdefault(leaf.file.digest, leaf)
    for leaf in leaves:
        if (original := first[leaf.file.digest]) is leaf:
            yield leaf
        elif original.file.name != leaf.file.name:
            yield leaf.but(skipped="blank" if leaf.page.is_blank else f"a repeat of {original.file.name}")


def _no_id(bubbled: Seen) -> str:
    if bubbled.doubt:
        return f"has an id that cannot be read. {bubbled.doubt}"
    return f"has the id {bubbled.text}, which is no student's" if bubbled.text else "has no id"


def _referred(leaf: Leaf, cause: str) -> Leaf:
    which = f" (page {leaf.page.number} of {leaf.page.holder})" if leaf.page.stamp else ""
    return leaf.but(problems=(f"{leaf.file.name}{which} {cause.removesuffix('.')}.",))


def _settle(student: str, leaves: Sequence[Leaf], result: SortedPages) -> None:
    """A student's pages count if they are of one paper, and no two different ones have one number."""
    used = {leaf.page.stamp for leaf in leaves if not leaf.page.is_blank or leaf.is_assigned}
    inked = {(leaf.page.stamp, leaf.page.number) for leaf in leaves if not leaf.page.is_blank}
    # A blank twin of a used page shows an unused copy, whose other pages must not stand in for missing ones.
    with_unused = {
        (leaf.download, leaf.page.stamp)
        for leaf in leaves
        if leaf.page.is_blank and (leaf.page.stamp, leaf.page.number) in inked
    }
    counted = []
    for leaf in leaves:
        page = leaf.page
        if page.stamp not in used or (page.is_blank and (leaf.download, page.stamp) in with_unused):
            result.owned[student].append(leaf.but(skipped="blank, and taken to be unused"))
        else:
            counted.append(leaf)
    first: dict[int, Leaf] = {}
    read = [leaf for leaf in counted if leaf.page.stamp]
    disputed = {
        leaf.page.number
        for leaf in read
        if not is_same_page(first.setdefault(leaf.page.number, leaf).page, leaf.page) or len(used - {""}) > 1
    }
    for leaf in counted:
        if leaf.page.number in disputed and not leaf.is_assigned:
            cause = f"is one of several different pages that are scanned as {student}'s"
            result.unowned.append(_referred(leaf, cause))
        else:
            result.owned[student].append(leaf)
    if disputed:
        result.contested.add(student)


def is_same_page(one: ScannedPage, other: ScannedPage) -> bool:
    """Whether two scans are of one piece of paper, and not of two students' copies."""
    if one.stamp != other.stamp:
        return False
    pairs = [(seen, other.fields[label]) for label, seen in one.fields.items()]
    pairs = [(a, b) for a, b in pairs if not (a.is_hidden or b.is_hidden)]
    if any(a.text != b.text for a, b in pairs if not (a.doubt or b.doubt)):
        return False
    if sum(bool(a.doubt) != bool(b.doubt) for a, b in pairs) > max(1, len(pairs) // 3):
        return False
    both = [box for box in one.writing if box in other.writing]
    return all(_is_same_hand(one.writing[box], other.writing[box]) for box in both)


def _is_same_hand(one: str, other: str) -> bool:
    try:
        return one == other or correlation(list(map(int, one)), list(map(int, other))) >= _SAME_HAND
    except StatisticsError:
        return False
