"""One student's work as a screen shows it, with their name or without."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.handin.sorts import is_code
from grader.records.key import Part, Sheet
from grader.records.results import PartResult, StudentResult, Subject
from templates.documents.page import question_html
from templates.documents.view import PartView, QuestionView
from workings.marks.typeset import built_views, plain_views
from workings.review.desk.exhibits import Exhibit
from workings.review.desk.state import Desk

_HEADER = re.compile(r"(?im)^[# \t]*(student|name|author)\b.*$")
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class Work:
    desk: Desk
    result: StudentResult
    has_names: bool

    @property
    def number(self) -> int:
        return self.desk.review.items.current.positions[self.result.student.id] + 1

    @property
    def who(self) -> str:
        student = self.result.student
        if not self.has_names:
            return f"Student {self.number}"
        return f"{student.name} ({student.id})" if student.name else student.id

    def masked(self, text: str) -> str:
        """Our own words about the work, in which the names of files give the student away."""
        if self.has_names:
            return text
        team = self.desk.review.items.current.team(self.result.student.id)
        files = {owned.file.name: owned.own_name for attempt in team.attempts for owned in attempt}
        for name in sorted(files, key=len, reverse=True):
            text = text.replace(name, files[name])
        names = {word for member in team.members for word in (member.id, *re.findall(r"\w+", member.name))}
        words = sorted((name for name in names if len(name) >= _SHORTEST_NAME), key=len, reverse=True)
        pattern = rf"(?i)(?<![^\W_])({'|'.join(map(re.escape, words))})(?![^\W_])"
        return re.sub(pattern, "…", text) if words else text

    def exhibits(self, paths: Iterable[Path]) -> list[Exhibit]:
        shown = map(self.desk.exhibit, paths)
        return [
            each if self.has_names else replace(each, text=_HEADER.sub(self._header, each.text))
            for each in shown
        ]

    def _header(self, line: re.Match[str]) -> str:
        return self.masked(line[0])

    @cached_property
    def files(self) -> list[Path]:
        """With any that a marker gave in place of the student's own."""
        review = self.desk.review
        choice = review.decisions.on(self.subject("submission"), self.result.basis).choice
        instead = map(
            review.decisions.attachment, filter(None, (choice.answers, choice.code) if choice else ())
        )
        return [*instead, *review.items.files_of(self.result.student.id)]

    @property
    def code(self) -> list[Path]:
        return list(filter(is_code, self.files))

    def subject(self, kind: str, part: PartResult | None = None) -> Subject:
        student = self.result.student.id
        lead = self.result.group[0] if self.result.group and kind != "adjustment" else student
        about = {"question": part.question, "part": part.name} if part else {}
        return Subject.model_validate({"kind": kind, "student": lead, **about})

    @cached_property
    def sheet(self) -> Sheet:
        return self.desk.review.items.sheet(self.result.student.id)

    def _built(self, *, solution: bool) -> Sequence[QuestionView]:
        key, owner = self.desk.review.items.current.marked.key, self.result.sheet_of or self.result.student.id
        return built_views(key, owner, self.sheet, solution=solution)

    @cached_property
    def typeset(self) -> Sequence[QuestionView]:
        return self._built(solution=False)

    @cached_property
    def views(self) -> Sequence[QuestionView]:
        return self.typeset or plain_views(self.sheet)

    @cached_property
    def solutions(self) -> Sequence[QuestionView]:
        return self._built(solution=True) or plain_views(self.sheet, solution=True)

    def place(self, subject: Subject) -> int | None:
        ids = [question.id for question in self.sheet.questions]
        return ids.index(subject.question) if subject.question in ids else None

    def part(self, at: int, subject: Subject) -> tuple[Part, PartView, PartResult]:
        index = [part.name for part in self.sheet.questions[at].parts].index(subject.part)
        part = self.sheet.questions[at].parts[index]
        return part, self.views[at].parts[index], next(p for p in self.result.parts if p.label == part.label)

    def question(self, at: int, *, but_for: str = "") -> str:
        """With the student's answers. The part that is being marked has its worked solution instead."""
        parts = () if self.result.status == "missing" else self.result.parts
        results = [part for part in parts if part.label != but_for]
        solved = (part for part in self.solutions[at].parts if but_for in ("", part.label))
        solution = replace(self.solutions[at], parts=tuple(solved))
        return question_html(self.views[at], boxes=False, results=results, solution=solution)

    def form(self, at: int) -> str:
        """With empty boxes, and the key's answer under each."""
        solution = self.solutions[at]
        parts = tuple(replace(part, working="", meaning="") for part in solution.parts)
        answers = replace(solution, working="", parts=parts)
        return question_html(self.views[at], boxes=True, solution=answers)

    def entered(self, part: PartResult) -> str:
        """The text that is marked for a part: a marker's, or else the student's."""
        choice = self.desk.review.decisions.on(self.subject("part", part), part.basis).choice
        return choice.text if choice and choice.action == "means" else part.given
