"""Putting a build's files in place. All are made aside first, so an error in any sheet writes none."""

import hashlib
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.records.key import StudentKey
from workings.course.build_folder import DOCUMENT, EDITABLE, BuildFolder
from workings.support.locking import private_and_locked


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def digests(*folders: Mapping[str, bytes]) -> set[str]:
    return {_digest(files[name]) for files in folders for name in EDITABLE if name in files}


@dataclass(frozen=True)
class Stage:
    out: BuildFolder
    aside: BuildFolder

    def put(self, sheets: StudentKey, handed_out: Mapping[str, bytes], kept: Mapping[str, bytes]) -> None:
        self.aside.key.write_sheets(sheets)
        for folder, files in zip(_folders(self.aside, sheets.student), (handed_out, kept), strict=True):
            folder.mkdir(parents=True)
            for name, content in files.items():
                (folder / name).write_bytes(content)

    def commit(self, student_id: str, written: Collection[str]) -> list[Path]:
        """Move one student's files into place, the key first. Returns the files that a person has edited."""
        sheets = self.out.key.sheets_path(student_id)
        sheets.parent.mkdir(exist_ok=True)
        os.replace(self.aside.key.sheets_path(student_id), sheets)
        edited = []
        for source, target in zip(
            _folders(self.aside, student_id), _folders(self.out, student_id), strict=True
        ):
            if target.exists():
                edited += _merge(source, target, written)
            else:
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
        return edited


def _folders(build: BuildFolder, student_id: str) -> tuple[Path, Path]:
    return build.handed_to(student_id), build.solution_of(student_id)


def _merge(source: Path, target: Path, written: Collection[str]) -> list[Path]:
    present = {path.name: path for path in target.iterdir()}
    edited = [
        present[n] for n in EDITABLE if n in present and _digest(present[n].read_bytes()) not in written
    ]
    fresh = {path.name: path for path in source.iterdir()}
    # A document left from an earlier build could show numbers that the key no longer expects.
    for name, path in present.items():
        if name not in fresh and path not in edited and (name in EDITABLE or DOCUMENT.fullmatch(name)):
            path.unlink()
    for name, path in fresh.items():
        if target / name not in edited:
            os.replace(path, target / name)
    return edited


@contextmanager
def staging(out: BuildFolder) -> Iterator[Stage]:
    """A place to make files in. No other build runs in `out` meanwhile, so the key is read inside this."""
    with private_and_locked(out.private):
        for abandoned in out.private.glob(".staging-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with TemporaryDirectory(prefix=".staging-", dir=out.private, ignore_cleanup_errors=True) as path:
            yield Stage(out, BuildFolder(Path(path)))
