"""A download's scans, read once into a file of the log for each page."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_digest
from grader.records.decisions import digest
from grader.records.key import KeyFolder
from workings.course.build_folder import ANSWER_SHEET, ANSWERS_FILE, DOCUMENT, SHEET_RECORD
from workings.intake.entries import BLANK_PAGE, QUESTION_PAGE, File
from workings.scans.files import BadScan, opened, page_count
from workings.scans.pages import is_scan
from workings.scans.papers import Papers
from workings.scans.reading import read_page
from workings.support.parallel import run_all

_OURS = "the build's own, and not handed in"
_AT_A_TIME = 20
"""Pages for one opening of a file. What a PDF library has parsed stays in memory until the file is closed."""


@dataclass(frozen=True)
class _Batch:
    number: int
    file: File
    pages: range
    of: int


@dataclass(frozen=True)
class _Reader:
    key: KeyFolder
    scratch: Path

    @cached_property
    def _papers(self) -> Papers:
        return Papers(self.key)

    def __call__(self, batch: _Batch) -> list[File]:
        return list(self._read(batch))

    def _read(self, batch: _Batch) -> Iterator[File]:
        *folders, name = batch.file.parts
        with opened(Path(batch.file.copy_at)) as pages:
            for index in batch.pages:
                file = File(parts=(*folders, f"{name}, page {index + 1}" if batch.of > 1 else name))
                try:
                    picture = pages.picture(index)
                    page = read_page(picture, self._papers)
                except BadScan as cause:
                    yield file.but(trouble=str(cause), digest=digest(batch.file.digest, index))
                    continue
                if page.is_questions or (page.is_blank and not page.stamp):
                    yield file.but(skipped=BLANK_PAGE if page.is_blank else QUESTION_PAGE)
                    continue
                path = self.scratch / f"pages-{batch.number}-{index}"
                path /= "page.png" if picture.startswith(b"\x89PNG") else "page.jpg"
                path.parent.mkdir()
                path.write_bytes(picture)
                yield file.but(digest=hashlib.sha256(picture).hexdigest()[:16], copy_at=str(path), page=page)


def _pages(key: KeyFolder, scans: Sequence[File], scratch: Path, jobs: int | None) -> list[File]:
    """Each page of each scan. A scan that cannot be opened comes back as one file that says why."""
    batches: list[_Batch] = []
    unopened = []
    for file in scans:
        try:
            count = page_count(Path(file.copy_at))
        except BadScan as cause:
            unopened.append(
                File(parts=file.parts, digest=file_digest(Path(file.copy_at)), trouble=str(cause))
            )
            continue
        for start in range(0, count, _AT_A_TIME):
            batches.append(_Batch(len(batches), file, range(start, min(start + _AT_A_TIME, count)), count))
    read = run_all(_Reader(KeyFolder(key.path), scratch), batches, doing="Reading scans", jobs=jobs)
    return [*unopened, *(file for files in read for file in files)]


def read_stack(
    source: Path, key: KeyFolder, files: Sequence[File], scratch: Path, jobs: int | None
) -> tuple[list[File], list[File]]:
    """A download's files that are not scans, and the pages of those that are."""
    scans, others = list[File](), list[File]()
    built = {file.parts[:-1] for file in files if file.parts[-1] in (SHEET_RECORD, ANSWERS_FILE)}
    built &= {file.parts[:-1] for file in files if file.parts[-1] == ANSWER_SHEET}
    for file in files:
        if file.parts[:-1] in built and file.parts[-1] != ANSWER_SHEET and DOCUMENT.fullmatch(file.parts[-1]):
            others.append(File(parts=file.parts, skipped=_OURS))
        else:
            (scans if file.copy_at and is_scan(file.parts[-1]) else others).append(file)
    pages = _pages(key, scans, scratch, jobs)
    _refuse_unusable(source, pages, key.index().title)
    models = {file.digest for file in pages if file.page and file.page.is_model}
    if any(file.page and file.page.stamp and file.is_work and file.digest not in models for file in pages):
        pages = [file.but(skipped=_OURS) if file.digest in models else file for file in pages]
    elif models:
        others = [File(parts=file.parts, skipped=file.skipped or _OURS) for file in others]
    return others, pages


def _refuse_unusable(source: Path, files: Sequence[File], title: str) -> None:
    """One stray page goes to review. A stack with none of this exam's is the wrong stack."""
    pages = [file.page for file in files if file.page]
    if any(page.stamp for page in pages):
        return
    if any(page.is_foreign for page in pages):
        raise WorkingsError(
            f"{source} holds the pages of another exam, or of another build, and none of {title}. "
            "Nothing was changed. Give this exam's scans, or the folder that those papers were built in."
        )
    if len(files) == 1 and files[0].trouble:
        raise WorkingsError(f"{files[0].name} {files[0].trouble}. Nothing was changed.")
