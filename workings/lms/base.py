"""What every LMS module provides."""

from dataclasses import dataclass

GROUP = "group"
"""The entry of `Student.lms` that names a student's group."""


@dataclass(frozen=True)
class Upload:
    """What an LMS's name for a file or folder says."""

    own_name: str | None
    """What the student called the file. None for a folder."""
    late: bool = False
    number: int = 0
    """The LMS's own evidence of order: larger is later. Zero where it gives none."""
    attempt: str = ""
    """Differs between two attempts by one student within one download."""
    is_receipt: bool = False
    """A file that the LMS writes about an attempt."""
    system: str = ""
    who: str = ""
    """The name of the student or the group."""
    account: str = ""
    """What the LMS knows them by."""
