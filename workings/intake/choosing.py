"""From all of a student's attempts to the answers file and the file of code that are marked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from grader.handin.contents import Contents, answers_in, code_in
from grader.handin.sorts import Sort
from grader.handin.source import imported_by
from grader.handin.submission import Submission
from grader.records.results import FileFate
from workings.intake.attempts import Attempt, Owned, Wanted
from workings.intake.later import Version, When, arrivals, latest
from workings.intake.suspects import may_hold_any_work, may_hold_one_of
from workings.support.names import some

_Read: TypeAlias = tuple[Owned, Contents]
_Fate: TypeAlias = Literal["marked", "review", "ignored"]

_MOST_PROBLEMS = 50
_MODULE = re.compile(r"(\w+)(?:[ -]\(?\d+\)?)?\.(?:py|ipynb)(?:\.txt)?")
_FATES: tuple[_Fate, ...] = ("marked", "review", "ignored")
_IGNORED = {Sort.CLUTTER: "made by a tool", Sort.HANDOUT: "part of the handout"}


@dataclass(frozen=True)
class Chosen:
    submission: Submission
    fates: Sequence[tuple[Owned, FileFate]]
    """Each distinct file, and what became of it."""
    counted: Sequence[Owned]
    replaced: frozenset[str]
    """The digests of the work that later files replaced."""
    arrived: int
    """The download in which the newest of what counts, or waits, first came."""


@dataclass(frozen=True)
class _Offer:
    """What one attempt holds of one sort of file."""

    read: Sequence[_Read]
    work: Sequence[_Read]
    """The likeliest files to hold the student's work."""
    blank: Sequence[_Read]
    """What to mark if no attempt holds work."""


def choose(attempts: Sequence[Attempt], wanted: Wanted, student: str) -> Chosen:
    """A file that was not sent again still counts. Whatever else may hold work is a problem for a marker."""
    choice = _Choice([tuple(owned.given(wanted) for owned in attempt) for attempt in attempts], wanted)
    answers = choice.pick("answers files", _answers_offered) if wanted.typed else None
    code = choice.pick("files of code", _code_offered) if wanted.functions else None
    helpers, amended = choice.pick_helpers(code)
    choice.look_for_other_work(answers, code)
    fates = choice.fates(student)
    in_use = [owned for owned, fate in fates if fate.fate != "ignored"]
    submission = Submission(
        answers=answers.path if answers else None,
        code=code.path if code else None,
        late=any(owned.late for owned in in_use),
        problems=tuple(dict.fromkeys(choice.problems))[:_MOST_PROBLEMS],
        helpers={name: owned.path for name, owned in helpers.items() if owned.path},
        amended=amended,
    )
    arrived = max((choice.arrived.get(o.file.digest or "?", o.download) for o in in_use), default=0)
    counted = [slot.chosen.owned for slot in (answers, code) if slot and slot.chosen]
    return Chosen(submission, fates, [*counted, *helpers.values()], frozenset(choice.replaced), arrived)


@dataclass(frozen=True)
class _Slot:
    """The place of the answers file, or of the file of code."""

    chosen: Version | None
    """None where there is no file, or there are rivals."""
    current: Sequence[Version]
    """The work that nothing replaces."""
    offers: Sequence[_Offer]
    """One for each attempt."""

    @property
    def path(self) -> Path | None:
        return self.chosen.owned.path if self.chosen else None


@dataclass
class _Choice:
    attempts: Sequence[Attempt]
    wanted: Wanted
    problems: list[str] = field(default_factory=list)
    replaced: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.arrived = arrivals(self.attempts)
        self._fates: dict[int, tuple[_Fate, str]] = {}
        self._versions: set[int] = set()
        """The answers file that is marked, and its earlier versions."""

    def _refer(self, files: Sequence[Owned], problem: str) -> None:
        self._fates |= {id(owned): ("review", problem) for owned in files}
        self.problems.append(problem)

    def _dated(self, files: Sequence[_Read]) -> Iterator[Version]:
        if files:
            when = When.of([owned for owned, _ in files], self.arrived)
            yield from (Version(owned, contents, when) for owned, contents in files)

    def pick(self, what: str, offered: Callable[[Attempt, Wanted], _Offer]) -> _Slot:
        offers = [offered(attempt, self.wanted) for attempt in self.attempts]
        work = [version for offer in offers for version in self._dated(offer.work)]
        versions = work or [version for offer in offers for version in self._dated(offer.blank)]
        if not versions:
            return _Slot(None, (), offers)
        current = latest(versions)
        if len({version.contents.digest for version in current if version.contents.worked_on}) > 1:
            rivals = [version.owned for version in current]
            self._refer(rivals, f"There are different {what} and nothing to choose by: {_listed(rivals)}.")
            return _Slot(None, current if work else (), offers)
        chosen = min(
            current,
            key=lambda v: (not v.contents.worked_on, v.owned.late, len(v.owned.file.name), v.owned.file.name),
        )
        name, among = chosen.owned.file.name, {id(version.owned) for version in versions}
        for owned, contents in (read for offer in offers for read in offer.read):
            if not contents.worked_on:
                reason = "blank, or as it was handed out"
            elif contents.digest == chosen.contents.digest:
                reason = f"the same as {name}"
            elif id(owned) in among:
                reason = f"replaced by the later {name}"
                self.replaced.add(owned.file.digest)
            else:
                reason = f"{name} is marked instead"
            self._fates[id(owned)] = ("ignored", reason)
        self._fates[id(chosen.owned)] = ("marked", "")
        self._versions |= {id(version.owned) for version in versions if version.owned.sort is not Sort.CODE}
        return _Slot(chosen, current if work else (), offers)

    def pick_helpers(self, code: _Slot | None) -> tuple[dict[str, Owned], tuple[str, ...]]:
        """The latest of each other file that the code imports, and the digests of any that came later."""
        if not (code and code.chosen and code.path):
            return {}, ()
        main = code.chosen.owned
        versions: dict[str, list[Version]] = defaultdict(list)
        for offer in code.offers:
            for version in self._dated(offer.read):
                named = _MODULE.fullmatch(version.owned.own_name)
                if named and named[1] != "functions" and version.owned.file.digest != main.file.digest:
                    versions[named[1]].append(version)
        # A notebook stands in for a module only where there is no other file of that name.
        current = {
            name: latest([one for one in its if ".ipynb" not in one.owned.own_name] or its)
            for name, its in versions.items()
        }
        paths = {name: path for name, its in current.items() if (path := its[0].owned.path)}
        helpers = {name: current[name][0].owned for name in imported_by(code.path, paths)}
        for name, owned in helpers.items():
            self._fates |= {
                id(one.owned): ("ignored", f"{owned.file.name} is used instead") for one in versions[name]
            }
            self._fates[id(owned)] = ("marked", "")
            if len({one.contents.digest for one in current[name]}) > 1:
                rivals = [one.owned for one in current[name]]
                self._refer(
                    rivals, f"There are different helper files and nothing to choose by: {_listed(rivals)}."
                )
        digests = [{owned.file.digest for owned in attempt} for attempt in self.attempts]
        came_with_it = next(its for its in digests if main.file.digest in its)
        return helpers, tuple(sorted({owned.file.digest for owned in helpers.values()} - came_with_it))

    def look_for_other_work(self, answers: _Slot | None, code: _Slot | None) -> None:
        slots = [slot for slot in (answers, code) if slot]
        in_play = [at for at, attempt in enumerate(self.attempts) if not self._is_past(attempt, slots)]
        for at in in_play:
            self._check(at, slots, answers, code)
        if self.problems or not (undone := self._undone(slots)):
            return
        elsewhere = [
            owned
            for at in in_play
            for owned in self.attempts[at]
            if not owned.file.role
            and id(owned) not in self._versions
            and owned.file.digest not in self.replaced
            and may_hold_one_of(owned, undone, self.wanted)
        ]
        if elsewhere:
            problem = (
                f"What is left unanswered may be in a file that is not read for it: {_listed(elsewhere)}."
            )
            self._refer(
                [o for o in elsewhere if not (code and code.chosen and o is code.chosen.owned)], problem
            )

    def _is_past(self, attempt: Attempt, slots: Sequence[_Slot]) -> bool:
        """Whether later attempts hold every sort of file that is wanted."""
        when = When.of(
            [owned for owned in attempt if owned.sort is not Sort.CLUTTER] or attempt, self.arrived
        )
        return all(slot.current and all(v.when.is_after(when) for v in slot.current) for slot in slots)

    def _check(self, at: int, slots: Sequence[_Slot], answers: _Slot | None, code: _Slot | None) -> None:
        """Refer the files of one attempt that could not be opened, or that stand where work should be."""
        attempt = [owned for owned in self.attempts[at] if owned.sort is not Sort.CLUTTER]
        for owned in attempt:
            self.problems += owned.file.problems
            if owned.file.role == "aside":
                self._fates[id(owned)] = ("review", " ".join(owned.file.problems))
            if owned.file.trouble:
                self._refer([owned], f"{owned.file.name} {owned.file.trouble}.")
        offers = [slot.offers[at] for slot in slots]
        suspects = []
        if not (slots[0].current and any(offer.work for offer in offers)):
            has_files = any(offer.work or offer.blank for offer in offers)
            has_answers = bool(answers and answers.chosen)
            suspects += [o for o in attempt if may_hold_any_work(o, self.wanted, has_files, has_answers)]
        if code and not code.current:
            suspects += [o for o in attempt if "function" in o.own_name.lower() and o.sort not in _IGNORED]
        unread = {id(o): o for o in suspects if id(o) not in self._fates and not o.file.role}
        if files := list(unread.values()):
            self._refer(files, f"The work may be in a file that cannot be marked: {_listed(files)}.")

    def _undone(self, slots: Sequence[_Slot]) -> set[str]:
        """The labels and functions for which the chosen files hold nothing."""
        chosen = [slot.chosen.contents for slot in slots if slot.chosen]
        asked = {part.label for part in self.wanted.typed} | self.wanted.functions
        return asked.difference(*(contents.topics for contents in chosen if contents.worked_on))

    def fates(self, student: str) -> list[tuple[Owned, FileFate]]:
        """A file that several downloads hold is listed once."""
        fates = []
        for owned in (owned for attempt in self.attempts for owned in attempt):
            ignored = owned.file.skipped or _IGNORED.get(
                owned.sort, "not one of the files that were asked for"
            )
            fate, reason = self._fates.get(id(owned), ("ignored", ignored))
            fates.append((owned, FileFate(name=owned.file.name, student=student, fate=fate, reason=reason)))
        distinct: dict[tuple[str, str], tuple[Owned, FileFate]] = {}
        for owned, its in sorted(fates, key=lambda pair: (_FATES.index(pair[1].fate), pair[1].reason)):
            distinct.setdefault((its.name, owned.file.digest), (owned, its))
        return list(distinct.values())


def _readable(attempt: Attempt, sort: Sort) -> list[tuple[Owned, Path]]:
    return [(owned, owned.path) for owned in attempt if owned.path and owned.sort is sort]


def _answers_offered(attempt: Attempt, wanted: Wanted) -> _Offer:
    def is_named(file: _Read) -> bool:
        return bool(file[0].file.role) or "answer" in file[0].own_name.lower() or file[1].has_header

    texts = [(owned, answers_in(path, wanted.typed)) for owned, path in _readable(attempt, Sort.TEXT)]
    plain = [text for text in texts if text[0].own_name.lower().endswith(".txt")]
    named = list(filter(is_named, texts))
    if begun := [text for text in named if text[1].worked_on]:
        # Another file is only notes, unless it answers what the answers file leaves blank.
        unanswered = frozenset.intersection(*(contents.blanks for _, contents in begun))
        rest = [text for text in texts if text[1].topics & unanswered and not is_named(text)]
        return _Offer(texts, begun + rest, ())
    documents = [(owned, answers_in(path, wanted.typed)) for owned, path in _readable(attempt, Sort.DOCUMENT)]
    written = sorted((file for file in documents if file[1].worked_on), key=lambda file: not is_named(file))
    work = (
        [file for file in written if file[1].topics and is_named(file)]
        or [file for file in texts + written if file[1].topics]
        or written[:1]
        or [text for text in plain if text[1].worked_on]
    )
    return _Offer(texts + documents, work, named or plain)


def _code_offered(attempt: Attempt, wanted: Wanted) -> _Offer:
    paths = _readable(attempt, Sort.CODE)
    files = [(owned, code_in(path, ignore_layout=len(paths) > 1)) for owned, path in paths]
    named = [file for file in files if file[0].file.role or "function" in file[0].own_name.lower()]
    written = [file for file in files if file[1].worked_on]
    work = [file for file in written if file[1].topics & wanted.functions]
    return _Offer(files, work or [file for file in named if file[1].worked_on], written or named or files)


def _listed(files: Sequence[Owned]) -> str:
    return some(list(dict.fromkeys(owned.file.name for owned in files)))
