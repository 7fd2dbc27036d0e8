"""Writing a starter course."""

from pathlib import Path

from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from workings.support.own_wheel import own_wheel

STARTER = Path(__file__).with_name("starter")
WORKFLOWS = Path(__file__).with_name("workflows")


def workflow_files() -> dict[str, str | bytes]:
    """By path in a course: its own workflow, and one for students' repositories, each with Workings."""
    wheel_name, wheel = own_wheel()
    files: dict[str, str | bytes] = {}
    for folder, workflow in ((".github", "grade.yml"), ("student-repository/.github", "check.yml")):
        files[f"{folder}/workflows/{workflow}"] = (WORKFLOWS / workflow).read_text(encoding="utf-8")
        files[f"{folder}/{wheel_name}"] = wheel
    return files


def init(folder: StrPath) -> list[Path]:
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
