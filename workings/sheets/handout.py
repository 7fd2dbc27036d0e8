"""Getting built sheets to a class: one page for everybody, one PDF to print, and a zip for an LMS."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from io import BytesIO
from pathlib import Path

from grader.errors import WorkingsError, suggest
from grader.files import StrPath, decode, write_atomically
from grader.records.functions import DataFile, data_files
from grader.records.key import Key, KeyFolder, Part, Student
from grader.records.sitting import has_versions
from templates.documents.assets import base64
from templates.documents.class_page import ClassPage, plain_id, shared_assets
from templates.documents.formats import NAMELESS_PAGE
from workings.course.build_folder import ANSWER_SHEET, ANSWERS_FILE, CLASS_PAGE, BuildFolder
from workings.course.results_folder import ResultsFolder
from workings.course.roster import read_roster, refreshed
from workings.lms import System, systems
from workings.sheets.checker import runtime_script
from workings.student.files import blank_files, public_sheet
from workings.support.names import some
from workings.support.parallel import run_all


@dataclass(frozen=True)
class Handout:
    """What `hand_out` wrote, by format, and what it left out."""

    files: dict[str, Path]
    notes: tuple[str, ...]

    def summary(self) -> str:
        return "\n".join([*(f"{path}: {_WAYS[way].use}" for way, path in self.files.items()), *self.notes])


@dataclass(frozen=True)
class _Built:
    """A folder that `build` wrote."""

    path: Path
    key: KeyFolder
    index: Key

    def folder(self, student: Student) -> Path:
        return BuildFolder(self.path).handed_to(student.id)

    def page_path(self, student: Student) -> Path:
        return BuildFolder(self.path).solution_of(student.id) / NAMELESS_PAGE

    def code(self, student: Student) -> str:
        return self.key.sheets(student.id).sheets[-1].code

    def parts(self) -> Iterator[Part]:
        return (part for one in self.index.students for part in self.key.sheets(one.id).sheets[-1].parts)

    def page(self, student: Student) -> str:
        path = self.page_path(student)
        page = decode(path.read_bytes())
        if self.code(student) not in page:
            raise _out_of_date(path)
        return page

    def blank_files(self, student: Student) -> dict[str, str]:
        """Made afresh from the key: the copies in `students/` may have had answers typed into them."""
        sheet = self.key.sheets(student.id).sheets[-1]
        return blank_files(public_sheet(sheet, self.index.title, student.id))

    def data_files(self, student: Student) -> list[DataFile]:
        return data_files(self.key.sheets(student.id).sheets[-1].parts)


def _out_of_date(path: Path) -> WorkingsError:
    return WorkingsError(f"{path} is damaged, or is not the sheet in the key. Run `workings build` again.")


def _with_files(built: _Built, student: Student) -> str:
    """A student's page. Where an instructor's own layout leaves out their files, links to them are added."""
    page = built.page(student)
    if 'id="sheet-data"' in page:
        return page
    files = {name: text.encode() for name, text in built.blank_files(student).items()}
    files |= {file.name: built.key.data(file.digest) for file in built.data_files(student)}
    if "data-label=" in page:  # It saves its own, and a blank one could be handed in by mistake.
        del files[ANSWERS_FILE]
    link = '<a download="{0}" href="data:application/octet-stream;base64,{1}">{0}</a>'
    links = (link.format(escape(name), base64(content)) for name, content in files.items())
    before, end, after = page.partition("</header>")
    return f'{before}{end}<p class="files">Your files: {" ".join(links)}</p>{after}'


@dataclass(frozen=True)
class _Seal:
    built: _Built
    class_page: ClassPage

    def __call__(self, student: Student) -> tuple[str, str]:
        return self.class_page.seal(student.id, _with_files(self.built, student))


def _class_page(built: _Built, path: Path) -> list[str]:
    students = built.index.students
    class_page = ClassPage(built.index.secret, shared_assets(_with_files(built, one) for one in students))
    entries = run_all(_Seal(built, class_page), students, doing="Sealing")
    asks_for = "email address" if all("@" in student.id for student in students) else "student ID"
    script, notes = runtime_script(with_numpy=any(part.is_code for part in built.parts()))
    write_atomically(path, class_page.html(built.index.title, asks_for, entries, runtime=script.decode()))
    return notes


def _no_class_page(built: _Built) -> str:
    ids: dict[str, str] = {}
    for student in built.index.students:
        if (twin := ids.setdefault(plain_id(student.id), student.id)) != student.id:
            return f"the ids {twin!r} and {student.id!r} differ only in case or spaces. Change one of them"
    return _not_built("html", map(built.page_path, built.index.students))


def _to_print(built: _Built) -> Iterator[tuple[Student, Path]]:
    index = built.index
    spares = [Student(id=id) for id in index.spares if index.on_paper]
    for student in (*index.students, *spares):
        yield student, built.folder(student) / "sheet.pdf"
        if index.on_paper:
            yield student, built.folder(student) / ANSWER_SHEET


def _merged_pdf(built: _Built, path: Path) -> list[str]:
    from pypdf import PdfReader, PdfWriter
    from pypdf.errors import PyPdfError

    merged = PdfWriter()
    for student, source in _to_print(built):
        first = len(merged.pages)
        try:
            sheet = PdfReader(source)
            if sheet.metadata and sheet.metadata.keywords not in (None, built.code(student)):
                raise _out_of_date(source)
            for page in sheet.pages:
                merged.add_page(page)
        except PyPdfError:
            raise _out_of_date(source) from None
        # Or else every source stays in memory, whole.
        merged.reset_translation(sheet)
        sheet.close()
        if len(merged.pages) % 2:
            merged.add_blank_page()
        if source.name != ANSWER_SHEET:
            merged.add_outline_item(title=f"{student.id} {student.name}".strip(), page_number=first)
    merged.add_metadata({"/Title": built.index.title})
    merged.write(output := BytesIO())
    write_atomically(path, output.getvalue())
    return []


def _no_merged_pdf(built: _Built) -> str:
    return _not_built("pdf", (path for _, path in _to_print(built)))


def _not_built(format_name: str, paths: Iterator[Path]) -> str:
    missing = next((path for path in paths if not path.is_file()), None)
    return f"{missing} is missing. Build again with {format_name} among the formats" if missing else ""


def _zip_for(system: System, built: _Built, path: Path) -> list[str]:
    def files(student: Student) -> dict[str, Path | bytes]:
        folder = built.folder(student)
        sheets = [sheet for name in ("sheet.pdf", "sheet.html") if (sheet := folder / name).is_file()]
        sheets = sheets or sorted(
            [
                *folder.glob("sheet.md"),
                *folder.glob("sheet.tex"),
                *folder.glob("figure-*.svg"),
                *folder.glob("picture-*"),
            ]
        )
        if not sheets:
            raise WorkingsError(f"{folder} holds no sheet. Run `workings build` again.")
        blank = {name: text.encode() for name, text in built.blank_files(student).items()}
        data = {file.name: built.key.data(file.digest) for file in built.data_files(student)}
        return {**{sheet.name: sheet for sheet in sheets}, **blank, **data}

    system.write_sheets(path, ((one, files(one)) for one in built.index.students if system.account(one)))
    for checker in BuildFolder(built.path).checkers:
        write_atomically(copy := path.with_name(checker.name), checker.read_bytes())
        return [f"{copy}: attach it to the assignment. Beside it, sheet.html shows how answers are read."]
    return []


def _no_zip_for(system: System, built: _Built) -> str:
    cause = f"{system.name}'s ids are not known. Give the assignment's {system.sheets_need} as --roster"
    return "" if any(map(system.account, built.index.students)) else cause


@dataclass(frozen=True)
class _Way:
    name: str
    use: str
    write: Callable[[_Built, Path], list[str]]
    """Returns what to say of it."""
    obstacle: Callable[[_Built], str]
    """Why it cannot be made from this build, or ""."""


_SYSTEMS = {name: system for name, system in systems().items() if system.sheets_need}
"""Those that can give every student a different file."""
_WAYS = {
    "page": _Way(CLASS_PAGE, "post it once for the whole class.", _class_page, _no_class_page),
    "pdf": _Way(
        "sheets.pdf", "print it on both sides; each sheet starts on a new leaf.", _merged_pdf, _no_merged_pdf
    ),
    **{
        name: _Way(
            f"{name}.zip",
            system.how_to_upload_sheets,
            partial(_zip_for, system),
            partial(_no_zip_for, system),
        )
        for name, system in _SYSTEMS.items()
    },
}


def _notes(built: _Built, made: Sequence[str]) -> Iterator[str]:
    for system in (_SYSTEMS[way] for way in made if way in _SYSTEMS):
        if absent := [student.id for student in built.index.students if not system.account(student)]:
            yield f"Not in the zip, since the {system.sheets_need} did not list them: {', '.join(absent)}."
    if built.index.on_paper and has_versions(built.index):
        yield "It holds each version once. Print it as often as the class needs, collated."
    if {"page", *_SYSTEMS} & set(made):
        edited = [
            path
            for student in built.index.students
            for name, text in built.blank_files(student).items()
            if (path := built.folder(student) / name).is_file() and path.read_bytes() != text.encode()
        ]
        if edited:
            yield f"Blank files were handed out in place of edited ones: {len(edited)}, such as {edited[0]}."


def _with_accounts(index: Key, export: Path) -> tuple[Key, list[str]]:
    """The class with an export's ids, and what to say of its students who have no sheet."""
    students, listed = refreshed(index.students, export), read_roster(export)
    system = next((system for system in _SYSTEMS.values() if any(map(system.account, listed))), None)
    if system is None:
        wanted = " or ".join(f"a {system.sheets_need} from {system.name}" for system in _SYSTEMS.values())
        raise WorkingsError(f"{export} is not {wanted}. Download this assignment's, or leave out --roster.")
    known = set(map(system.account, students))
    strangers = [row.id for row in listed if system.account(row) not in known]
    note = f"On the {system.sheets_need}, but with no sheet: {some(strangers)}. Add them and build again."
    return index.but(students=tuple(students)), [note] if strangers else []


def _hidden_ids(built: _Built) -> str:
    """Why no student could open the class page, as under anonymous marking, or ""."""
    for name, system in _SYSTEMS.items():
        if all(map(system.hides_id, built.index.students)):
            return f"it asks for an id, and {system.name} shows students none of these. Hand out {name}.zip"
    return ""


def _kept_back(built: _Built) -> dict[str, str]:
    """Why each way but paper is not made unasked, where most questions are multiple choice."""
    sheet = built.key.sheets(built.index.students[0].id).sheets[-1]
    if 2 * sum(question.is_lettered for question in sheet.questions) <= len(sheet.questions):
        return {}
    cause = "this is an exam, and students could read it beforehand. For one that they take home, give"
    return {way: f"{cause} --format {way}" for way in _WAYS if way != "pdf"}


def hand_out(
    built: StrPath,
    *,
    out: StrPath,
    formats: str | Sequence[str] | None = None,
    roster: StrPath | None = None,
) -> Handout:
    """Write the class page ("page"), the merged PDF ("pdf") and a zip for an LMS (by its name) into `out`.

    With `formats` left out, it writes each one that the build allows. `roster` is the LMS's list for this
    assignment, where the sheets were built from another class list.
    """
    key = KeyFolder.find(Path(built))
    index, strangers = (key.index(), []) if roster is None else _with_accounts(key.index(), Path(roster))
    source = _Built(Path(built), key, index)
    if key.path != BuildFolder(source.path).key.path:
        raise WorkingsError(f"{built} holds only a key. Give the folder that has students/ and private/.")
    if ResultsFolder(Path(out)).results.exists():
        raise WorkingsError(f"{out} holds the class's marks. Give what is handed out a folder of its own.")
    asked = formats.replace(",", " ").split() if isinstance(formats, str) else formats or ()
    for way in asked:
        if way not in _WAYS:
            raise WorkingsError(f"There is no hand-out format {way!r}. {suggest(way, _WAYS)}")
    if index.on_paper:
        if {*asked} - {"pdf"}:
            raise WorkingsError("This exam is sat on paper, so its only hand-out is the file to print, pdf.")
        asked = ["pdf"]
    obstacles = {way: _WAYS[way].obstacle(source) for way in asked or _WAYS}
    if not asked:
        obstacles["page"] = obstacles["page"] or _hidden_ids(source)
        obstacles |= _kept_back(source)
    skipped = {way: f"No {_WAYS[way].name}: {cause}." for way, cause in obstacles.items() if cause}
    if skipped and (asked or len(skipped) == len(_WAYS)):
        raise WorkingsError("\n".join(skipped.values()))
    files = {way: Path(out) / _WAYS[way].name for way in obstacles if way not in skipped}
    said = [note for way, path in files.items() for note in _WAYS[way].write(source, path)]
    unwanted = _WAYS.keys() - files if index.on_paper else skipped.keys()
    stale = [path for way in unwanted if (path := Path(out) / _WAYS[way].name).exists()]
    warnings = [f"{path} is from an earlier run: do not hand it out." for path in stale]
    return Handout(files, (*said, *skipped.values(), *warnings, *strangers, *_notes(source, list(files))))
