"""Each learning management system's roster, file names, gradebook and feedback."""

from workings.lms import canvas, moodle
from workings.lms.base import GROUP, Upload

__all__ = ["GROUP", "Upload", "is_listing", "read_name", "typed_text"]


def read_name(component: str) -> Upload | None:
    """What one component of a path says, if an LMS named it."""
    return moodle.read_name(component) or canvas.read_name(component)


def typed_text(component: str, data: bytes) -> str:
    """What a receipt says that the student typed into the LMS's box, as plain text or HTML."""
    return ""


def is_listing(parts: tuple[str, ...]) -> bool:
    """Whether an LMS added this file to a download, so that it is nobody's work."""
    return False
