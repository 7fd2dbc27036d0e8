"""Marks and feedback for the functions in one student's file."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from grader.errors import AuthorError, Unreadable
from grader.handin.source import Source, excerpt, read_source
from grader.marking.answer import verdict_for
from grader.marking.causes import one_slip, what_failures_share
from grader.records.functions import Bug, Case, FunctionAnswer, FunctionForm, stored_as
from grader.records.key import Part, PublicPart
from grader.records.results import Outcome, Verdict
from grader.sandbox import wording
from grader.sandbox.errors import RunnerFault
from grader.sandbox.matching import difference
from grader.sandbox.replies import Allowance, Host, Reply, Stopped
from grader.sandbox.trial import Attempt, FindData, Program, Trial

P = TypeVar("P", bound=PublicPart)

_NOT_RUN = "This function was not run, through no fault of the submission."
_NO_BUG = Bug(message="", returns={})
_ALLOWANCES: tuple[tuple[Allowance, ...], ...] = (("imports",), ("rebinding",), ("imports", "rebinding"))


def mark_functions(
    source: Path | None,
    parts: Sequence[Part],
    runner: Host,
    helpers: Mapping[str, Path] | None = None,
    find_data: FindData | None = None,
) -> list[Outcome]:
    """An outcome for each function part. A group of hidden cases earns its share if all of them pass.

    `helpers` are the student's other files, by their modules' names. Data is beside `source` by default.
    """
    if source and any(path.is_symlink() for path in (source, *(helpers or {}).values())):
        # It could point at the model answers.
        message = "The code file is a link to another file. Hand in the file itself."
        return [Outcome(verdict="unreadable", message=message)] * len(parts)
    return _each(source, parts, runner, helpers, find_data, _mark, _if_right_in_last_process)


def check_functions(
    source: Path | None,
    parts: Sequence[PublicPart],
    runner: Host | None = None,
    helpers: Mapping[str, Path] | None = None,
    find_data: FindData | None = None,
) -> list[Outcome]:
    """How each function does on its public examples. With no `runner` the code is trusted: one's own."""
    if runner:
        return _each(source, parts, runner, helpers, find_data, _check)
    from grader.sandbox.runner import Runner  # A browser cannot import it.

    with Runner(confined=False) as unconfined:
        return _each(source, parts, unconfined, helpers, find_data, _check)


def check_source(code: Source, part: PublicPart, host: Host, find_data: FindData) -> Outcome:
    """As `check_functions`, for code that is in an editor and not in a file."""
    with closing(Program(code, host, find_data)) as program:
        return _at_its_best(program, part, _check, [str(part.form.get("name"))])


def _each(
    source: Path | None,
    parts: Sequence[P],
    runner: Host,
    helpers: Mapping[str, Path] | None,
    find_data: FindData | None,
    judge: Callable[[Trial, P], Outcome],
    shortcut: Callable[[Program, P], Outcome | None] = lambda *_: None,
) -> list[Outcome]:
    if source is None or not parts:
        return [Outcome(verdict="blank", message="There is no functions.py or notebook.")] * len(parts)
    try:
        code = read_source(source).with_helpers(helpers or {})
    except Unreadable as cause:
        return [Outcome(verdict="unreadable", message=str(cause))] * len(parts)
    names = [str(part.form.get("name")) for part in parts]
    with closing(Program(code, runner, find_data or (lambda file: source.with_name(file.name)))) as program:
        return [shortcut(program, part) or _at_its_best(program, part, judge, names) for part in parts]


def _if_right_in_last_process(program: Program, part: Part) -> Outcome | None:
    """Full marks or nothing: another function may have harmed that process, which has seen hidden cases."""
    with suppress(Stopped, RunnerFault, AuthorError):
        trial = Trial(program, stored_as(FunctionForm, part.form, part))
        if trial.load_in_last_process():
            answer = stored_as(FunctionAnswer, part.answer, part)
            tried = list(zip(trial.call_together(answer.cases), answer.cases, strict=False))
            if tried and all(_passes(attempt, case.expected, trial.form) for attempt, case in tried):
                return _outcome(len(answer.groups), len(answer.groups), "groups of cases", [])
    return None


def _at_its_best(
    program: Program, part: P, judge: Callable[[Trial, P], Outcome], asked: Sequence[str]
) -> Outcome:
    """The outcome as the file stands, or a better one as it may have run for its author."""
    try:
        form = stored_as(FunctionForm, part.form, part)
        best = _one(first := Trial(program, form), part, judge, asked)
        for allowances in _ALLOWANCES:
            if best.credit < 1 and best.verdict != "blank" and first.worth_allowing.issuperset(allowances):
                other = _one(Trial(program, form, allowances), part, judge, asked)
                # At equal marks, a missing package must not hide the true cause.
                if other.credit > best.credit or (other.credit == best.credit and allowances == ("imports",)):
                    best = other
    except (RunnerFault, AuthorError) as fault:
        program.close()
        return Outcome(verdict="unmarked", message=_NOT_RUN, fault=str(fault))
    return best.but(credit=Fraction(0)) if best.waits else best


def _one(trial: Trial, part: P, judge: Callable[[Trial, P], Outcome], asked: Sequence[str]) -> Outcome:
    program, form = trial.program, trial.form
    try:
        loaded = trial.load()
        if loaded.loaded != "ready":
            return _in_doubt(_undefined(loaded, program, form, asked), loaded.foreign)
        outcome = judge(trial, part)
    except Stopped as stop:
        program.close()
        return Outcome(verdict="incorrect", message=f"The file {wording.stop_text(stop.cause, form)}.")
    if outcome.credit == 1:
        return outcome
    # A plot or an import that failed matters only to a function that then misses a name.
    missed = trial.missing_names
    problems = tuple(
        one for one in loaded.problems if missed or outcome.waits or one.kind in wording.SYNTAX_ERRORS
    )
    # Only a few are told, so the line that should have set that name goes first.
    causes = [
        one for one in problems if missed & {*re.findall(r"\w+", program.source.quote(one.cell, one.line))}
    ]
    return outcome.but(
        message="\n".join([outcome.message, *wording.top_level_notes((*causes, *problems), program, form)])
    )


def _in_doubt(outcome: Outcome, foreign: bool) -> Outcome:
    """A failure that our own computer may have caused is for a person to judge."""
    return (
        outcome.but(verdict="unreadable", message=f"{outcome.message}\n{wording.FOREIGN}")
        if foreign
        else outcome
    )


def _undefined(loaded: Reply, program: Program, form: FunctionForm, asked: Sequence[str]) -> Outcome:
    """The outcome where running the file left no function to call."""
    name, notes = form.name, wording.top_level_notes(loaded.problems, program, form)
    similar = [excerpt(other, 60) for other in loaded.similar if other not in asked]
    misnamed = [
        f"The file defines `{other}`, but the {form.noun} must be called `{name}`." for other in similar
    ]
    verdict: Verdict
    if loaded.loaded == "broken":
        verdict, lines = "incorrect", [f"`{name}` could not be defined.", *notes[-1:]]
    elif misnamed:
        verdict, lines = "unreadable", [misnamed[0], *notes]
    elif loaded.loaded == "unwritten" and program.source.has_indented(name):
        verdict, lines = "unreadable", [f"`{name}` is written, but not at the top level of the file.", *notes]
    elif loaded.loaded == "unwritten":
        verdict, lines = "blank", [f"`{name}` is not written yet.", *notes]
    else:
        # If the name is there, it is indented, in a comment, or behind a line that failed.
        verdict = "unreadable" if program.source.mentions_definition(name) else "blank"
        lines = [f"The file defines no {form.noun} `{name}` at its top level.", *notes]
    return Outcome(verdict=verdict, message="\n".join(lines))


def _passes(attempt: Attempt, expected: object, form: FunctionForm) -> bool:
    return attempt.returned and difference(attempt.value, expected, form.tolerance) is None


def _failed_examples(trial: Trial) -> list[tuple[Case, Attempt]]:
    failed: list[tuple[Case, Attempt]] = []
    for case in trial.form.examples:
        attempt = (
            Attempt(stop=failed[-1][1].stop) if failed and failed[-1][1].stop else trial.call(case.arguments)
        )
        if not _passes(attempt, case.expected, trial.form):
            failed.append((case, attempt))
    return failed


def _outcome(passed: int, total: int, of_what: str, sentences: Sequence[str]) -> Outcome:
    credit = Fraction(passed, total) if total else Fraction(1)
    return Outcome(
        verdict=verdict_for(credit),
        credit=credit,
        read_as=f"passes {passed} of {total} {of_what}",
        message="\n".join(sentences),
    )


def _check(trial: Trial, part: PublicPart) -> Outcome:
    form, failed = trial.form, _failed_examples(trial)
    shown = failed[:1] if failed and failed[0][1].stop else failed
    sentences = [wording.case_text(attempt, case, trial.program.source, form) for case, attempt in shown]
    outcome = _outcome(len(form.examples) - len(failed), len(form.examples), "public examples", sentences)
    return _in_doubt(outcome, any(attempt.foreign for _, attempt in failed))


def _mark(trial: Trial, part: Part) -> Outcome:
    form, source = trial.form, trial.program.source
    answer = stored_as(FunctionAnswer, part.answer, part)
    # The examples go first: what the process says before it has seen a hidden case is safe to show.
    examples = _failed_examples(trial)
    together = trial.call_together(answer.cases)
    attempts: dict[int, Attempt] = {}
    failed: list[int] = []
    stopped: set[int] = set()
    for position, case in enumerate(answer.cases):
        if case.group not in stopped:
            attempt = attempts[position] = together[position] if together else trial.call(case.arguments)
            if not _passes(attempt, case.expected, form):
                failed.append(position)
            if attempt.stop:
                stopped.add(case.group)
    total = len(answer.groups)
    if not failed:
        return _outcome(total, total, "groups of cases", [])

    first_failure = {answer.cases[position].group: position for position in reversed(failed)}
    groups_by_failure: dict[str, list[str]] = {}
    for group, position in sorted(first_failure.items()):
        text = wording.failure_text(attempts[position], answer.cases[position], source, form, hidden=True)
        groups_by_failure.setdefault(text, []).append(answer.groups[group])
    sentences = [
        wording.sentence(
            f"{'In every group' if len(groups) == total else _with(groups)}, `{form.name}` {text}"
        )
        for text, groups in groups_by_failure.items()
    ]
    bug = next((bug for bug in answer.bugs if _agrees(bug, attempts, answer, form)), _NO_BUG)
    slip = one_slip([(answer.cases[at], attempt) for at, attempt in attempts.items()], form.tolerance)
    good = [answer.cases[at] for at in attempts if at not in failed]
    cause = bug.message or slip or what_failures_share(good, [answer.cases[at] for at in failed], form)
    outcome = _outcome(total - len(first_failure), total, "groups of cases", [])
    if outcome.credit < (least := max(bug.credit, form.slip_credit if slip else 0)):
        outcome = outcome.but(verdict="partial", credit=least)
        cause += f" That is all that is wrong, so it earns {least} of the marks."
    sentences += [cause] if cause else []
    sentences += [wording.case_text(attempt, case, source, form) for case, attempt in examples[:1]]
    revealed = wording.case_text(attempts[failed[0]], answer.cases[failed[0]], source, form)
    outcome = outcome.but(message="\n".join(sentences), mistake=bug.message, revealed=revealed)
    return _in_doubt(outcome, any(attempts[position].foreign for position in failed))


def _with(groups: Sequence[str]) -> str:
    listed = f"{', with '.join(groups[:-1])} and with {groups[-1]}" if len(groups) > 1 else groups[0]
    return f"With {listed}"


def _agrees(bug: Bug, attempts: dict[int, Attempt], answer: FunctionAnswer, form: FunctionForm) -> bool:
    """Whether the function is wrong just where the bug is, and in the same way."""

    def agrees(position: int, attempt: Attempt) -> bool:
        expected = answer.cases[position].expected
        if position in bug.returns and bug.returns[position] is None:
            return bool(attempt.error) or difference(attempt.value, expected, form.tolerance) == "NaN"
        return _passes(attempt, bug.returns.get(position, expected), form)

    return all(agrees(position, attempt) for position, attempt in attempts.items())
