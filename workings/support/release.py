"""Telling one state of our own code from another, for what is worked out once and kept."""

from functools import cache
from pathlib import Path

from grader.files import file_digest
from grader.records.decisions import digest

HOME = Path(__file__).resolve().parents[2]


def installed_files(*folders: str) -> list[Path]:
    paths = (path for folder in folders for path in (HOME / folder).rglob("*"))
    return sorted(
        p for p in paths if "__pycache__" not in p.parts and not p.name.startswith(".") and p.is_file()
    )


@cache
def code_digest(*folders: str) -> str:
    """Of all that is in these folders of ours, such as "grader". A version number would miss an edit."""
    return digest([file_digest(path) for path in installed_files(*folders)])
