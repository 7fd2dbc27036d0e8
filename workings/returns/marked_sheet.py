"""What a student gets back: their own sheet, marked."""

import hashlib
import mimetypes
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.records.key import KeyFolder, Sheet
from grader.records.results import PartResult, StudentResult
from templates.documents.page import question_html
from templates.documents.style import layouts
from templates.documents.view import QuestionView
from workings.marks.adjusting import total_explained
from workings.marks.feedback import feedback_text
from workings.marks.typeset import built_views, plain_views
from workings.support.printable import printable
from workings.support.spreadsheet import mark_text

PAGE = "feedback.html"


@dataclass(frozen=True)
class _Question:
    view: QuestionView
    parts: Sequence[PartResult]
    html: str
    is_withheld: bool


@dataclass(frozen=True)
class MarkedSheet:
    """It is typeset only when it is asked for, so that a class's pages are never all in memory."""

    title: str
    result: StudentResult
    """With only the answers that may be shown."""
    key: KeyFolder
    owner: str
    """Whose sheet was answered."""
    scaled: str = ""
    """What the LMS makes of the mark, where that differs."""
    solved: frozenset[int] = frozenset()
    withheld: frozenset[int] = frozenset()
    """The numbers of the questions whose solution is given, and of those whose solution has to wait."""
    attachments: tuple[Path, ...] = ()
    """Files that go with the page."""
    scans: tuple[Path, ...] = ()
    """Pictures of the student's own pages, as JPEG or PNG, which are shown at the end."""

    def digest(self) -> str:
        """Of what it says and not of how it looks, so that a new release sends nobody the same again."""
        said = feedback_text(self.result, self.title) + (self.scaled and f"\n{self.scaled}\n")
        solutions = self._solutions(self._sheet()).values() if self.solved else ()
        worked = [
            one.working + "".join(p.working + p.answer + p.meaning for p in one.parts) for one in solutions
        ]
        files = (*self.attachments, *self.scans)
        pieces = [*(text.encode() for text in (said, *worked)), *map(Path.read_bytes, files)]
        return hashlib.sha256(b"\0".join(pieces)).hexdigest()[:16]

    def note(self, code: str) -> str:
        """A few lines of plain text, with the code that opens the rest on the class's page."""
        result = self.result
        questions: dict[str, list[PartResult]] = {}
        for part in result.parts:
            questions.setdefault(part.question, []).append(part)
        marks = (f"Question {number}: {_marks(parts)}" for number, parts in enumerate(questions.values(), 1))
        holds = "marked sheet and worked solutions" if self.solved else "marked sheet"
        blocks = [
            [f"Feedback on {self.title}", result.student.name or result.student.id],
            [f"Mark: {self._total}", *self._remarks()],
            marks,
            [f"To see your {holds}, open {PAGE}, which your instructor posts, and enter this code:"],
            [code],
        ]
        return printable("\n\n".join("\n".join(lines) for lines in blocks) + "\n")

    def files(self) -> dict[str, bytes]:
        """For an LMS that carries files."""
        beside = {path.name: path.read_bytes() for path in self.attachments}
        return {PAGE: self.html(links=False).encode(), **beside}

    def html(self, *, links: bool = True) -> str:
        """With `links`, the page holds its attachments too."""
        return layouts(None).fill(
            "feedback.html.j2",
            title=self.title,
            result=self.result,
            total=self._total,
            remarks=self._remarks(),
            questions=list(self._questions()),
            marks=_marks,
            pictures=[_data_url(path) for path in self.scans],
            files={path.name: _data_url(path) for path in self.attachments if links},
        )

    @property
    def _total(self) -> str:
        return f"{mark_text(self.result.score)} out of {mark_text(self.result.out_of)}"

    def _remarks(self) -> list[str]:
        result = self.result
        lateness = result.lateness or ("Handed in late" if result.late else "")
        return list(filter(None, [lateness, *total_explained(result), self.scaled]))

    def _sheet(self) -> Sheet:
        return next(sheet for sheet in self.key.sheets(self.owner).sheets if sheet.code == self.result.sheet)

    def _solutions(self, sheet: Sheet) -> dict[int, QuestionView]:
        views = built_views(self.key, self.owner, sheet, solution=True) or plain_views(sheet, solution=True)
        return {view.number: view for view in views if view.number in self.solved}

    def _questions(self) -> Iterator[_Question]:
        sheet = self._sheet()
        solutions = self._solutions(sheet) if self.solved else {}
        results = {part.label: _for_the_student(part) for part in self.result.parts}
        for view in built_views(self.key, self.owner, sheet) or plain_views(sheet):
            parts = [results[part.label] for part in view.parts]
            html = question_html(view, boxes=False, results=parts, solution=solutions.get(view.number))
            yield _Question(view, parts, html, view.number in self.withheld)


def unavailable(title: str) -> str:
    """The page for a code whose feedback is not in this export."""
    return layouts(None).fill("feedback.html.j2", title=title, result=None)


def _for_the_student(part: PartResult) -> PartResult:
    """What kept a part unmarked is the instructor's business."""
    return part.but(outcome=part.outcome.but(message="")) if part.outcome.verdict == "unmarked" else part


def _marks(parts: Sequence[PartResult]) -> str:
    if all(part.dropped for part in parts):
        return "does not count"
    score, out_of = (
        sum(each, Fraction()) for each in zip(*((p.score, p.out_of) for p in parts), strict=True)
    )
    return f"{mark_text(score)} of {mark_text(out_of)}"


def _data_url(path: Path) -> str:
    media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}"
