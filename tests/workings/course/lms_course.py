"""An assignment that is run through an LMS, from its roster to its results."""

import re

from grader.files import file_name
from tests.workings.course.lms_files import zipped
from workings import build, grade, return_marks

ASSIGNMENT = """\
title: Problem set 3
questions:
  - {exercise: entropy, marks: 4}
  - {exercise: conv-shape, marks: 6}
"""


class LmsCourse:
    def __init__(self, folder, roster, formats="md", assignment=ASSIGNMENT):
        self.folder, self.built, self.results = folder, folder / "built", folder / "results"
        self.roster, self.assignment = folder / "roster.csv", folder / "set3.yaml"
        self.roster.write_bytes(roster.encode())
        self.assignment.write_text(assignment)
        self.build(formats=formats)

    def build(self, **options):
        build(self.assignment, roster=self.roster, out=self.built, seed="tests", jobs=1, **options)

    def solution(self, student, name):
        return (self.built / "private" / "solutions" / file_name(student) / name).read_text(encoding="utf-8")

    def answers(self, student, without=None):
        """The model answers, with one question left blank."""
        model = self.solution(student, "answers.txt")
        return re.sub(rf"(?m)^({without}[a-z]?):.*", r"\1:", model) if without else model

    def grade(self, files, **options):
        (self.folder / "download.zip").write_bytes(zipped(files))
        return grade(self.built, self.folder / "download.zip", self.results, jobs=1, **options)

    def returned(self, to, out="back", **options):
        return return_marks(self.built, self.results, to=to, out=self.folder / out, **options)
