import random
from dataclasses import dataclass
from pathlib import Path

import pytest

import workings
from benchmarks.paper_ink import Pen, Scanner, printed
from grader.records.key import KeyFolder
from templates.paper.filling import filling, in_grids

QUESTIONS = """
  - bayes-rule
  - {text: Which lower variance?, options: [Bagging, Deeper trees, More data], answer: [Bagging, More data]}
  - {text: Is the loss convex?, options: [It is, It is not], answer: It is}
  - {text: "Give 3 - 10.", answer: 3 - 10}
  - {exercise: gradient-descent}
"""
ROSTER = "id,name\ns1001,Ada\ns1002,Bob\ns1003,Cy\n"


@dataclass
class Exam:
    """A build, which no test changes."""

    built: Path

    @classmethod
    def of(cls, folder, questions=QUESTIONS, more="", **arguments):
        (folder / "exam.yaml").write_text(f"title: Midterm\non_paper: true\n{more}\nquestions:{questions}")
        (folder / "class.csv").write_text(ROSTER)
        who = {} if "variants" in arguments else {"roster": folder / "class.csv"}
        settings = {"out": folder / "built", "formats": "md", "seed": 1, "jobs": 1}
        workings.build(folder / "exam.yaml", **settings | who | arguments)
        return cls(folder / "built")

    @property
    def roster(self):
        return self.built.parent / "class.csv"

    def sheet(self, holder):
        return KeyFolder.find(self.built).sheets(holder).sheets[-1]

    def field(self, holder, label):
        return next(
            f for page in self.sheet(holder).papers[-1].pages for f in page.fields if f.label == label
        )

    def blank(self, holder, number):
        folder = "spares" if holder.startswith("spare") else "students"
        return printed(self.built / folder / holder / "answer-sheet.pdf", number)

    def sit(self, holder, but=(), id="", hand=0, blank=None):
        """A pen on each page of a paper, which has given the right answers but for some labels."""
        sheet, pens = self.sheet(holder), []
        parts = {part.label: part for part in sheet.parts}
        for number, page in enumerate(sheet.papers[-1].pages, 1):
            pens.append(pen := Pen((blank or self.blank)(holder, number), random.Random(f"{holder}{hand}")))
            pen.write(page.name_box, 10)
            if id:
                pen.put(page.id_field, in_grids(page.id_field.grids, [id]))
            for field in page.fields:
                if field.label not in but:
                    pen.put(field, filling(field, parts[field.label], parts[field.label].answer))
        return pens


@dataclass
class Office:
    """Where scans are made and graded."""

    folder: Path
    exam: Exam

    def __post_init__(self):
        self.results, self.rng = self.folder / "results", random.Random(1)

    def scan(self, name, pages, **faults):
        """Pens' pages, or pictures, as one file."""
        scanner = Scanner(**{"dpi": 150} | faults)
        first, *rest = (scanner.scan(getattr(page, "page", page), self.rng) for page in pages)
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        first.save(path, **({"save_all": True, "append_images": rest} if rest else {}))
        return path

    def grade(self, source=None, **options):
        self.grading = workings.grade(self.exam.built, source, self.results, jobs=1, **options)
        return {result.student.id: result for result in self.grading.results.students}

    def fates(self):
        return {fate.name: (fate.fate, fate.reason) for fate in self.grading.files}

    def review(self):
        return workings.Review(self.exam.built, self.results, "marker")


@pytest.fixture(scope="session")
def named(tmp_path_factory):
    return Exam.of(tmp_path_factory.mktemp("named"), more="spares: 1")


@pytest.fixture(scope="session")
def paper_versions(tmp_path_factory):
    return Exam.of(
        tmp_path_factory.mktemp("versions"), "\n  - bayes-rule\n  - d-separation", variants=2, seed=2
    )


@pytest.fixture
def office(tmp_path, named):
    return Office(tmp_path, named)


@pytest.fixture
def build(tmp_path):
    """An office for an exam of the test's own."""
    return lambda *arguments, **options: Office(tmp_path, Exam.of(tmp_path, *arguments, **options))
