"""A sheet's pages of bubbles and boxes: blank, filled in with its answers, and as geometry for the key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.records.key import Sheet, Student
from grader.records.page_codes import PageCode, exam_tag, holder_tag, stamp
from grader.records.paper import is_spare
from grader.records.sitting import version_name
from templates.documents.style import layouts
from templates.paper.filling import filling
from templates.paper.layout import Layout, lay_out
from templates.paper.printing import Heading, answer_sheet, qr_svg
from workings.course.assignment import Assignment


def unnamed_title(id: str) -> str:
    """What a paper is called if it is for whoever is given it. Otherwise empty."""
    return f"Spare paper {id.removeprefix('spare-')}" if is_spare(id) else version_name(id)


def question_paper_code(assignment: Assignment, secret: str) -> str:
    """So that questions that are scanned with the answers are known for what they are."""
    code = PageCode.of_questions(exam_tag(secret, assignment.id))
    return qr_svg(code.text(0)) if assignment.on_paper else ""


@dataclass(frozen=True)
class AnswerSheet:
    assignment: Assignment
    student: Student
    sheet: Sheet

    @cached_property
    def _layout(self) -> Layout:
        digits = self.assignment.id_digits if unnamed_title(self.student.id) else 0
        parts = [part.public() for part in self.sheet.parts]
        return lay_out(parts, layouts(self.assignment.templates).style.paper, digits)

    def recorded(self, earlier: Sequence[Sheet]) -> Sheet:
        """The sheet with every way in which it has been laid out, since any may have been printed."""
        papers = [paper for old in earlier if old.code == self.sheet.code for paper in old.papers]
        now = [self._layout.paper] if self.assignment.on_paper else []
        return self.sheet.but(papers=(*(paper for paper in papers if paper not in now), *now))

    def pdfs(self, secret: str) -> tuple[bytes, bytes]:
        """Blank, and with the right answers."""
        layout, sheet, id = self._layout, self.sheet, self.student.id
        holder = unnamed_title(id) or " · ".join(filter(None, [self.student.name, f"ID {id}"]))
        heading = Heading(self.assignment.title, holder, sheet.code)
        tags = exam_tag(secret, self.assignment.id), holder_tag(secret, id)
        code = PageCode(*tags, stamp(id, sheet.code, layout.paper), 1)
        fields = (field for page in layout.paper.pages for field in page.fields)
        filled = {
            field.label: filling(field, part, part.answer)
            for field, part in zip(fields, sheet.parts, strict=True)
        }
        return (
            answer_sheet(layout, heading, code, {}, self.assignment.templates),
            answer_sheet(layout, heading, replace(code, is_model=True), filled, self.assignment.templates),
        )
