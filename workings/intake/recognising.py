"""Downloads that are not the class's work: a build's own files, and another assignment's."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_name
from grader.handin.contents import Contents, answers_in, code_in, is_written_on
from grader.handin.sorts import Sort, sort_of
from grader.marking.sheet_choice import IssuedSheets
from grader.records.codes import is_well_formed, same_code
from grader.records.decisions import digest
from grader.records.key import KeyFolder, Sheet
from workings.course.owners import Owner
from workings.intake.attempts import Wanted
from workings.intake.entries import File, Parts

_SAMPLED = 41
"""Students whose files are read to see whose assignment a download is."""


def built_files(files: Sequence[File], key: KeyFolder) -> set[Parts]:
    """The folders, each named for a student, that are copies from a build's `solutions/` or `students/`.

    Each is judged with those beside it. One student may well hand in an untouched sheet, or the model's text.
    """
    ids = {file_name(student.id): student.id for student in key.index().students}
    batches: dict[Parts, dict[str, list[File]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        at = next((at for at, part in enumerate(file.parts[:-1]) if part in ids), None)
        if at is not None and not file.skipped:
            batches[file.parts[:at]][file.parts[at]].append(file)
    built: set[Parts] = set()
    for batch, folders in batches.items():
        theirs = {ids[name]: held for name, held in folders.items()}
        with suppress(WorkingsError):
            found = list(theirs) if _are_solutions(theirs, key) else _untouched_sheets(theirs, key)
            built |= {(*batch, file_name(student)) for student in found}
    return built


def _are_solutions(folders: dict[str, list[File]], key: KeyFolder) -> bool:
    """Some may have been edited, to see what a mistake earns."""
    return all(
        any(file.parts[-1].startswith("solution.") for file in files) for files in folders.values()
    ) and any(file.digest in key.sheets(id).written for id, files in folders.items() for file in files)


def _untouched_sheets(folders: dict[str, list[File]], key: KeyFolder) -> list[str]:
    """If most of them are. The others are somebody's work."""
    if not all(any(file.parts[-1] == "sheet.json" for file in files) for files in folders.values()):
        return []
    untouched, worked_on = [], 0
    for student, files in folders.items():
        wanted = Wanted.by(key.sheets(student).sheets)
        if all(file.parts[-1] in wanted.data or _is_untouched(file, wanted) for file in files):
            untouched.append(student)
        elif 2 * (worked_on := worked_on + 1) >= len(folders):
            return []
    return untouched


def _is_untouched(file: File, wanted: Wanted) -> bool:
    name, path = file.parts[-1], Path(file.copy_at)
    if sort_of(name) is Sort.HANDOUT and file.copy_at:
        return not (name.endswith(".pdf") and is_written_on(path))
    contents = _contents(file, Path(), wanted)
    return contents is not None and not contents.worked_on


def _contents(file: File, log_folder: Path, wanted: Wanted) -> Contents | None:
    path, sort = file.path(log_folder), sort_of(file.parts[-1])
    if path and sort is Sort.CODE:
        return code_in(path)
    return answers_in(path, wanted.typed) if path and sort in (Sort.TEXT, Sort.DOCUMENT) else None


def codes_in(file: File, log_folder: Path) -> Sequence[str]:
    contents = _contents(file, log_folder, Wanted((), frozenset()))
    return contents.codes if contents else ()


def refuse_other_assignment(
    source: Path, files: Sequence[File], claims: Sequence[tuple[int, Owner] | None], key: KeyFolder
) -> None:
    """One student's wrong file is their slip, and goes to review. A majority's is the wrong download."""
    senders: dict[object, list[File]] = defaultdict(list)
    for file, (at, owner) in zip(files, (claim or (0, Owner(None)) for claim in claims), strict=True):
        if file.copy_at and not file.skipped:
            account = owner.upload and owner.upload.account
            senders[
                owner.student or owner.group or account or file.parts[:-1] or file.parts[: at + 1]
            ].append(file)
    plain = KeyFolder(key.path)
    issued, verdicts = IssuedSheets(plain), []
    if len(senders) < 2 or not (usual := _some_sheets(plain)):
        return
    for sender in sorted(senders, key=digest)[:_SAMPLED]:
        own: Sequence[Sheet] = ()
        with suppress(WorkingsError):
            own = key.sheets(sender).sheets if isinstance(sender, str) else ()
        verdicts.append(_foreign_sign(senders[sender], own, Wanted.by(own or usual), issued))
    foreign = [sign for sign in verdicts if sign]
    if len(foreign) > 1 and 2 * len(foreign) > sum(sign is not None for sign in verdicts):
        index = key.index()
        raise WorkingsError(
            f"{source} seems to be another assignment's: most of its work is not for {index.title}. "
            f"For example, {foreign[0]}. Nothing was changed. "
            f"Give this assignment's download, or the folder that those sheets were built in."
        )


def _some_sheets(key: KeyFolder) -> Sequence[Sheet]:
    for student in key.index().students:
        with suppress(WorkingsError):
            return key.sheets(student.id).sheets
    return ()


def _foreign_sign(
    files: Sequence[File], own: Sequence[Sheet], wanted: Wanted, issued: IssuedSheets
) -> str | None:
    """What shows a sender's files to be another assignment's: "" if nothing, None if none was read."""
    by_code, by_functions, was_read, has_our_work = "", "", False, False
    for file in sorted(files, key=lambda file: sort_of(file.parts[-1]) is Sort.DOCUMENT)[:20]:
        if not (contents := _contents(file, Path(), wanted)):
            continue
        was_read |= contents.worked_on or bool(contents.codes)
        for code in filter(is_well_formed, contents.codes):
            if any(same_code(sheet.code, code) for sheet in own) or issued.owner(code):
                return ""
            by_code = f"{file.name} carries the sheet code {code}, which is not in this key"
        if contents.worked_on and not contents.codes:
            if contents.topics & {*wanted.functions, *(part.label for part in wanted.typed)}:
                has_our_work = True
            elif sort_of(file.parts[-1]) is Sort.CODE:
                by_functions = f"{file.name} defines none of the functions that are asked for"
    return by_code or ("" if has_our_work else by_functions) if was_read else None
