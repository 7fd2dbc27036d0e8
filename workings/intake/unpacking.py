"""Every file in a folder or archive of submissions, with the archives inside it opened.

An archive's members are copied to numbered folders of our own, so no name in it chooses where anything lands.
"""

import gzip
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO

from grader.errors import WorkingsError
from grader.files import file_name
from grader.handin.sorts import is_needed
from workings.intake.entries import File, Parts

DOWNLOAD_BYTES = 2 * 10**9
STUDENT_BYTES = 250 * 10**6
"""For one student's archive, so that it cannot use up the class's allowance."""
DOWNLOAD_FILES = 500_000
STUDENT_FILES = 20_000
DEEPEST_ARCHIVE = 4
_DEEPEST_FOLDER = 30
"""Below this, no folder is looked at to see whether it can be skipped."""

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_OTHER_ARCHIVES = (".7z", ".rar", ".gz", ".bz2", ".xz")
_TOOL_FOLDERS = {".git", ".hg", ".svn", ".venv", "venv", "node_modules", "site-packages"}
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, zlib.error, EOFError, ValueError)
_LINK = "is a link, and links are never followed"
_OURS = "a folder that Workings wrote"
_SIGNS_OF_OURS = (
    {"private/key/key.json"},
    {"key/key.json"},
    {"key.json", "sheets"},
    {"results.json", "grades.csv", "feedback"},
)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_UNDATED = datetime(1981, 1, 1, tzinfo=UTC).timestamp()
"""Tools that keep no dates write 1970 or 1980."""


@dataclass(frozen=True)
class _Member:
    name: str
    size: int
    modified: float
    open: Callable[[], IO[bytes] | None]
    trouble: str


class _Refused(Exception):
    """An archive is not unpacked. The message follows its name."""


@dataclass
class _Allowance:
    size: int
    files: int
    of: str

    def spend(self, size: int, files: int = 0) -> None:
        if size > self.size:
            limit = "2 GB" if self.of == "a download" else f"{STUDENT_BYTES // 10**6} MB"
            raise _Refused(f"unpacks to more than {limit}, the limit for {self.of}")
        if files > self.files:
            raise _Refused(f"holds too many files for {self.of}")
        self.size -= size
        self.files -= files


class Unpacker:
    def __init__(self, scratch: Path, is_a_students: Callable[[Parts], bool]) -> None:
        self._scratch = scratch
        self._is_a_students = is_a_students
        self._numbers = count()
        self._allowance = _Allowance(DOWNLOAD_BYTES, DOWNLOAD_FILES, "a download")
        self._written = 0

    def files(self, source: Path) -> list[File]:
        if source.is_dir():
            return [found for file in self._walk(source) for found in self._opened(file, self._allowance, 0)]
        try:
            return self._unpacked(File(parts=(), copy_at=str(source.absolute())), self._allowance, 0)
        except _Refused as refusal:
            raise WorkingsError(
                f"{source} {refusal}. Give a folder of submissions, or a fresh download of them as a zip."
            ) from None

    def _walk(self, source: Path) -> Iterator[File]:
        waiting: list[tuple[Parts, Path]] = [((), source.absolute())]
        while waiting:
            parts, path = waiting.pop()
            try:
                status = path.lstat() if parts else path.stat()
                if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003:
                    yield File(parts=parts, trouble=_LINK)  # The tag is that of a junction, on Windows.
                elif stat.S_ISREG(status.st_mode):
                    path.open("rb").close()
                    # A copy that does not keep the date is made and changed at the same moment.
                    is_dated = status.st_mtime > _UNDATED and abs(status.st_ctime - status.st_mtime) > 2
                    yield File(
                        parts=parts, copy_at=str(path), modified=int(status.st_mtime), is_dated=is_dated
                    )
                elif not stat.S_ISDIR(status.st_mode):
                    yield File(parts=parts, trouble="is not an ordinary file")
                elif parts and (skipped := self._reason_to_skip(parts, path)):
                    yield File(parts=parts, skipped=skipped)
                else:
                    names = sorted(os.listdir(path), reverse=True)
                    waiting += [((*parts, _printable(name)), path / name) for name in names]
            except OSError as error:
                if not parts:
                    raise
                yield File(parts=parts, trouble=f"cannot be read ({error.strerror})")

    def _reason_to_skip(self, parts: Parts, folder: Path) -> str:
        if self._is_a_tools(parts):
            return "a tool's folder"
        is_ours = folder == self._scratch or self._is_ours(parts, lambda name: os.path.lexists(folder / name))
        return _OURS if is_ours else ""

    def _is_ours(self, parts: Parts, holds: Callable[[str], bool]) -> bool:
        """Whether a folder is a build, a key or results."""
        return any(all(map(holds, signs)) for signs in _SIGNS_OF_OURS) and not self._is_a_students(parts)

    def _is_a_tools(self, parts: Parts) -> bool:
        return parts[-1] in _TOOL_FOLDERS and not self._is_a_students(parts[-1:])

    def _opened(self, file: File, allowance: _Allowance, depth: int) -> list[File]:
        """The file itself or, if it is an archive, what it holds."""
        name = file.parts[-1].lower()
        if (
            file.trouble
            or file.skipped
            or name.startswith("._")
            or not name.endswith(ARCHIVES + _OTHER_ARCHIVES)
        ):
            return [file]
        if allowance is self._allowance and self._is_a_students(file.parts):
            allowance = _Allowance(STUDENT_BYTES, STUDENT_FILES, "one student's archive")
        try:
            if not name.endswith(ARCHIVES):
                raise _Refused("is a kind of archive that Workings does not open (it opens zip and tar)")
            if depth >= DEEPEST_ARCHIVE:
                raise _Refused("is an archive inside too many others")
            return self._unpacked(file, allowance, depth) or [file.but(trouble="is an empty archive")]
        except _Refused as refusal:
            return [file.but(copy_at="", trouble=str(refusal))]

    def _unpacked(self, archive: File, allowance: _Allowance, depth: int) -> list[File]:
        path = Path(archive.copy_at)
        try:
            with path.open("rb") as stream:
                start = stream.read(262)
            if start.startswith(b"\x1f\x8b"):
                with gzip.open(path) as unzipped:
                    plain = self._copy(unzipped.read, "archive.tar", replace(allowance))
                return self._from_tar(archive, plain, allowance, depth)
            if start[257:] == b"ustar":
                return self._from_tar(archive, path, allowance, depth)
            with zipfile.ZipFile(path) as zipped:
                members = [_zip_member(zipped, info) for info in zipped.infolist()]
                return self._taken(archive, members, allowance, depth)
        except (*_DAMAGE, NotImplementedError):
            raise _Refused("is damaged or is not an archive") from None

    def _from_tar(self, archive: File, path: Path, allowance: _Allowance, depth: int) -> list[File]:
        with tarfile.open(path, "r:") as tar:
            members: list[_Member] = []
            for info in tar:
                replace(allowance).spend(0, len(members))
                name = f"{info.name}/" if info.isdir() else info.name
                trouble = "" if info.isreg() else _LINK
                members.append(_Member(name, info.size, info.mtime, partial(tar.extractfile, info), trouble))
            return self._taken(archive, members, allowance, depth)

    def _taken(self, archive: File, members: list[_Member], allowance: _Allowance, depth: int) -> list[File]:
        named = [(_printable(member.name).replace("\\", "/").split("/"), member) for member in members]
        paths = [(*archive.parts, *(part for part in inner if part not in ("", "."))) for inner, _ in named]
        skipped = self._folders_to_skip(paths, len(archive.parts))
        wanted: list[tuple[Parts, _Member]] = []
        for parts, (inner, member) in zip(paths, named, strict=True):
            if inner[-1] not in ("", ".") and not any(folder in skipped for folder in _folders(parts)):
                escapes = ".." in inner or not inner[0]
                trouble = "has a path that leads out of its archive" if escapes else member.trouble
                wanted.append((parts, replace(member, trouble=trouble)))
        allowance.spend(sum(max(member.size, 0) for _, member in wanted), len(wanted))
        found = [File(parts=parts, skipped=reason) for parts, reason in skipped.items()]
        for parts, member in wanted:
            found += self._opened(self._extracted(parts, member), allowance, depth + 1)
        return found

    def _folders_to_skip(self, paths: Sequence[Parts], depth: int) -> dict[Parts, str]:
        """The outermost folders of an archive that are a tool's or ours, each with the reason."""
        folders = {folder for path in paths for folder in _folders(path) if len(folder) > depth}
        everything = {*folders, *paths}
        skipped: dict[Parts, str] = {}
        for folder in sorted(folders):
            if any(outer in skipped for outer in _folders(folder)):
                continue
            if self._is_a_tools(folder):
                skipped[folder] = "a tool's folder"
            elif self._is_ours(folder, partial(_holds, everything, folder)):
                skipped[folder] = _OURS
        return skipped

    def _extracted(self, parts: Parts, member: _Member) -> File:
        name = parts[-1]
        if member.trouble or not (is_needed(name) or name.lower().endswith(ARCHIVES)):
            return File(parts=parts, trouble=member.trouble)
        try:
            stream = member.open()
            assert stream
        except (*_DAMAGE, NotImplementedError, OSError):
            return File(parts=parts, trouble="is damaged")
        try:
            with stream:
                path = self._copy(stream.read, name, replace(self._allowance, size=member.size))
        except (*_DAMAGE, _Refused):
            return File(parts=parts, trouble="is damaged")
        modified = int(member.modified)
        return File(parts=parts, copy_at=str(path), modified=modified, is_dated=modified > _UNDATED)

    def _copy(self, read: Callable[[int], bytes], name: str, allowance: _Allowance) -> Path:
        stem, suffix = os.path.splitext(name)
        path = self._scratch / str(next(self._numbers)) / (file_name(stem) + file_name(f"x{suffix[:10]}")[1:])
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as copy:
            while chunk := read(1 << 20):
                allowance.spend(len(chunk))
                self._written += len(chunk)
                if self._written > DOWNLOAD_BYTES:
                    raise WorkingsError(
                        "The submissions unpack to more than 2 GB, which is the limit. "
                        "Remove the large files, or grade the class in parts."
                    )
                copy.write(chunk)
        return path


def _folders(path: Parts) -> Iterator[Parts]:
    return (path[:end] for end in range(1, min(len(path), _DEEPEST_FOLDER)))


def _holds(paths: Collection[Parts], folder: Parts, name: str) -> bool:
    return (*folder, *name.split("/")) in paths


def _zip_member(zipped: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Member:
    name, modified, trouble = info.filename, 0.0, ""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # Canvas and macOS write UTF-8 names without saying so.
            name = name.encode("cp437").decode()
    with suppress(ValueError):
        modified = datetime(*info.date_time, tzinfo=UTC).timestamp()
    if stat.S_ISLNK(info.external_attr >> 16):
        trouble = _LINK
    elif info.flag_bits & _ENCRYPTED:
        trouble = "is locked with a password"
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile puts no bound on the memory that the other methods take.
        trouble = "is compressed by an unusual method"
    return _Member(name, info.file_size, modified, partial(zipped.open, info), trouble)


def _printable(name: str) -> str:
    return "".join(
        character if character.isprintable() or character == "\u00a0" else "?" for character in name
    )
