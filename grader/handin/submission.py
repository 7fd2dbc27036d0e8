"""What one student handed in, once it has been found among the class's files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Submission:
    answers: Path | None = None
    """The answers file, or a Word, RTF or PDF file that stands in its place."""
    code: Path | None = None
    """`functions.py` or a notebook."""
    late: bool = False
    problems: tuple[str, ...] = ()
    """Reasons for a person to look, such as two different answers files with nothing to choose by."""
