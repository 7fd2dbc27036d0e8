"""Drawing many variants of an exercise and checking each against the rules."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median_low
from typing import Any

from exercises.blame import Endless
from exercises.exercise import Exercise
from exercises.functions.data import data_of
from exercises.registry import Registry
from exercises.variant import Variant, solve_stored
from exercises.vetting.checks import answer_faults, follow_faults
from exercises.vetting.guessing import allowed_score, best_fixed_answer
from exercises.vetting.reliance import Worded, unfollowed
from exercises.written.exercise import WrittenExercise
from grader.errors import Unreadable, WorkingsError, suggest
from grader.records.key import Part
from templates import documents
from templates.content import QuestionText, SheetText
from templates.question_text import labelled, question_text, with_solution, worded
from workings.authoring.showing import checked_options, find_exercises, is_assignment, seeded_variant
from workings.course.assignment import load_assignment
from workings.support.parallel import run_all
from workings.support.printable import counted

_FAULTS_SHOWN = 5
_SOLUTIONS_READ = 24


@dataclass(frozen=True)
class Guess:
    part: str
    answer: str
    score: float


@dataclass(frozen=True)
class Verification:
    name: str
    seeds: int
    distinct_answers: int
    guesses: tuple[Guess, ...]
    """For each part, the fixed answer that scores best across the seeds."""
    faults: tuple[str, ...]
    notes: tuple[str, ...]
    typeset: bool = True
    """False where the maths could not be checked, for want of pandoc."""
    work: Mapping[str, tuple[int, int, int]] = field(default_factory=dict)
    """The least, the median and the most of each sort of step that the exercise counts."""

    @property
    def clean(self) -> bool:
        return self.typeset and not self.faults

    def summary(self) -> str:
        standing = "FAULTS" if self.faults else "clean" if self.clean else "NOT FULLY CHECKED"
        line = f"{self.name}: {standing}, {self.distinct_answers} distinct answers"
        if self.guesses:
            line += "; one fixed answer scores " + ", ".join(
                f"{g.score:.0%} on {g.part}" for g in self.guesses
            )
        for unit, (least, usual, most) in self.work.items():
            line += f"; {least} to {most} {unit} (median {usual})"
        alike: dict[str, list[str]] = defaultdict(list)
        for fault in self.faults:
            alike[re.sub(r"seed \d+", "", fault)].append(fault)
        faults = [
            first + f" [and at {counted(len(rest), 'more seed')}]" * bool(rest)
            for first, *rest in alike.values()
        ]
        hidden = len(faults) - _FAULTS_SHOWN
        details = [*faults[:_FAULTS_SHOWN], *([f"and {hidden} more"] if hidden > 0 else []), *self.notes]
        return "\n    ".join([line, *details])


@dataclass(frozen=True)
class _Subject:
    """An exercise and its options, named so that a worker can find them again."""

    source: str
    position: int
    written: Mapping[str, Any]
    seeds: int

    def load(self) -> tuple[Exercise, dict[str, Any], Mapping[str, Any], Path | None]:
        """The exercise, its options, its marking settings and the folder of templates."""
        if is_assignment(self.source):
            assignment = load_assignment(Path(self.source))
            setting = assignment.questions[self.position]
            known = setting.exercise.options_model.model_fields
            own = {name: value for name, value in self.written.items() if name in known}
            options = setting.options | checked_options(setting.exercise, own)
            return setting.exercise, options, setting.marking, assignment.templates
        exercise = find_exercises(self.source)[self.position]
        return exercise, checked_options(exercise, self.written), {}, None


def _typed_faults(variant: Variant) -> Iterator[str]:
    for i, part in enumerate(variant.parts):
        yield from answer_faults(part)
        yield from follow_faults(part, variant.parts[:i])


def _code_faults(variants: Mapping[int, Variant]) -> Iterator[str]:
    from grader.marking.model import mark_model
    from grader.sandbox.runner import Runner

    with Runner(confined=False) as runner:
        for seed, variant in variants.items():
            for part in (part for part in labelled(variant.parts, 1) if part.is_code):
                outcome = mark_model(part, runner, data_of(variant.exercise.cls).__getitem__)
                if outcome.credit < 1:
                    why = f"{outcome.message} {outcome.revealed}"
                    yield f"seed {seed}: the model function loses marks: {why}"


def _constructs(text: QuestionText) -> set[str]:
    """A question's lines with numbers and letters blanked. Only a new one can fail to typeset."""
    pieces = [
        text.stem,
        text.working,
        *(piece for p in text.parts for piece in (p.prompt, *p.options, p.working, p.answer, p.meaning)),
    ]
    lines = (line for line in "\n".join(pieces).splitlines() if not line.startswith("!["))
    return {re.sub(r"-?[\d.]+|\b[A-Za-z]\b", "0", line) for line in lines}


def _guesses(variants: Sequence[Variant], enforce: bool) -> tuple[list[Guess], list[str]]:
    by_name: dict[str, list[Part]] = defaultdict(list)
    for part in (part for variant in variants for part in variant.parts):
        if not (part.is_code or part.by_hand):
            by_name[part.name].append(part)
    guesses, faults = [], []
    for name, parts in by_name.items():
        guesses.append(guess := Guess(name, *best_fixed_answer(parts)))
        if enforce and guess.score > allowed_score(parts[0], len(parts)):
            faults.append(f"always answering {guess.answer} scores {guess.score:.0%} on {name!r}")
    return guesses, faults


def _unshuffled(part: Part) -> object:
    return sorted(part.answer) if part.form["kind"] == "choose_all" else part.answer


def _verify(subject: _Subject) -> Verification:
    exercise, options, marking, overrides = subject.load()
    faults: list[str] = []
    notes: list[str] = []
    typeset: set[str] | None = set()
    try:
        documents.require(["pdf"])
    except WorkingsError as missing:
        typeset = None
        notes.append(f"Maths was not typeset. {missing}")
    variants: dict[int, Variant] = {}
    solutions: list[Worded] = []
    for seed in range(1, subject.seeds + 1):
        try:
            variant = seeded_variant(exercise, seed, options)
            if marking:
                marked = solve_stored(
                    exercise, variant.stored_givens, occasion=f"seed {seed}", marking=marking
                )
                variant = replace(marked, work=variant.work)
            with exercise.blamed(f"seed {seed}"):
                text = with_solution(question_text(variant, overrides=overrides), variant, overrides)
                found = [*_typed_faults(variant), *([] if options else variant.flaws)]
                # A written question follows through wherever its formula names an earlier part.
                if seed <= _SOLUTIONS_READ and not isinstance(exercise, WrittenExercise):
                    solutions.append(worded(variant, text, overrides))
        except WorkingsError as error:
            faults.append(str(error))
            if isinstance(error.__cause__, Endless):
                notes.append("Later seeds were not tried.")
                break
            continue
        if typeset is not None and not (constructs := _constructs(text)) <= typeset:
            typeset |= constructs
            found += documents.problems(
                SheetText(exercise.title, "verify", "", "", (text,), is_solution=True)
            )
        faults += [f"seed {seed}: {fault}" for fault in found]
        variants[seed] = variant
    drawn = list(variants.values())
    faults += unfollowed(solutions)
    if any(part.is_code for variant in drawn for part in variant.parts):
        faults += _code_faults(variants)
    if len(totals := {sum(part.marks for part in variant.parts) for variant in drawn}) > 1:
        faults.append(f"variants are worth different marks: {', '.join(map(str, sorted(totals)))}")
    guesses: list[Guess] = []
    with suppress(Unreadable):  # Reported above, with its seed.
        # Options pin givens on purpose, so the scores are then shown but not judged.
        is_written = isinstance(exercise, WrittenExercise)
        # A written question's answer is as fixed as its author meant it to be.
        guesses, guessable = ([], []) if is_written else _guesses(drawn, enforce=not options)
        faults = guessable + faults
    distinct = len({json.dumps([_unshuffled(part) for part in variant.parts]) for variant in drawn})
    found_out = tuple(guesses), tuple(faults), tuple(notes)
    return Verification(exercise.name, subject.seeds, distinct, *found_out, typeset is not None, _work(drawn))


def _work(variants: Sequence[Variant]) -> dict[str, tuple[int, int, int]]:
    amounts = defaultdict(list)
    for unit, amount in (pair for variant in variants for pair in variant.work.items()):
        amounts[unit].append(amount)
    return {unit: (min(each), median_low(each), max(each)) for unit, each in amounts.items()}


def _refuse_unknown_options(assignment: str, options: Mapping[str, Any]) -> None:
    settings = load_assignment(Path(assignment)).questions
    known = {name for setting in settings for name in setting.exercise.options_model.model_fields}
    for name in options:
        if name not in known:
            raise WorkingsError(
                f"No question of {assignment} has the option {name!r}. {suggest(name, known)}"
            )


def verify(
    *names: str, seeds: int = 200, options: Mapping[str, Any] | None = None, jobs: int | None = None
) -> list[Verification]:
    """Check exercises over seeds 1 to `seeds`. A name may be an own `FILE.py` or an assignment file.

    In an assignment, `options` go to each question that has them, in place of its own.
    """
    for name in filter(is_assignment, map(str, names if options else ())):
        _refuse_unknown_options(name, options or {})
    subjects = [
        _Subject(name, position, options or {}, seeds)
        for name in map(str, names or Registry().names)
        for position in range(
            len(load_assignment(Path(name)).questions if is_assignment(name) else find_exercises(name))
        )
    ]
    return list(run_all(_verify, subjects, doing="Verifying", jobs=jobs))
