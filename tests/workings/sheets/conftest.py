import csv
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

import workings
from grader.records.key import KeyFolder
from tests.workings.support import contents


@dataclass
class Course:
    """A folder with `set.yaml` and `roster.csv`, built into `out`."""

    folder: Path

    def __post_init__(self):
        self.out = self.folder / "out"
        self.set("[entropy, norms]")
        self.enrol("ada", "ben")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def set(self, questions, more=""):
        self.write("set.yaml", f"title: A set\n{more}\nquestions: {questions}\n")

    def enrol(self, *ids, name="Made Up"):
        with (self.folder / "roster.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "name"), *((id, name) for id in ids)])

    def build(self, **arguments):
        defaults = {"out": self.out, "roster": self.folder / "roster.csv", "formats": "md"}
        return workings.build(self.folder / "set.yaml", **defaults | arguments)

    def grade(self, submissions):
        results = self.folder / f"results-{len(list(self.folder.glob('results-*')))}"
        workings.grade(self.out, submissions, out=results)
        with (results / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def sheets(self, student="ada", out=None):
        return KeyFolder.find(out or self.out).sheets(student).sheets

    def givens(self, student="ada", out=None):
        return {q.id: json.dumps(q.givens) for q in self.sheets(student, out)[-1].questions}

    def files(self, within=""):
        return contents(self.out / within)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
