"""Writing a starter course."""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from workings.support.own_wheel import own_wheel, students_wheel

STARTER = Path(__file__).with_name("starter")
WORKFLOWS = Path(__file__).with_name("workflows")
_FOR_STUDENTS = "student-repository/.github"


def workflow_files() -> dict[str, str | bytes]:
    """By path in a course: its own workflow, and one for students' repositories, each with Workings."""
    files: dict[str, str | bytes] = {}
    for folder, workflow, (wheel_name, wheel) in (
        (".github", "grade.yml", own_wheel()),
        (_FOR_STUDENTS, "check.yml", students_wheel()),
    ):
        files[f"{folder}/workflows/{workflow}"] = (WORKFLOWS / workflow).read_text(encoding="utf-8")
        files[f"{folder}/{wheel_name}"] = wheel
    return files


def _holds_solver(wheel: Path) -> bool:
    with suppress(BadZipFile), ZipFile(wheel) as archive:
        return any(name.startswith("solutions/") for name in archive.namelist())
    return False


def init(folder: StrPath) -> list[Path]:
    """Write a course that builds as it stands. Returns the files written: any that exist are left alone."""
    if Path(folder).is_file():
        raise WorkingsError(f"{folder} is a file. Name a folder for the course.")
    for wheel in Path(folder, _FOR_STUDENTS).glob("workings-*.whl"):
        if _holds_solver(wheel):  # As those that 0.1.0 put there do.
            wheel.unlink()
    files = {
        path.name: path.read_text(encoding="utf-8") for path in sorted(STARTER.iterdir())
    } | workflow_files()
    missing = {Path(folder, name): text for name, text in files.items() if not Path(folder, name).exists()}
    for path, text in missing.items():
        write_atomically(path, text)
    return list(missing)
