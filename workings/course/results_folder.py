"""Where everything is in a RESULTS folder."""

from dataclasses import dataclass
from pathlib import Path

from grader.files import file_name
from grader.records.decisions import Decisions
from grader.records.marker_files import MarkerFiles


@dataclass(frozen=True)
class ResultsFolder:
    """`received`, `decisions`, `held` and `codes` are the record. All else comes from them and the key."""

    path: Path

    @property
    def received(self) -> Path:
        return self.path / "received"

    @property
    def decisions(self) -> Path:
        return self.path / "decisions"

    @property
    def held(self) -> Path:
        return self.path / "held.json"

    @property
    def codes(self) -> Path:
        """What opens each student's feedback on the page that is posted for the class."""
        return self.path / "codes.json"

    @property
    def results(self) -> Path:
        return self.path / "results.json"

    @property
    def memo(self) -> Path:
        """What each result was worked out from, so that it need not be worked out again."""
        return self.path / ".marked.json"

    @property
    def changes(self) -> Path:
        return self.path / "changes.csv"

    @property
    def report(self) -> Path:
        return self.path / "report.html"

    def feedback(self, student_id: str) -> Path:
        return self.path / "feedback" / f"{file_name(student_id)}.md"

    def load_decisions(self, assignment: str) -> Decisions:
        return Decisions(MarkerFiles(self.decisions, assignment).everything(), self.decisions)
