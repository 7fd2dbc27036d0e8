"""What one student handed in, once it has been found among the class's files."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.files import file_digest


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

    @property
    def digests(self) -> tuple[str, str]:
        """Of the answers and of the code."""
        return self.script.digest if self.script else file_digest(self.answers), file_digest(self.code)
