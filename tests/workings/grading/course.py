import csv
import shutil

from grader.records.results import load_results
from tests.grader.marking.keys import filled, sheet, write_key
from tests.workings.support import run
from workings.marks.grading import grade
from workings.review.deciding import Review


class Course:
    """A built folder with a key made by hand, a download and the results."""

    def __init__(self, folder, students=("ada", "bob", "cy"), prose=False):
        self.built, self.download, self.out = folder / "built", folder / "download", folder / "results"
        self.sheets = {student: [sheet(n, prose)] for n, student in enumerate(students)}
        self.key = write_key(self.built, self.sheets)
        self.download.mkdir()

    def rebuild(self):
        write_key(self.built, self.sheets)

    def set(self, **rules):
        """Give the key `rubrics` or a `late` rule."""
        self.key.write_index(self.key.index().but(**rules))

    def command(self, *options, marker="kim"):
        return run("review", self.built, self.out, "--marker", marker, *options)

    def model(self, student, changes=None):
        return filled(student, self.sheets[student][-1], changes)

    def hand_in(self, student, content=None, name="answers.txt"):
        """`content` is the file, or else changes to the model answers."""
        if not isinstance(content, str | bytes):
            content = self.model(student, content)
        path = self.download / student / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def new_download(self):
        shutil.rmtree(self.download)
        self.download.mkdir()

    def grade(self, **options):
        return grade(self.built, self.download, self.out, **options)

    def review(self, marker="kim", **options):
        return Review(self.built, self.out, marker, **options)

    def table(self, name):
        with (self.out / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def mark_of(self, student):
        row = next(row for row in self.table("grades.csv") if row["student"] == student)
        return row["score"], row["status"]

    def result(self, student):
        return next(result for result in load_results(self.out).students if result.student.id == student)

    def feedback(self, student):
        return (self.out / "feedback" / f"{student}.md").read_text(encoding="utf-8")
