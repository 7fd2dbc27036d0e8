"""Building a class's sheets, solutions and key."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from exercises.written.question import Issued
from grader.errors import WorkingsError
from grader.files import StrPath, file_name
from grader.records.key import (
    FORMAT,
    Key,
    KeyFolder,
    Part,
    PublicSheet,
    Question,
    Remembered,
    Sheet,
    Student,
    StudentKey,
    flat,
    load_record,
)
from grader.records.paper import spare_id
from grader.records.sitting import has_versions, version_id
from templates import documents
from workings.course.assignment import Assignment, load_assignment
from workings.course.build_folder import SHEET_RECORD, BuildFolder
from workings.course.marking_rules import with_earlier_ids
from workings.course.owners import Owners
from workings.course.roster import read_roster
from workings.sheets.answer_sheets import AnswerSheet
from workings.sheets.checker import place_checker
from workings.sheets.code_questions import keep_data, try_models
from workings.sheets.issuing import Issuer, sheet_code
from workings.sheets.memo import BuildMemo, Made
from workings.sheets.staging import Stage, digests, staging
from workings.support.names import some
from workings.support.parallel import run_all
from workings.support.spreadsheet import write_csv

MOST_VARIANTS = 100_000


@dataclass(frozen=True)
class Build:
    """What a build did. Students are given by id."""

    out: Path
    students: tuple[str, ...]
    new: tuple[str, ...]
    reissued: tuple[str, ...]
    changed_answers: dict[str, int]
    """For each part whose answer changed, such as "entropy: distribution", on how many sheets."""
    notes: tuple[str, ...]

    def summary(self) -> str:
        lines = [
            f"Sheets in {BuildFolder(self.out).students}: {len(self.students)} "
            f"({len(self.new)} new, {len(self.reissued)} reissued)."
        ]
        lines += [
            f"Answer changed: {part}, on {n} of them. Grade again."
            for part, n in self.changed_answers.items()
        ]
        if len(self.new) < len(self.students) and not self.changed_answers:
            lines.append("No issued answer changed.")
        lines += self.notes
        lines.append(f"Back up {BuildFolder(self.out).key.path} now: the sheets cannot be marked without it.")
        return "\n".join(lines)


@dataclass(frozen=True)
class _Staged:
    new: bool
    reissued: bool
    changed: tuple[str, ...]
    written: tuple[str, ...]
    made: Made


@dataclass(frozen=True)
class _Job:
    issuer: Issuer
    key: KeyFolder
    stage: Stage
    formats: tuple[str, ...]

    def __call__(self, student: Student) -> _Staged:
        stored = self.key.sheets(student.id) if self.key.sheets_path(student.id).exists() else None
        earlier = stored.sheets if stored else ()
        questions = self.issuer.questions(student, earlier[-1] if earlier else None)
        records = tuple(question.record for question in questions)
        sheet = Sheet(code=sheet_code(student.id, records), questions=records)
        sheet = AnswerSheet(self.issuer.assignment, student, sheet).recorded(earlier)
        reissued = sheet.code != (
            earlier[-1].code if earlier else self._handed_out_code(student) or sheet.code
        )
        if reissued and not self.issuer.reissue:
            cause = (
                _difference(earlier[-1], sheet, self.issuer.assignment)
                if earlier
                else "the key has lost that sheet"
            )
            raise WorkingsError(
                f"This would change the sheet that {student.id} already has: {cause}. Nothing was written.\n"
                "Undo the edit, or build with --reissue and hand the sheets out again. "
                "The earlier ones can still be marked."
            )
        sheets = (*(self.issuer.solved_again(old) for old in earlier if old.code != sheet.code), sheet)
        handed_out, kept = self.issuer.files(student, sheets, questions, self.formats)
        written = tuple(sorted(digests(handed_out, kept).union(stored.written if stored else ())))
        self.stage.put(
            StudentKey(format=FORMAT, student=student.id, sheets=sheets, written=written), handed_out, kept
        )
        warnings = tuple(question.warning for question in questions if question.warning)
        changed = _changed_answers(earlier, sheets)
        return _Staged(
            not stored,
            reissued,
            changed,
            written,
            Made(code=sheet.code, letters=_letters(sheet), warnings=warnings),
        )

    def _handed_out_code(self, student: Student) -> str | None:
        path = self.stage.out.handed_to(student.id) / SHEET_RECORD
        return load_record(PublicSheet, path).code if path.exists() else None


def _letters(sheet: Sheet) -> dict[str, str]:
    return {
        part.label: " or ".join(map(part.kind.typed, (part.answer, *part.also)))
        for question in sheet.questions
        for part in question.parts
        if question.is_lettered and sheet.is_exam
    }


def _write_letters(path: Path, made: Mapping[str, Made]) -> list[str]:
    """One table of every version's right letters, if there are any. Returns what to say of it."""
    labels = sorted({label for done in made.values() for label in done.letters}, key=int)
    if not labels:
        path.unlink(missing_ok=True)
        return []
    rows = ([id, done.code, *map(done.letters.get, labels)] for id, done in made.items())
    write_csv(path, [["version", "sheet", *labels], *rows])
    return [f"The right letters are in {path}."]


def _warnings(made: Mapping[str, Made]) -> list[str]:
    about = defaultdict(list)
    for id, done in made.items():
        for warning in done.warnings:
            about[warning].append(id)
    return [f"{warning}. Sheets: {some(ids)}." for warning, ids in about.items()]


def _difference(old: Sheet, new: Sheet, assignment: Assignment) -> str:
    settings = {setting.id: setting for setting in assignment.questions}
    before, after = ({question.id: question for question in sheet.questions} for sheet in (old, new))
    for id in [*before, *after]:
        if id not in settings and "written" in before[id].drawn_with:
            return f"question {id!r} was removed, or changed by more than a typo"
        if id not in before or id not in after:
            return f"question {id!r} was {'added' if id in after else 'removed'}"
        if bool(before[id].item) != bool(after[id].item):
            return f"question {id!r} would {'become' if after[id].item else 'no longer be'} multiple choice"
        if before[id].givens != after[id].givens:
            written, where = settings[id].written, settings[id].where
            was = Issued(**before[id].givens) if "written" in before[id].drawn_with else None
            if how := written and was and written.difference(was):
                return f"question {id!r} ({where}) {how}"
            return f"question {id!r} would get other givens"
    return (
        "the questions are in another order" if list(before) != list(after) else "a question has other parts"
    )


def _right(part: Part) -> object:
    """Options go by their places, so that a typo in one is no change of answer."""
    if part.is_code:
        return part.answer["cases"]
    options = part.form.get("options", [])
    chosen = flat([part.answer, *part.also])
    return [option in chosen for option in options] or (part.answer, part.also)


def _changed_answers(before: Sequence[Sheet], after: Sequence[Sheet]) -> tuple[str, ...]:
    old, new = (
        {(s.code, f"{q.id}: {p.name}"): _right(p) for s in sheets for q in s.questions for p in q.parts}
        for sheets in (before, after)
    )
    return tuple(part for (code, part), answer in new.items() if old.get((code, part), answer) != answer)


def _formats(asked: str | Sequence[str] | None) -> tuple[tuple[str, ...], list[str]]:
    if asked is None:
        try:
            documents.require(documents.FORMATS)
        except WorkingsError as missing:
            return ("md",), [f"Only Markdown was written. {missing}"]
        return tuple(documents.FORMATS), []
    names = [name.lower() for name in (asked.replace(",", " ").split() if isinstance(asked, str) else asked)]
    documents.require(names or [""])
    return tuple(dict.fromkeys(names)), []


def _class(roster: StrPath | None, variants: int | None, id_column: str | None) -> list[Student]:
    if roster is not None and variants is None:
        return read_roster(Path(roster), id_column)
    if roster is not None or variants is None:
        raise WorkingsError("Give either a roster (--roster FILE) or a number of variants (--variants N).")
    if not 1 <= variants <= MOST_VARIANTS:
        raise WorkingsError(f"The number of variants must be from 1 to {MOST_VARIANTS:,}.")
    return [Student(id=version_id(number)) for number in range(1, variants + 1)]


def _index(key: KeyFolder, assignment: Assignment, listed: Sequence[Student], seed: str | None) -> Key:
    """The key's index after this build. Nobody who has had a sheet ever leaves it."""
    if not key.index_path.exists():
        if any(key.path.glob("sheets/*.json")):
            raise WorkingsError(f"{key.index_path} is missing. Restore it from your copy of the key.")
        secret = secrets.token_hex(32) if seed is None else seed
        return Key(
            format=FORMAT,
            assignment=assignment.id,
            title=assignment.title,
            secret=secret,
            students=tuple(listed),
            rubrics=tuple(assignment.rubrics),
            late=assignment.late,
        )
    old = key.index()
    if old.assignment != assignment.id:
        raise WorkingsError(
            f"{key.path} is the key of the assignment {old.assignment!r}, and this is {assignment.id!r}. "
            f"Build into another folder or, if the file was only renamed, add `id: {old.assignment}` to it."
        )
    if seed is not None and seed != old.secret:
        raise WorkingsError(
            f"{key.path} was built with another secret. Leave out --seed, or use another folder."
        )
    _refuse_other_ids(old.students, listed)
    students = {student.id: student for student in (*old.students, *listed)}
    folders: dict[str, str] = {}
    for id in students:
        if (twin := folders.setdefault(file_name(id).casefold(), id)) != id:
            raise WorkingsError(
                f"The roster has {id!r}, but the key has {twin!r}. Spell the id as the key does."
            )
    rubrics = with_earlier_ids(assignment.rubrics, old.rubrics)
    return old.but(
        title=assignment.title, students=tuple(students.values()), rubrics=rubrics, late=assignment.late
    )


def _refuse_other_ids(known: Sequence[Student], listed: Sequence[Student]) -> None:
    """The same class under other ids would get a second sheet each, and could never leave the key."""
    ids = {student.id.casefold() for student in known}
    if not (new := [student for student in listed if student.id.casefold() not in ids]):
        return
    owners, still_listed = Owners(known), {student.id for student in listed}
    renamed = [(old, one.id) for one in new if (old := owners.same_person(one)) and old not in still_listed]
    if 2 * len(renamed) > len(listed):
        raise WorkingsError(
            f"The roster has the key's students under other ids: {renamed[0][0]!r} is now {renamed[0][1]!r}. "
            "Give the --id-column of the first build, or build into another folder."
        )


def _with_paper(index: Key, assignment: Assignment) -> Key:
    """Any version serves a walk-in. A spare that may have been printed never leaves the key."""
    wanted = assignment.spares if assignment.on_paper and not has_versions(index) else 0
    spares = tuple(spare_id(number + 1) for number in range(max(wanted, len(index.spares))))
    if taken := {student.id for student in index.students}.intersection(spares):
        raise WorkingsError(f"The id {min(taken)} is that of a spare paper. Give that student another.")
    return index.but(on_paper=assignment.on_paper, spares=spares)


def _shared(key: KeyFolder, index: Key) -> dict[str, Question]:
    first = next((student for student in index.students if key.sheets_path(student.id).exists()), None)
    questions = key.sheets(first.id).sheets[-1].questions if first else ()
    return {
        question.id: question
        for question in questions
        if question.drawn_with.get("same_for_all") or question.parts[0].is_code
    }


def build(
    assignment: StrPath,
    *,
    out: StrPath,
    roster: StrPath | None = None,
    variants: int | None = None,
    formats: str | Sequence[str] | None = None,
    seed: str | int | None = None,
    reissue: bool = False,
    id_column: str | None = None,
    jobs: int | None = None,
) -> Build:
    """Write a sheet for each student into `out/students`, and the solutions and key into `out/private`.

    Building again keeps everybody's givens and draws for new students only. If anything else has changed,
    such as the assignment or the release, it solves every sheet afresh.
    """
    folder = BuildFolder(Path(out))
    key = folder.key
    loaded = load_assignment(
        Path(assignment), key.index().remembered if key.index_path.exists() else Remembered()
    )
    chosen, notes = _formats(formats)
    notes += [*loaded.misnamed_templates(), *(pool.note for pool in loaded.pools if pool.note)]
    listed = _class(roster, variants, id_column)
    with staging(folder) as stage:
        index = _index(key, loaded, listed, None if seed is None else str(seed))
        index = _with_paper(index, loaded)
        ids = [student.id for student in index.students]
        holders = [*index.students, *(Student(id=id) for id in index.spares)]
        issuer = Issuer(loaded, index.secret, reissue, _shared(key, index))
        memo = BuildMemo.of(folder, loaded, index.secret, chosen)
        made = memo.still_made(holders)
        due = [student for student in holders if student.id not in made]
        done = run_all(_Job(issuer, key, stage, chosen), due, doing="Building", jobs=jobs)
        staged = {student.id: each for student, each in zip(due, done, strict=True)}
        notes += try_models(loaded, (stage.aside.key.sheets(id).sheets[-1] for id in staged))
        keep_data(loaded, key)
        key.write_index(index.but(remembered=loaded.remembered))
        edited = [path for id in staged for path in stage.commit(id, staged[id].written)]
        notes += place_checker(folder, wanted="html" in chosen and not index.on_paper)
        made = {s.id: made.get(s.id) or memo.stamped(s, staged[s.id].made) for s in holders}
        memo.save(made)
        notes += _warnings(made) + _write_letters(folder.letters, made)
    if unlisted := sorted(set(ids) - {student.id for student in listed}):
        notes.append(f"Kept, though no longer listed: {some(unlisted)}.")
    if index.on_paper and index.spares:
        notes.append(f"Spare papers in {folder.spares}: {len(index.spares)}.")
    if edited:
        notes.append(f"Left alone, since somebody has edited them: {some(edited)}.")
    return Build(
        folder.path,
        tuple(ids),
        new=tuple(id for id in ids if id in staged and staged[id].new),
        reissued=tuple(id for id in ids if id in staged and staged[id].reissued),
        changed_answers=dict(Counter(part for done in staged.values() for part in done.changed)),
        notes=tuple(notes),
    )
