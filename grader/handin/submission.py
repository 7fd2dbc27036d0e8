"""What one student handed in, once it has been found among the class's files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.files import file_digest
from grader.records.decisions import digest


@dataclass(frozen=True)
class Script:
    """What was read from a student's scanned pages. Its mappings are by label."""

    holder: str
    """The id under which its paper was built."""
    sheet: str
    digest: str
    typed: Mapping[str, tuple[str, ...]]
    """What the bubbles say, as it would be typed."""
    unread: Mapping[str, str]
    """Why a person has to read a part."""
    pictures: Mapping[str, tuple[str, ...]]
    missing: tuple[str, ...] = ()
    """A sentence for each page that has not come."""


@dataclass(frozen=True)
class Submission:
    answers: Path | None = None
    """The answers file, or a Word, RTF or PDF file that stands in its place."""
    code: Path | None = None
    """`functions.py` or a notebook."""
    late: bool = False
    problems: tuple[str, ...] = ()
    """Reasons for a person to look, such as two different answers files with nothing to choose by."""
    script: Script | None = None
    """In place of an answers file."""
    helpers: Mapping[str, Path] = field(default_factory=dict)
    """The student's other Python files that the code imports, by their modules' names."""
    amended: tuple[str, ...] = ()
    """Digests of the helpers that came after the code did. A marker's decision rests on these too."""

    @property
    def digests(self) -> tuple[str, str]:
        """Of the answers and of the code."""
        code = digest(file_digest(self.code), self.amended) if self.amended else file_digest(self.code)
        return self.script.digest if self.script else file_digest(self.answers), code
