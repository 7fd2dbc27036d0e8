"""Files that are not marked, but that a person should see before anything counts as unanswered."""

from collections.abc import Set

from grader.handin.contents import answers_in, code_in, is_written_on, labels_in
from grader.handin.sorts import Sort
from workings.intake.attempts import Owned, Wanted


def may_hold_any_work(owned: Owned, wanted: Wanted, has_files: bool, has_answers: bool) -> bool:
    """`has_files`: its attempt holds something to mark. `has_answers`: some attempt holds an answers file."""
    if _is_empty_document(owned, wanted):
        return False
    if not has_files:
        return True
    name = owned.own_name.lower()
    if owned.sort is Sort.HANDOUT and name.endswith((".md", ".tex", ".html", ".pdf")):
        return not has_answers or bool(owned.path and name.endswith(".pdf") and is_written_on(owned.path))
    return owned.sort in (Sort.PICTURE_OR_PAGE, Sort.DOCUMENT)


def may_hold_one_of(owned: Owned, undone: Set[str], wanted: Wanted) -> bool:
    """Whether it may hold one of these labels or functions, as a photo or the comments of a notebook can."""
    name, path = owned.own_name.lower(), owned.path
    if path is None or owned.sort is Sort.CLUTTER or _is_empty_document(owned, wanted):
        return False
    if owned.sort in (Sort.PICTURE_OR_PAGE, Sort.DOCUMENT):
        return True
    if owned.sort is Sort.HANDOUT and name.endswith(".pdf"):
        return is_written_on(path)
    if owned.sort is Sort.HANDOUT and not name.endswith((".md", ".py")):
        return False
    if owned.sort is Sort.OTHER and not name.endswith((".csv", ".tsv")):
        return False
    labels = labels_in(path, wanted.typed) & undone
    if owned.sort is Sort.CODE:
        return not all(map(str.isdigit, labels))  # `1: x` is Python too.
    if labels or name.startswith("sheet"):
        return bool(labels)
    code = code_in(path)
    return code.worked_on and bool(code.topics & undone)


def _is_empty_document(owned: Owned, wanted: Wanted) -> bool:
    """Moodle writes one for each student who typed nothing into the box beside the upload."""
    return bool(
        owned.sort is Sort.DOCUMENT and owned.path and not answers_in(owned.path, wanted.typed).worked_on
    )
