"""Exporting an assignment as a question bank that Moodle or Canvas draws from and marks."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import StrPath, write_atomically
from templates.documents import require
from templates.quizzes.canvas import CANVAS
from templates.quizzes.content import Pool, QuizCase, QuizQuestion, System
from templates.quizzes.moodle import MOODLE
from workings.course.assignment import Assignment, load_assignment
from workings.quizzes.drawing import draw_pools, wanted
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
        return printable("\n".join([*lines, self.next_step]))


def _questions(
    assignment: Assignment, pools: Mapping[QuestionPlan, Sequence[QuizCase]]
) -> list[QuizQuestion]:
    questions = []
    for number, setting in enumerate(assignment.questions, 1):
        title = setting.exercise.title if setting.entry.title is None else setting.entry.title
        own = [Pool(plan.label, plan.marks, cases) for plan, cases in pools.items() if plan.number == number]
        questions.append(QuizQuestion(number, title, title.strip() or setting.id, own))
    return questions


def _export(
    system: System, file: Path, variants: int, out: Path, seed: str | int | None, jobs: int | None
) -> Bank:
    if not 1 <= variants <= MOST_VARIANTS:
        raise WorkingsError(f"The number of variants must be from 1 to {MOST_VARIANTS:,}.")
    if out.suffix.lower() != system.suffix or out.is_dir():
        raise WorkingsError(f"{out} must be a file whose name ends in {system.suffix}.")
    assignment = load_assignment(file)
    require(["html"])
    plans = plan_quiz(assignment, system)
    sizes = {plan: wanted(assignment, plan, variants) for plan in plans}
    if sum(sizes.values()) > MOST_CASES:
        raise WorkingsError(
            f"This bank would hold {sum(sizes.values()):,} problems, and the most is {MOST_CASES:,}. "
            "Ask for fewer variants, or split the assignment."
        )
    secret = secrets.token_hex(32) if seed is None else str(seed)
    pools = draw_pools(assignment, plans, system, secret, variants, jobs)
    title = assignment.title.strip() or assignment.id
    write_atomically(out, system.write(title, _questions(assignment, pools)))

    def named(plan: QuestionPlan) -> str:
        exercise = assignment.questions[plan.number - 1].exercise.name
        return f"{plan.label} ({exercise}: {', '.join(plan.parts)})"

    return Bank(
        path=out,
        questions=len(assignment.questions),
        variants=variants,
        converted={named(plan): plan.reason for plan in plans if plan.reason and plan.is_item},
        split={named(plan): plan.reason for plan in plans if plan.entry is not None},
        fewer={named(plan): len(pools[plan]) for plan in plans if len(pools[plan]) < sizes[plan]},
        shared=tuple(dict.fromkeys(plan.number for plan in plans if sizes[plan] < variants)),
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
