"""Which of one student's files are marked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from grader.handin.contents import (
    Contents,
    answers_in,
    code_in,
    is_empty_page,
    is_written_on,
    labels_in,
)
from grader.handin.sorts import Sort
from grader.handin.submission import Submission
from grader.records.results import FileFate
from workings.intake.versions import Owned, latest
from workings.support.names import some

_Candidate: TypeAlias = tuple[Owned, Contents]

_MOST_VERSIONS = 50
_IGNORED = {
    Sort.CLUTTER: "made by a tool",
    Sort.HANDOUT: "part of the handout",
}


@dataclass(frozen=True)
class Wanted:
    """What the assignment asks for."""

    answers: bool = True
    functions: Collection[str] | None = None
    """The functions' names: empty where there are none, None where they are not known."""
    labels: Collection[str] = ()
    """Of the typed parts, where they are known."""


@dataclass
class _Choice:
    files: Sequence[Owned]
    assigned: Collection[str]
    fates: dict[int, tuple[Literal["marked", "ignored", "review"], str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    chosen: list[Contents] = field(default_factory=list)
    versions: set[int] = field(default_factory=set)
    """The answers file that is marked, and its earlier versions."""

    def readable(self, *sorts: Sort) -> list[tuple[Owned, Path]]:
        return [(owned, owned.file.path) for owned in self.files if owned.file.path and owned.sort in sorts]

    def refer(self, files: Sequence[Owned], problem: str) -> None:
        self.fates |= {id(owned): ("review", problem) for owned in files}
        self.problems.append(problem)

    def pick(self, what: str, candidates: Sequence[_Candidate], *tiers: Sequence[_Candidate]) -> Owned | None:
        """The one file of the first tier that has any, or None if there is none or there are rivals."""
        by_a_marker = [candidate for candidate in candidates if candidate[0].file.name in self.assigned]
        tier = next(filter(None, (by_a_marker, *tiers)), None)
        if not tier:
            return None
        current = latest(tier) if len(tier) <= _MOST_VERSIONS else tier
        if len({contents.digest for _, contents in current if contents.worked_on}) > 1:
            rivals = [owned for owned, _ in current]
            self.refer(rivals, f"There are different {what} and nothing to choose by: {_listed(rivals)}.")
            return None
        chosen, its = min(current, key=lambda candidate: (candidate[0].late, len(candidate[0].file.name)))
        in_tier = {id(owned) for owned, _ in tier}
        for owned, contents in candidates:
            if not contents.worked_on:
                reason = "blank, or as it was handed out"
            elif contents.digest == its.digest:
                reason = f"the same as {chosen.file.name}"
            elif id(owned) in in_tier:
                reason = f"replaced by the later {chosen.file.name}"
            else:
                reason = f"{chosen.file.name} is marked instead"
            self.fates[id(owned)] = ("ignored", reason)
        self.fates[id(chosen)] = ("marked", "")
        self.chosen.append(its)
        self.versions |= {id(owned) for owned, _ in tier if owned.sort is not Sort.CODE}
        return chosen


def choose(
    files: Sequence[Owned], wanted: Wanted, assigned: Collection[str]
) -> tuple[Submission | None, list[FileFate]]:
    """One student's submission, if their files hold one, and what became of each file."""
    choice = _Choice(files, assigned)
    answers, has_answers = _answers(choice) if wanted.answers else (None, False)
    code, has_code = (
        _code(choice, wanted.functions) if wanted.functions is None or wanted.functions else (None, False)
    )
    if not any(owned.file.name in assigned for owned in files):
        for owned in files:
            if owned.file.trouble and owned.sort is not Sort.CLUTTER:
                choice.refer([owned], f"{owned.file.name} {owned.file.trouble}.")
    suspects: list[Owned] = []
    if not (has_answers if wanted.answers else has_code):
        suspects += [owned for owned in files if _may_hold_work(owned, answers, code)]
    if wanted.functions and not has_code:
        suspects += [o for o in files if "function" in o.own_name.lower() and o.sort not in _IGNORED]
    unread = list({id(owned): owned for owned in suspects if id(owned) not in choice.fates}.values())
    if unread:
        choice.refer(unread, f"The work may be in a file that cannot be marked: {_listed(unread)}.")
    undone = set() if choice.problems else _undone(choice, wanted)
    others = [owned for owned in files if undone and id(owned) not in choice.versions]
    if elsewhere := [owned for owned in others if _may_hold(owned, undone)]:
        problem = f"What is left unanswered may be in a file that is not read for it: {_listed(elsewhere)}."
        choice.refer([owned for owned in elsewhere if owned is not code], problem)
    fates = [_fate(owned, choice) for owned in files]
    if not (answers or code or choice.problems):
        return None, fates
    submission = Submission(
        answers=answers.file.path if answers else None,
        code=code.file.path if code else None,
        late=any(owned.late for owned, fate in zip(files, fates, strict=True) if fate.fate != "ignored"),
        problems=tuple(choice.problems[:_MOST_VERSIONS]),
    )
    return submission, fates


def _fate(owned: Owned, choice: _Choice) -> FileFate:
    ignored = owned.file.skipped or _IGNORED.get(owned.sort, "not one of the files that were asked for")
    fate, reason = choice.fates.get(id(owned), ("ignored", ignored))
    return FileFate(name=owned.file.name, student=owned.claim.student, fate=fate, reason=reason)


def _answers(choice: _Choice) -> tuple[Owned | None, bool]:
    """The answers file, and whether the student has answered anything in some file."""
    texts = [(owned, answers_in(path, ())) for owned, path in choice.readable(Sort.TEXT)]
    documents = [
        (owned, Contents(True)) for owned, _ in choice.readable(Sort.DOCUMENT) if not _is_empty_page(owned)
    ]
    named = [text for text in texts if "answer" in text[0].own_name.lower() or text[1].has_header]
    begun = [text for text in named if text[1].worked_on]
    unanswered = set.intersection(*(set(contents.blanks) for _, contents in begun)) if begun else set()
    worked = (
        # Another file is only notes, unless it answers what the answers file leaves blank.
        begun + [text for text in texts if text[1].topics & unanswered],
        [text for text in texts if text[1].topics],
        sorted(documents, key=lambda document: "answer" not in document[0].own_name.lower())[:1],
        [text for text in texts if text[1].worked_on and text[0].own_name.lower().endswith(".txt")],
    )
    blank = named or [text for text in texts if text[0].own_name.lower().endswith(".txt")]
    return choice.pick("answers files", texts + documents, *worked, blank), any(worked)


def _code(choice: _Choice, functions: Collection[str] | None) -> tuple[Owned | None, bool]:
    """The Python file or notebook, and whether the student has written anything in some file."""
    paths = choice.readable(Sort.CODE)
    files = [(owned, code_in(path, ignore_layout=len(paths) > 1)) for owned, path in paths]
    named = [file for file in files if "function" in file[0].own_name.lower()]
    asked = set(functions or (name for _, contents in named for name in contents.topics))
    worked = [file for file in files if file[1].worked_on and (not asked or file[1].topics & asked)]
    misnamed = [file for file in named if file[1].worked_on]
    others = [file for file in files if file[1].worked_on] if not named else []
    chosen = choice.pick("files of code", files, worked, misnamed, named, others, files)
    return chosen, bool(worked or misnamed)


def _may_hold_work(owned: Owned, answers: Owned | None, code: Owned | None) -> bool:
    """Whether a person should look at this file before the student is taken to have answered nothing."""
    if _is_empty_page(owned):
        return False
    if not (answers or code):
        return owned.sort is not Sort.CLUTTER
    name, path = owned.own_name.lower(), owned.file.path
    if owned.sort is Sort.HANDOUT and name.endswith((".md", ".tex", ".html", ".pdf")):
        return not answers or bool(path and name.endswith(".pdf") and is_written_on(path))
    return owned.sort in (Sort.PICTURE_OR_PAGE, Sort.DOCUMENT)


def _undone(choice: _Choice, wanted: Wanted) -> set[str]:
    """The labels and functions for which the chosen files hold nothing."""
    asked = {*wanted.labels, *(wanted.functions or ())}.union(*(its.blanks for its in choice.chosen))
    return asked.difference(*(its.topics for its in choice.chosen if its.worked_on))


def _may_hold(owned: Owned, undone: set[str]) -> bool:
    """Whether a file may hold one of the `undone`, as a photo or the comments of a notebook can."""
    name, path = owned.own_name.lower(), owned.file.path
    if path is None or owned.sort is Sort.CLUTTER or _is_empty_page(owned):
        return False
    if owned.sort in (Sort.PICTURE_OR_PAGE, Sort.DOCUMENT):
        return True
    if owned.sort is Sort.HANDOUT and name.endswith(".pdf"):
        return is_written_on(path)
    if owned.sort is Sort.HANDOUT and not name.endswith((".md", ".py")):
        return False
    if owned.sort is Sort.OTHER and not name.endswith((".csv", ".tsv")):
        return False
    labels = labels_in(path, ()) & undone
    if owned.sort is Sort.CODE:
        return not all(map(str.isdigit, labels))  # `1: x` is Python too.
    if labels or name.startswith("sheet"):
        return bool(labels)
    code = code_in(path)
    return code.worked_on and bool(code.topics & undone)


def _is_empty_page(owned: Owned) -> bool:
    path = owned.file.path
    return bool(owned.own_name.lower() == "onlinetext.html" and path and is_empty_page(path))


def _listed(files: Sequence[Owned]) -> str:
    return some([owned.file.name for owned in files])
