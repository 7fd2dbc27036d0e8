"""Which files in a student's own folder hold their work."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.errors import Unreadable
from grader.handin.contents import Contents, answers_in, code_in
from grader.handin.sorts import Sort, sort_of
from grader.records.key import PublicPart
from grader.sandbox.starter import CODE_FILE
from workings.course.build_folder import ANSWERS_FILE


def answers_file_in(folder: Path, parts: Sequence[PublicPart], problems: list[str]) -> Path:
    """Someone who works in Word leaves answers.txt as it was handed out. Other files may be only notes."""
    files = {path: answers_in(path, parts) for path in _files(folder, Sort.TEXT, Sort.DOCUMENT)}
    named = {path: its for path, its in files.items() if "answer" in path.name.lower() or its.has_header}
    begun = {path: its for path, its in named.items() if its.topics}
    answering = {path: its for path, its in files.items() if its.topics}
    touched = {path: its for path, its in named.items() if its.worked_on}
    if not (found := begun or answering or touched or named):
        raise Unreadable(f"There is no {ANSWERS_FILE} in this folder.")
    return _one(found, ANSWERS_FILE, "answers files", problems)


def code_file_in(folder: Path, parts: Sequence[PublicPart], problems: list[str]) -> Path | None:
    """Likewise, someone who works in a notebook leaves functions.py as it was."""
    asked = {part.form["name"] for part in parts}
    files = {path: code_in(path, ignore_layout=True) for path in _files(folder, Sort.CODE)}
    begun = {path: its for path, its in files.items() if its.worked_on and its.topics & asked}
    named = {path: its for path, its in files.items() if path.name == CODE_FILE or path.suffix == ".ipynb"}
    return _one(found, CODE_FILE, "files of code", problems) if (found := begun or named) else None


def _files(folder: Path, *sorts: Sort) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file() and sort_of(path.name) in sorts)


def _one(files: Mapping[Path, Contents], usual: str, what: str, problems: list[str]) -> Path:
    chosen = max(files, key=lambda path: (path.name == usual, len(files[path].topics)))
    if len({its.digest for its in files.values() if its.worked_on and its.topics}) > 1:
        names = ", ".join(path.name for path in files)
        problems.append(f"There are different {what}: {names}. This is {chosen.name}; keep only one.")
    return chosen
