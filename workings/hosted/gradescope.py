"""Writing a Gradescope autograder: the key without its secret, and Workings to mark with it."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from sys import stdlib_module_names
from typing import get_args

from grader.errors import WorkingsError, suggest
from grader.files import StrPath, write_zip
from grader.records.functions import data_files
from grader.records.key import FORMAT, KeyFolder, Student, record_text
from grader.sandbox.packages import package_paths
from workings.course.build_folder import refuse_if_handed_out
from workings.hosted.autograder import Settings, Visibility
from workings.support.own_wheel import own_wheel

SCRIPTS = Path(__file__).with_name("scripts")


def export_gradescope(
    built: StrPath,
    out: StrPath,
    *,
    marks: Visibility = "after_published",
    reveal: bool = False,
) -> list[Student]:
    """Write the autograder zip for a built folder. `marks` is when students see their marks and feedback.

    Returns the students with no email address, whom Gradescope must know by their id.
    """
    key, path = KeyFolder.find(Path(built)), Path(out)
    if marks not in get_args(Visibility):
        raise WorkingsError(f"Marks cannot be shown {marks!r}. {suggest(marks, get_args(Visibility))}")
    if reveal and marks == "visible":
        raise WorkingsError("--reveal with marks that are visible at once would hand out the answers.")
    refuse_if_handed_out(path, key)
    if path.suffix.lower() != ".zip":
        raise WorkingsError(f"{path} must end in .zip.")
    index = key.index()
    copy = KeyFolder(Path("key"))
    members = {
        **{name: (SCRIPTS / name).read_text(encoding="utf-8") for name in ("setup.sh", "run_autograder")},
        "settings.json": record_text(Settings(format=FORMAT, marks=marks, reveal=reveal)),
        copy.index_path.as_posix(): record_text(index.but(secret="")),
    }
    imports: set[str] = set()
    digests: set[str] = set()
    for student in index.students:
        sheets = key.sheets(student.id)
        members[copy.sheets_path(student.id).as_posix()] = record_text(sheets)
        digests.update(file.digest for sheet in sheets.sheets for file in data_files(sheet.parts))
        imports.update(
            name
            for sheet in sheets.sheets
            for part in sheet.parts
            for name in part.form.get("allow_imports", ())
        )
    members["requirements.txt"] = "".join(f"{project}\n" for project in _projects(imports))
    data = [(copy.data_path(digest).as_posix(), key.data(digest)) for digest in sorted(digests)]
    write_zip(path, [*((name, text.encode()) for name, text in members.items()), *data, own_wheel()])
    return [student for student in index.students if "@" not in student.email + student.id]


def _projects(imports: Iterable[str]) -> list[str]:
    """What Gradescope must install from PyPI for the imports that the instructor allows."""
    if not (names := {name.partition(".")[0] for name in imports} - stdlib_module_names):
        return []
    package_paths(names)  # Refuses one that is not installed.
    providers = metadata.packages_distributions()
    for name in sorted(names):
        # PyPI's project of the same name would be a stranger's.
        if name not in providers or any(
            metadata.distribution(project).read_text("direct_url.json") for project in providers[name]
        ):
            raise WorkingsError(
                f"Students may import {name!r}, but Gradescope cannot get it: it is not from PyPI."
            )
    return sorted({project for name in names for project in providers[name]})
