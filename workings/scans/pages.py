"""What was seen on a scanned page, as the log stores it."""

from pydantic import Field

from grader.records.key import Record


def is_scan(name: str) -> bool:
    """By a file's name. A phone's HEIC is among them, to be reported as a scan that cannot be read."""
    return name.lower().endswith((".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png", ".heic"))


class Seen(Record):
    """One field. With neither a text nor a doubt, it is blank."""

    text: str = ""
    doubt: str = ""
    """Why a person has to read it."""
    is_hidden: bool = False
    """The doubt is the scan's fault, so another scan of the page may settle it."""


class ScannedPage(Record):
    trouble: str = ""
    """Why it could not be read as a page of this exam, in words that follow its name."""
    is_foreign: bool = False
    is_blank: bool = False
    """Nobody has written on it."""
    is_model: bool = False
    is_questions: bool = False
    has_no_greys: bool = False

    holder: str = ""
    """The id under which its paper was built."""
    sheet: str = ""
    stamp: str = ""
    number: int = 0
    to_picture: tuple[float, ...] = ()
    """The homography from millimetres on the paper to pixels of the picture, row by row."""
    bubbled_id: Seen | None = None
    fields: dict[str, Seen] = Field(default_factory=dict)
    writing: dict[str, str] = Field(default_factory=dict)
    """For each box that is written in, a digit for the ink in each small square. It tells hands apart."""
