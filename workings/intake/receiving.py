"""Reading a download once, into an entry for the log. Nothing but `scratch` is written."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_digest, write_atomically
from grader.handin.sorts import is_needed
from grader.records.decisions import Decisions, digest, item_id
from grader.records.key import KeyFolder
from grader.records.sitting import has_versions
from workings.course.owners import Owners
from workings.course.roster import read_groups, read_roster
from workings.intake.entries import Entry, File
from workings.intake.log import Log
from workings.intake.paper_pages import named_on
from workings.intake.recognising import built_files, refuse_other_assignment
from workings.intake.rows import named_in, row_files, scanned_rows
from workings.intake.scanner import is_scanner_file
from workings.intake.sitters import with_class
from workings.intake.teams import Intake, is_clutter
from workings.intake.unpacking import Unpacker
from workings.lms import is_listing, read_name, typed_text
from workings.scans.pages import is_scan

_LARGEST_RECEIPT = 10**7


def receive(
    key: KeyFolder,
    log: Log,
    decisions: Decisions,
    scratch: Path,
    *,
    source: Path | None = None,
    roster: Path | None = None,
    groups: Path | None = None,
    jobs: int | None = None,
) -> list[Entry]:
    """The entries that a run brings, the download last. Whatever is to be refused is refused here."""
    entries = []

    def add(entry: Entry) -> None:
        nonlocal log
        standing = [each for each in log.standing(decisions).values() if each.kind == entry.kind]
        if not standing or (standing[-1].students, standing[-1].groups) != (entry.students, entry.groups):
            entries.append(entry)
            log = log.but_with(entry)

    if roster:
        if not has_versions(key.index()):
            raise WorkingsError("This key has a sheet for each student already. Leave out --roster.")
        add(log.entry("roster", roster.name, students=read_roster(roster)))
    if groups:
        students = with_class(key, log, decisions).index().students
        add(log.entry("groups", groups.name, groups=read_groups(groups, students)))
    if source:
        if is_scanner_file(source):
            entry = _table(source, key, log, decisions, scratch)
        else:
            entry = _download(source, key, log, decisions, scratch, jobs)
        entries.append(entry)
        _check_against(log, decisions, entry, source)
    return entries


def _check_against(log: Log, decisions: Decisions, entry: Entry, source: Path) -> None:
    if decisions.on(entry.subject).choice:
        raise WorkingsError(
            f"{source} was graded before and then withdrawn. "
            f"To have it count again, run `workings review` with --item {item_id(entry.subject)} --undo."
        )
    if entry.kind == "trial" and log.has_real_work:
        raise WorkingsError(
            f"{source} holds a build's own sheets or model answers, and {log.folder.parent} holds students' "
            "work. Give the trial a results folder of its own."
        )


def _table(source: Path, key: KeyFolder, log: Log, decisions: Decisions, scratch: Path) -> Entry:
    rows = scanned_rows(key, source)
    entry = log.entry("download", source.name, students=named_in(rows) if has_versions(key.index()) else ())
    entry = entry.but(id=digest([astuple(row)[1:] for row in rows]))
    # The class may be those whom these rows name.
    unread = tuple(File(parts=(), row=row) for row in rows)
    key = with_class(key, log.but_with(entry.but(files=unread)), decisions)
    return entry.but(files=tuple(map(_with_digest, row_files(key, source.name, rows, scratch))))


def _download(
    source: Path, key: KeyFolder, log: Log, decisions: Decisions, scratch: Path, jobs: int | None
) -> Entry:
    sat = with_class(key, log, decisions)
    owners = Intake(sat, log, decisions).owners
    name = source.resolve().name
    index, pages = key.index(), list[File]()
    if not (source.is_file() and is_scan(name)):
        files = read_files(source, owners, scratch)
    elif index.on_paper:
        files = [File(parts=(name,), copy_at=str(source.absolute()))]
    else:
        raise WorkingsError(
            f"{source} is taken for a scan, but {index.title} was not built with `on_paper: true`. "
            "Give the folder or zip of submissions."
        )
    if index.on_paper and any(is_scan(file.parts[-1]) for file in files):
        from workings.intake.stacks import read_stack

        files, pages = read_stack(source, key, files, scratch, jobs)
    claims = owners.claims([file.parts for file in files])
    built = built_files(files, KeyFolder(key.path))
    is_built = [any(file.parts[:end] in built for end in range(len(file.parts))) for file in files]
    theirs = (
        claim and not (ours or file.skipped)
        for file, claim, ours in zip(files, claims, is_built, strict=True)
    )
    is_trial = bool(built) and not any(theirs)
    if pages:
        is_trial = any(page.page and page.page.is_model and not page.skipped for page in pages)
    if not is_trial:
        files = [
            File(parts=file.parts, skipped="the build's own, and not handed in") if ours else file
            for file, ours in zip(files, is_built, strict=True)
        ]
        refuse_other_assignment(source, files, claims, sat)
    sitters = named_on(pages) if has_versions(index) else ()
    entry = log.entry("trial" if is_trial else "download", name, files=[*files, *pages], students=sitters)
    return entry.but(id=digest(_content(files), _read_as(pages)) if pages else _content(files))


def _read_as(pages: Sequence[File]) -> list[tuple[str, str]]:
    """Names do not count. A page that an older copy of the key did not know is new once it is known."""
    return sorted((file.digest, file.page.stamp if file.page else "") for file in pages)


def read_files(source: Path, owners: Owners, scratch: Path) -> list[File]:
    """Every file of a folder or archive, in order of name. Those that are needed have a digest and a copy."""
    files = Unpacker(scratch, owners.is_a_students).files(source)
    if not any(owners.is_a_students(f.parts) for f in files) and owners.is_a_students(
        name := (source.resolve().name,)
    ):
        files = [file.but(parts=(*name, *file.parts)) for file in files]  # One student's own folder or zip.
    return sorted((_sifted(file, scratch) for file in files), key=lambda file: file.parts)


def _sifted(file: File, scratch: Path) -> File:
    name = file.parts[-1]
    if file.skipped:
        return file
    if is_clutter(file.parts) or not is_needed(name):
        return File(parts=file.parts, skipped="made by a tool")
    if is_listing(file.parts):
        return File(parts=file.parts, skipped="the LMS's list of the files")
    if file.copy_at and (upload := read_name(name)) and upload.is_receipt:
        with Path(file.copy_at).open("rb") as receipt:
            typed = typed_text(name, receipt.read(_LARGEST_RECEIPT))
        if not typed.strip():
            return File(parts=file.parts, skipped="the LMS's receipt, with nothing typed")
        write_atomically(path := scratch / f"typed-{digest(file.parts)}" / "typed.txt", typed)
        file = file.but(copy_at=str(path))
    return _with_digest(file)


def _with_digest(file: File) -> File:
    return file.but(digest=file_digest(Path(file.copy_at))) if file.copy_at else file


def _content(files: Sequence[File]) -> str:
    """What a download is known by. Dates are part of it only where they are an LMS's."""

    def date(file: File) -> int:
        return file.modified if file.is_dated and any(map(read_name, file.parts)) else 0

    return digest([(file.parts, file.digest, file.trouble, date(file)) for file in files if not file.skipped])
