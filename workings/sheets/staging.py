"""Putting a build's files in place. All are made aside first, so an error in any sheet writes none."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader.files import file_name, make_private_folder
from grader.records.key import KeyFolder, StudentKey

EDITABLE = ("answers.txt", "functions.py", "test_functions.py")
_GENERATED = re.compile(r"(sheet|solution|page)\.(md|tex|html|pdf)|(\w+-)?[0-9a-f]{6,}\.svg")
_FOLDERS = (Path("students"), Path("private", "solutions"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def digests(*folders: Mapping[str, bytes]) -> set[str]:
    return {_digest(files[name]) for files in folders for name in EDITABLE if name in files}


@dataclass(frozen=True)
class Stage:
    out: Path
    path: Path

    def put(self, sheets: StudentKey, handed_out: Mapping[str, bytes], kept: Mapping[str, bytes]) -> None:
        KeyFolder(self.path).write_sheets(sheets)
        for folder, files in zip(_FOLDERS, (handed_out, kept), strict=True):
            target = self.path / folder / file_name(sheets.student)
            target.mkdir(parents=True)
            for name, content in files.items():
                (target / name).write_bytes(content)

    def commit(self, key: KeyFolder, student_id: str, written: Collection[str]) -> list[Path]:
        """Move one student's files into place, the key first. Returns the files that a person has edited."""
        key.sheets_path(student_id).parent.mkdir(exist_ok=True)
        os.replace(KeyFolder(self.path).sheets_path(student_id), key.sheets_path(student_id))
        edited = []
        for folder in _FOLDERS:
            source, target = (root / folder / file_name(student_id) for root in (self.path, self.out))
            if target.exists():
                edited += _merge(source, target, written)
            else:
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
        return edited


def _merge(source: Path, target: Path, written: Collection[str]) -> list[Path]:
    present = {path.name: path for path in target.iterdir()}
    edited = [
        present[n] for n in EDITABLE if n in present and _digest(present[n].read_bytes()) not in written
    ]
    fresh = {path.name: path for path in source.iterdir()}
    # A document left from an earlier build could show numbers that the key no longer expects.
    for name, path in present.items():
        if name not in fresh and path not in edited and (name in EDITABLE or _GENERATED.fullmatch(name)):
            path.unlink()
    for name, path in fresh.items():
        if target / name not in edited:
            os.replace(path, target / name)
    return edited


@contextmanager
def staging(out: Path) -> Iterator[Stage]:
    private = out / "private"
    make_private_folder(private)
    for abandoned in private.glob(".staging-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".staging-", dir=private, ignore_cleanup_errors=True) as path:
        yield Stage(out, Path(path))
