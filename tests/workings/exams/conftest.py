import csv
from dataclasses import dataclass
from pathlib import Path

import pytest

import workings


@dataclass
class Exam:
    """A folder with `exam.yaml`, built into `built`."""

    folder: Path

    def __post_init__(self):
        self.built = self.folder / "built"

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def build(self, questions, more="", **arguments):
        path = self.write(
            "exam.yaml", f"title: Exam\nmultiple_choice: true\n{more}\nquestions: {questions}\n"
        )
        who = {} if "roster" in arguments else {"variants": 2}
        return workings.build(
            path, **{"out": self.built, "formats": "md", "seed": 1, "jobs": 1} | who | arguments
        )

    @property
    def letters(self):
        """Each sheet's right letters, as the marker's table gives them."""
        with (self.built / "private" / "letters.csv").open(encoding="utf-8") as file:
            return {row[0]: row[2:] for row in list(csv.reader(file))[1:]}


@pytest.fixture
def exam(tmp_path):
    return Exam(tmp_path)


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Two versions of ten questions, which no test changes."""
    exam = Exam(tmp_path_factory.mktemp("versions"))
    exam.build(["bayes-rule", "norms", "entropy", "chain-rule", "sigmoid"] * 2)
    return exam
