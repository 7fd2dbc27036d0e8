"""`workings export practice`: a static site of variants that were drawn beforehand."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from grader.records.key import KeyFolder
from templates.documents import require
from templates.practice import CHECKER, NUMPY, is_practice_page, practice_page
from workings.practice.avoiding import builds_in, issued
from workings.practice.contents import contents
from workings.practice.drawing import Drawer
from workings.practice.drills import Drill, drills_in
from workings.practice.selection import select
from workings.support.names import some
from workings.support.parallel import run_all
from workings.support.printable import counted, printable
from workings.support.runtime import NoRuntime, runtime

MOST_VARIANTS = 200
_QUESTIONS = re.compile(r"[a-z0-9-]+-[0-9a-f]{8}\.js")


@dataclass(frozen=True)
class Site:
    """What an export wrote. Exercises are given by name."""

    index: Path
    variants: dict[str, int]
    left_out: dict[str, str]
    """Each with the reason."""
    notes: tuple[str, ...]

    def summary(self) -> str:
        size = f"{counted(len(self.variants), 'exercise')}, {counted(sum(self.variants.values()), 'variant')}"
        lines = [f"Wrote {self.index}: {size}. Put all of its folder where students can open it."]
        for reason in dict.fromkeys(self.left_out.values()):
            names = [name for name, why in self.left_out.items() if why == reason]
            lines.append(f"Left out, {reason}: {', '.join(names)}.")
        return printable("\n".join([*lines, *self.notes]))


def export_practice(
    *names: StrPath,
    out: StrPath,
    variants: int = 10,
    title: str = "Practice",
    avoid: StrPath | Iterable[StrPath] = (),
    not_for_marks: bool = False,
    seed: str | int = "practice",
    jobs: int | None = None,
) -> Site:
    """Write a practice site for the named exercises, topics and files, or for every typed exercise.

    No variant is on a sheet of the builds in `avoid`, nor of any build that is found in the current folder or
    beside an assignment file. Such a file needs its build, unless it is `not_for_marks`.
    """
    if not 1 <= variants <= MOST_VARIANTS:
        raise WorkingsError(f"The number of variants must be from 1 to {MOST_VARIANTS}.")
    words, out = tuple(os.fspath(name) for name in names), Path(out)
    drills = select(words)
    files = {drill.assignment.id: drill.assignment.path for drill in drills if drill.assignment}
    keys = _keys([avoid] if isinstance(avoid, str | os.PathLike) else avoid, files.values())
    _check_place(out, [*(key.path for key in keys), *files.values()])
    marked = frozenset(() if not_for_marks else files)
    for assignment in sorted(marked - {key.index().assignment for key in keys}):
        raise WorkingsError(
            f"No build of {files[assignment]} was found, so its practice variants could be somebody's own. "
            "Build it first, or give its build as --avoid DIR. "
            "If it is only for practice, add --not-for-marks."
        )
    require(["html"])
    drawer = Drawer(words, variants, str(seed), issued(keys), marked)
    wanted = [drill.name for drill in drills]
    drawn = dict(zip(wanted, run_all(drawer, wanted, doing="Drawing", jobs=jobs), strict=True))
    left_out = {name: one.why_none for name, one in drawn.items() if one.why_none}
    left_out |= dict.fromkeys(_unnamed_code(drills), "as code is there only if you name its exercise")
    kept = [drill for drill in drills if drill.name not in left_out]
    if not kept:
        reasons = "; ".join(f"{name}, {why}" for name, why in left_out.items())
        raise WorkingsError(f"There is nothing to practise. Left out: {reasons}.")

    places = {drill.name: _place(drill.name, drawn[drill.name].script) for drill in kept}
    scripts, notes = _runtime(kept)
    page = practice_page(title, contents(kept, places), has_checker=bool(scripts))
    _write(out, {places[name]: drawn[name].script for name in places} | scripts, page)
    counts = {name: drawn[name].variants for name in places}
    return Site(out / "index.html", counts, left_out, (*_notes(kept, counts, variants, keys), *notes))


def _keys(avoid: Iterable[StrPath], files: Iterable[Path]) -> list[KeyFolder]:
    keys = [
        *(KeyFolder.find(Path(one)) for one in avoid),
        *builds_in([Path(), *(one.parent for one in files)]),
    ]
    return list({key.path.resolve(): key for key in keys}.values())


def _unnamed_code(drills: Sequence[Drill]) -> list[str]:
    assignments = {drill.assignment.id: drill.assignment for drill in drills if drill.assignment}
    named = {drill.name for drill in drills}
    code = (drill for one in assignments.values() for drill in drills_in(one) if drill.is_code)
    return [drill.name for drill in code if drill.setting.exercise.name not in named]


def _check_place(out: Path, private: Iterable[Path]) -> None:
    if out.is_file():
        raise WorkingsError(f"{out} is a file. Give a folder as --out.")
    for path in [*private, *(key.path for key in builds_in([out]))]:
        if path.resolve().is_relative_to(out.resolve()):
            raise WorkingsError(
                f"{out} holds {path}, which students must not get. Give the site its own folder."
            )
    if (index := out / "index.html").exists() and not is_practice_page(index.read_bytes()):
        raise WorkingsError(
            f"{index} is not a practice page, and would be lost. Give the site its own folder."
        )


def _place(name: str, script: bytes) -> str:
    """Named for its content, so that no browser's cache can mix two exports."""
    plain = re.sub("[^a-z0-9]+", "-", name.lower())[:60]
    return f"questions/{plain}-{hashlib.sha256(script).hexdigest()[:8]}.js"


def _runtime(drills: Sequence[Drill]) -> tuple[dict[str, bytes], list[str]]:
    try:
        python = runtime()
    except NoRuntime as cause:
        return {}, [f"The site keeps answers and shows solutions, but cannot check anything. {cause}"]
    numpy = {NUMPY: python.numpy()} if any(drill.is_code for drill in drills) else {}
    return {CHECKER: python.checker(), **numpy}, []


def _write(out: Path, files: dict[str, bytes], page: str) -> None:
    """What an earlier export left goes last, so that the site works at every moment."""
    for name, content in files.items():
        write_atomically(out / name, content)
    write_atomically(out / "index.html", page)
    questions = (path for path in (out / "questions").iterdir() if _QUESTIONS.fullmatch(path.name))
    for path in {*questions, out / CHECKER, out / NUMPY} - {out / name for name in files}:
        path.unlink(missing_ok=True)


def _notes(
    drills: Sequence[Drill], counts: dict[str, int], wanted: int, keys: Sequence[KeyFolder]
) -> Iterator[str]:
    if few := [f"{d.name} ({counts[d.name]})" for d in drills if counts[d.name] < wanted and not d.is_code]:
        yield f"No more variants were found for: {some(few)}."
    if code := [drill.name for drill in drills if drill.is_code]:
        yield f"It shows the model function, so do not also set these for marks: {', '.join(code)}."
    if keys:
        yield f"No variant is on a sheet of: {some([key.index().assignment for key in keys])}."
