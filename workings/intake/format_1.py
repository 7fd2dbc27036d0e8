"""What results in format 1 had received, as the first entries of a log. The old copies stay where they are.

index.json                      the assignment, and the files that were nobody's
candidates.json                 who sat an exam of versions
students/<id>/work.json         which of a student's files counted
students/<id>/<digest>/<name>   every file of theirs that ever counted
unclaimed/<digest>/<name>
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict

from grader.errors import WorkingsError
from grader.records.key import FORMAT, Record, Student, load_record
from grader.records.results import FileFate
from workings.intake.entries import Entry, File

IDS = ("replaced", "current", "roster", "revealed")
"""Of the entries that are made here."""
_NAME = "work from before the upgrade"


class _Kept(Record):
    fate: FileFate
    copy_at: str = ""


class _Index(Record):
    format: int
    assignment: str
    unclaimed: tuple[_Kept, ...] = ()
    trial: bool = False


class _Work(Record):
    model_config = ConfigDict(extra="ignore")

    answers: str = ""
    code: str = ""
    late: bool = False
    problems: tuple[str, ...] = ()
    files: tuple[_Kept, ...] = ()


class _Candidates(Record):
    format: int
    students: tuple[Student, ...]
    has_roster: bool = False


def entries(received: Path) -> list[Entry]:
    if not (received / "index.json").exists():
        return []
    index = load_record(_Index, received / "index.json")
    folders = sorted(path for path in received.glob("students/*") if path.is_dir())
    current = [file for folder in folders for file in _work(folder)]
    in_use = {file.copy_at for file in current}
    # These go first, so that an old download cannot bring them back as new.
    replaced = [file for folder in folders for file in _copies(folder) if file.copy_at not in in_use]
    unclaimed = [_unclaimed(kept) for kept in index.unclaimed]
    sat = load_record(_Candidates, path) if (path := received / "candidates.json").exists() else None

    def entry(id: str, kind: Any, name: str, **content: Any) -> Entry:
        return Entry(format=FORMAT, assignment=index.assignment, kind=kind, id=id, name=name, **content)

    kind = "trial" if index.trial else "download"
    found = [entry("replaced", kind, f"replaced {_NAME}", files=replaced)] if replaced else []
    found.append(entry("current", kind, _NAME, files=[*current, *unclaimed]))
    if sat and sat.has_roster:
        found.append(entry("roster", "roster", "the roster from before the upgrade", students=sat.students))
    elif sat:
        found[-1] = found[-1].but(students=sat.students)
    if not index.trial and (shown := _shown_answers(received.parent)):
        found.append(entry("revealed", "reveal", "", students=shown))
    return found


def _file(name: str, copy_at: str, within: str, **rest: Any) -> File:
    place = f"{within}/{copy_at}" if copy_at else ""
    return File(parts=tuple(name.split("/")), digest=copy_at.partition("/")[0], copy_at=place, **rest)


def _unclaimed(kept: _Kept) -> File:
    fate = kept.fate
    if fate.fate == "review":
        return _file(fate.name, kept.copy_at, "unclaimed", role="aside", problems=(fate.reason,))
    return _file(fate.name, "", "", role="aside", skipped=fate.reason)


def _work(folder: Path) -> Iterator[File]:
    """A student's files, each in the part that it played and with the submission's problems as they were."""
    within = f"students/{folder.name}"
    try:
        work = load_record(_Work, folder / "work.json")
    except WorkingsError as error:
        yield File(parts=(folder.name,), folder=folder.name, role="aside", problems=(str(error),))
        return
    roles: dict[str, Literal["answers", "code"]] = {work.answers: "answers", work.code: "code"}
    roles.pop("", None)
    shared: dict[str, Any] = {"folder": folder.name, "late": work.late, "problems": work.problems}
    for kept in work.files:
        fate = kept.fate
        if fate.fate == "ignored":
            yield _file(fate.name, "", within, folder=folder.name, role="aside", skipped=fate.reason)
        else:
            yield _file(fate.name, kept.copy_at, within, role=roles.pop(kept.copy_at, "aside"), **shared)
    for copy_at, role in roles.items():
        yield _file(copy_at.partition("/")[2], copy_at, within, role=role, **shared)
    if work.problems and all(kept.fate.fate == "ignored" for kept in work.files):
        yield File(parts=(folder.name,), role="aside", **shared)


def _copies(folder: Path) -> Iterator[File]:
    for path in sorted(folder.glob("*/[!.]*")):
        copy_at = f"{path.parent.name}/{path.name}"
        name, within = f"{folder.name}/{path.name}", f"students/{folder.name}"
        yield _file(
            name, copy_at, within, folder=folder.name, role="aside", skipped="replaced by a later file"
        )


def _shown_answers(results: Path) -> list[Student]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return [
            Student(id=result["student"]["id"])
            for result in json.loads((results / "results.json").read_bytes())["students"]
            if any(part["outcome"].get("revealed") for part in result["parts"])
        ]
    return []
