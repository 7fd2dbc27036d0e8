"""Exporting an assignment as a question bank that Moodle or Canvas draws from and marks."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from exercises.draw import Draw
from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from templates.documents import require
from templates.quizzes.canvas import CANVAS
from templates.quizzes.cases import instructions_case
from templates.quizzes.content import Pool, Quiz, System
from templates.quizzes.moodle import MOODLE
from workings.course.assignment import load_assignment
from workings.quizzes.drawing import draw_pools, wanted
from workings.quizzes.places import Candidate, candidates, groups
from workings.quizzes.plan import QuestionPlan, plan_quiz
from workings.support.printable import counted, printable

MOST_VARIANTS = 1_000
MOST_CASES = 20_000
"""In all the pools together. They are held in memory until the file is written."""


@dataclass(frozen=True)
class Bank:
    """What an export wrote. Parts are labelled as on a sheet: "2", "3a"."""

    path: Path
    questions: int
    variants: int
    converted: Mapping[str, str]
    """Why each part that became multiple choice did."""
    split: Mapping[str, str]
    """Why each part that is asked one number at a time is."""
    fewer: Mapping[str, int]
    """The parts that have fewer distinct variants than were asked for, and how many they have."""
    shared: tuple[int, ...]
    """The questions that are the same for all, and so have one variant."""
    notes: Mapping[str, str]
    """Where the system asks or marks a question less well than a sheet would."""
    next_step: str

    def summary(self) -> str:
        is_even = not (self.fewer or self.shared)
        size = f"{'' if is_even else 'up to '}{counted(self.variants, 'variant')}"
        lines = [
            f"Wrote {self.path}: {counted(self.questions, 'question')}, each in {size}.",
            "It holds the answers, so keep it from students.",
        ]
        if self.converted:
            lines.append("These parts became multiple choice, each on givens of its own:")
            lines += [f"  {part}: {reason}" for part, reason in self.converted.items()]
        if self.split:
            lines.append(
                "These have pinned givens, so they are asked one number at a time, small ones scaled:"
            )
            lines += [f"  {part}: {reason}" for part, reason in self.split.items()]
        if self.fewer:
            lines.append("These have fewer variants, since no more distinct ones were found:")
            lines += [f"  {part}: {number:,}" for part, number in self.fewer.items()]
        if self.shared:
            lines.append(f"The same for all, in one variant: question {', '.join(map(str, self.shared))}.")
        if self.notes:
            lines += ["Take note of these:", *(f"  {part}: {note}" for part, note in self.notes.items())]
        return printable("\n".join([*lines, self.next_step]))


def _export(
    system: System, file: Path, variants: int, out: Path, seed: str | int | None, jobs: int | None
) -> Bank:
    if not 1 <= variants <= MOST_VARIANTS:
        raise WorkingsError(f"The number of variants must be from 1 to {MOST_VARIANTS:,}.")
    if out.suffix.lower() != system.suffix or out.is_dir():
        raise WorkingsError(f"{out} must be a file whose name ends in {system.suffix}.")
    assignment = load_assignment(file)
    require(["html"])
    secret = secrets.token_hex(32) if seed is None else str(seed)
    settings = assignment.questions
    plans = plan_quiz(settings, candidates(assignment, Draw.keyed(secret, assignment.id)), system)
    sizes = {plan: wanted(assignment, plan, variants) for plan in plans}
    if sum(sizes.values()) > MOST_CASES:
        raise WorkingsError(
            f"This bank would hold {sum(sizes.values()):,} problems, and the most is {MOST_CASES:,}. "
            "Ask for fewer variants, or split the assignment."
        )
    pools = draw_pools(assignment, plans, system, secret, variants, jobs)
    title = assignment.title.strip() or assignment.id
    own: dict[Candidate, list[Pool]] = {plan.candidate: [] for plan in plans}
    for plan, cases in pools.items():
        own[plan.candidate].append(Pool(plan.label, plan.marks, cases))
    instructions = instructions_case(assignment.instructions, assignment.pictures)
    write_atomically(out, system.write(Quiz(title, instructions, [*groups(settings, own, system)])))

    def named(plan: QuestionPlan) -> str:
        exercise = settings[plan.candidate.at].exercise.name
        return f"{plan.label} ({exercise}: {', '.join(plan.parts)})"

    def should_vary(plan: QuestionPlan) -> bool:
        written = settings[plan.candidate.at].written
        return not written or bool(written.sources)

    notes = {
        named(plan): why
        for plan in plans
        for part in pools[plan][0].parts
        if (why := system.warning(part.field))
    }
    for candidate, each in own.items():
        if candidate.rivals > 1 and len(system.bundles(each)) > 1:
            why = f"{system.name} keeps its parts apart, so a student gets one of them, for all the marks"
            notes[f"{candidate.number} ({settings[candidate.at].id})"] = why
    return Bank(
        path=out,
        questions=plans[-1].candidate.number,
        variants=variants,
        converted={named(plan): plan.reason for plan in plans if plan.reason and plan.is_item},
        split={named(plan): plan.reason for plan in plans if plan.entry is not None},
        fewer={
            named(plan): len(pools[plan])
            for plan in plans
            if len(pools[plan]) < sizes[plan] and should_vary(plan)
        },
        shared=tuple(
            dict.fromkeys(one.number for one in own if settings[one.at].entry.same_for_all and variants > 1)
        ),
        notes=notes,
        next_step=system.next_step,
    )


def export_moodle(
    assignment: StrPath,
    *,
    variants: int,
    out: StrPath,
    seed: str | int | None = None,
    jobs: int | None = None,
) -> Bank:
    """Write a Moodle XML bank, with a category of variants for each question of an assignment file."""
    return _export(MOODLE, Path(assignment), variants, Path(out), seed, jobs)


def export_canvas(
    assignment: StrPath,
    *,
    variants: int,
    out: StrPath,
    seed: str | int | None = None,
    jobs: int | None = None,
) -> Bank:
    """Write a Canvas QTI zip: a quiz whose groups hold the variants of an assignment file's questions."""
    return _export(CANVAS, Path(assignment), variants, Path(out), seed, jobs)
