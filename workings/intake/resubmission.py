"""Which of a student's files count once another download has come, in whatever order they are graded."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from grader.handin.contents import Contents, answers_in, code_in
from grader.records.decisions import digest
from grader.records.key import Record
from grader.records.results import FileFate, Subject
from workings.lms import read_name

_OLD = "from before this student's last submission"
_OTHER = "a file from another download is marked instead"
_CAME_BACK = (
    "Files that a resubmission replaced have come again, and nothing says which is later. "
    "The resubmission is marked for now."
)


class KeptFile(Record):
    fate: FileFate
    copy_at: str = ""
    """Within its owner's folder. Empty where no copy was needed or none could be made."""

    @property
    def digest(self) -> str:
        return _content(self.copy_at)

    @property
    def subject(self) -> Subject:
        return Subject(kind="file", digest=digest(self.fate.name, self.digest))


class Work(Record):
    format: int
    answers: str = ""
    code: str = ""
    late: bool = False
    problems: tuple[str, ...] = ()
    files: tuple[KeptFile, ...] = ()
    deliveries: dict[str, str] = Field(default_factory=dict)
    """For each download, a digest of what it last held of this student's."""
    seen: dict[str, str] = Field(default_factory=dict)
    """For each such digest ever, a digest of the dates that the files first came with."""
    latest: str = ""
    """The download whose files were last taken."""
    latest_content: str = ""

    def is_later_than(self, download: str) -> bool:
        return self.deliveries.get(download, self.latest_content) != self.latest_content


@dataclass(frozen=True)
class Delivery:
    """One student's share of one download."""

    work: Work
    download: str
    dates: str
    """A digest, which moving or renaming the download leaves as it is. Empty where there are no dates."""

    @cached_property
    def content(self) -> str:
        work = self.work
        copies = {work.answers, work.code, *(file.copy_at for file in work.files)} - {""}
        return digest(sorted(map(_content, copies)), bool(work.problems))


def merged(earlier: Work, delivery: Delivery, folder: Path) -> Work:
    """A student's work after a delivery. `folder` holds the copies of their files."""
    new = delivery.work
    answers = _counting(
        earlier, earlier.answers, new, new.answers, lambda copy: answers_in(folder / copy, ())
    )
    code = _counting(earlier, earlier.code, new, new.code, lambda copy: code_in(folder / copy))
    differs = (_content(answers), _content(code)) != (_content(earlier.answers), _content(earlier.code))
    is_tidied_up = delivery.download == earlier.latest and not differs
    age = "new" if is_tidied_up else _age(earlier, delivery)
    if age == "new":
        work = _updated(earlier, new, answers, code)
        work = work.but(latest=delivery.download, latest_content=delivery.content)
    else:
        names = {file.fate.name for file in earlier.files}
        others = (_ignored(file, _OLD) for file in new.files if file.fate.name not in names)
        work = earlier.but(files=(*earlier.files, *others))
        if age == "unknown" and differs:
            work = work.but(
                problems=tuple(dict.fromkeys([*work.problems, _CAME_BACK])),
                files=(*earlier.files, *_referred(new, work)),
            )
    return work.but(
        files=tuple(sorted(work.files, key=lambda file: file.fate.name)),
        deliveries=earlier.deliveries | {delivery.download: delivery.content},
        seen={delivery.content: delivery.dates} | earlier.seen,
    )


def _age(earlier: Work, delivery: Delivery) -> Literal["new", "old", "unknown"]:
    """Files that were replaced and come again are an old download's, unless the student went back to them."""
    content = delivery.content
    if content not in earlier.seen or content == earlier.latest_content:
        return "new"
    if (before := _attachment(earlier.files)) and (now := _attachment(delivery.work.files)):
        return "new" if now > before else "old"
    if earlier.deliveries.get(delivery.download) == content or "" != delivery.dates == earlier.seen[content]:
        return "old"
    return "new" if delivery.download == earlier.latest else "unknown"


def _counting(earlier: Work, kept: str, new: Work, came: str, contents: Callable[[str], Contents]) -> str:
    """Of the copy that counted and the one that came, the one that counts now."""
    if not (kept and came):
        return came or kept
    before, now = (
        _attachment(file for file in work.files if file.copy_at == copy)
        for work, copy in ((earlier, kept), (new, came))
    )
    if _content(kept) != _content(came):
        with suppress(OSError):
            if (was_begun := contents(kept).worked_on) != contents(came).worked_on:
                return kept if was_begun else came
    return kept if 0 < now < before else came


def _updated(earlier: Work, new: Work, answers: str, code: str) -> Work:
    work = earlier.but(answers=answers, code=code)
    counting = {answers, code} - {""}
    taken = counting & {new.answers, new.code}
    if taken and taken == counting:
        return work.but(late=new.late, problems=new.problems, files=new.files)
    names = {file.fate.name for file in new.files}
    files = [
        file for file in earlier.files if file.fate.name not in names or file.copy_at in counting - taken
    ]
    return work.but(
        late=earlier.late or (new.late and (bool(taken) or not counting)),
        problems=tuple(dict.fromkeys([*earlier.problems, *new.problems])),
        files=tuple(
            _ignored(file, _OTHER)
            if file.fate.fate == "marked" and file.copy_at not in {"", *counting}
            else file
            for file in (*files, *new.files)
        ),
    )


def _referred(new: Work, work: Work) -> Iterator[KeptFile]:
    for file in new.files:
        if file.copy_at and file.copy_at not in (work.answers, work.code):
            referred = file.but(fate=file.fate.but(fate="review", reason=_CAME_BACK))
            if referred not in work.files:
                yield referred


def _ignored(file: KeptFile, reason: str) -> KeptFile:
    return (
        file if file.fate.fate == "ignored" else KeptFile(fate=file.fate.but(fate="ignored", reason=reason))
    )


def _content(copy: str) -> str:
    return copy.partition("/")[0]


def _attachment(files: Iterable[KeptFile]) -> int:
    """The LMS's number for the last of these files to be uploaded, or 0."""
    uploads = (read_name(part) for file in files if file.copy_at for part in file.fate.name.split("/"))
    return max((upload.number for upload in uploads if upload), default=0)
