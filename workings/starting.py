"""Writing a starter course."""

from os import PathLike
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import write_atomically
from workings.ci import workflow_files

STARTER = Path(__file__).with_name("starter")


def init(folder: str | PathLike[str]) -> list[Path]:
    """Write a course that builds as it stands. Returns the files written: any that exist are left alone."""
    if Path(folder).is_file():
        raise WorkingsError(f"{folder} is a file. Name a folder for the course.")
    files = {
        path.name: path.read_text(encoding="utf-8") for path in sorted(STARTER.iterdir())
    } | workflow_files()
    missing = {Path(folder, name): text for name, text in files.items() if not Path(folder, name).exists()}
    for path, text in missing.items():
        write_atomically(path, text)
    return list(missing)
