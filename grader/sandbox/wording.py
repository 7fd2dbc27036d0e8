"""Telling a student what their code did.

Once a process has seen a hidden case, any text from it could spell that case out. So for those, only words of
ours and of the student's own file are shown, unless the instructor asks to reveal.
"""

import builtins
import re
from typing import Any

from grader.handin.source import Source, excerpt
from grader.records.functions import Case, FunctionForm
from grader.sandbox.inside.values import as_python, steps_as_python
from grader.sandbox.matching import NEARLY, WRONG_VALUE, difference, is_condition, one_right_value
from grader.sandbox.replies import SLEEP_FACTOR, Cause, Raised
from grader.sandbox.trial import Attempt, Program

FOREIGN = (
    "The cause may be that code is marked with other versions, packages or files than you have, "
    "so a person has to look at this."
)
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_ERRORS = {name for name in vars(builtins) if name.endswith(("Error", "Exit", "Iteration", "Warning"))}
_ERRORS |= {"AxisError", "LinAlgError", "UFuncTypeError", "CycleError"}
_HARMLESS = re.compile(
    "math domain error|math range error|division by zero|index out of range|out of bounds"
    "|could not be broadcast together|could not broadcast|maximum recursion depth exceeded|too many indices"
    "|(too many|not enough) values to unpack|cannot reshape array|unhashable type|Singular matrix"
    "|truth value of an array with more than one element is ambiguous|negative dimensions are not allowed"
    "|cannot be interpreted as an integer|cannot convert float (infinity|NaN) to integer"
    "|indices must be integers|object is not (subscriptable|iterable|callable)|unsupported operand type"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_MOST_NOTES = 3
_LONGEST_VALUE = 600


def stop_text(cause: Cause, form: FunctionForm) -> str:
    return {
        "time": f"ran out of time (the limit is {form.seconds:g} s of computing). Look for an endless loop",
        "sleep": f"ran out of time by waiting or sleeping for over {form.seconds * SLEEP_FACTOR:g} s",
        "memory": f"ran out of memory (the limit is {form.megabytes} MB)",
        "threads": "started too many threads",
        "files": "wrote too much to files",
        "output": "printed too much. Take out the `print` calls, or look for an endless loop",
        "exit": "made Python exit. Return the result instead",
        "crash": "crashed the Python interpreter",
    }[cause]


def raised_text(error: Raised, source: Source, form: FunctionForm, *, hidden: bool) -> str:
    place = source.quote(error.cell, error.line)
    where = f" at {place}" if place else ""
    if error.kind == "SystemExit":
        return f"called `sys.exit` or `exit`{where}. Return the result instead"
    if error.kind == "EOFError":
        return f"asked for `input()`{where}, and nobody is there to type. Use the function's arguments"
    if error.kind == "MemoryError":
        return f"{stop_text('memory', form)}{where}"
    kind, text = excerpt(error.kind, 60), excerpt(error.text, 200).rstrip(".")
    if hidden:
        kind = kind if kind in _ERRORS or source.contains(f"class {kind}(") else "an exception"
        text = _harmless_part(text, source)
    if kind == "ModuleNotFoundError":
        allowed = ", ".join(["the standard library", *form.allow_imports])
        text += f"{'. ' * bool(text)}Only {allowed} and numpy can be imported"
    if kind == "PermissionError":
        text += f"{'. ' * bool(text)}Marked code has no network, no other programs and no files but its own"
    return f"raised {kind}{where}{': ' * bool(text)}{text}"


def _harmless_part(text: str, source: Source) -> str:
    name = re.fullmatch(r"name '(\w+)' is not defined|No module named '([\w.]+)'", text)
    if source.contains(name[1] or name[2] if name else f'("{text}")') or source.contains(f"('{text}')"):
        return text
    return found[0] if (found := _HARMLESS.search(text)) else ""


def _problem_text(error: Raised, source: Source, form: FunctionForm) -> str:
    """A sentence about a top-level statement that failed."""
    if error.kind in SYNTAX_ERRORS:
        place = source.quote(error.cell, error.line) or "the file"
        return f"There is a syntax error in {place}: {excerpt(error.text, 200).rstrip('.')}."
    return f"Outside the functions, the file {raised_text(error, source, form, hidden=False)}."


def top_level_notes(problems: tuple[Raised, ...], program: Program, form: FunctionForm) -> list[str]:
    notes = [
        f"Outside the functions, {program.source.quote(skip.cell, skip.line)} {stop_text(skip.cause, form)}."
        for skip in program.skipped.values()
    ]
    notes += [_problem_text(problem, program.source, form) for problem in problems]
    return list(dict.fromkeys(notes))[:_MOST_NOTES]


def failure_text(attempt: Attempt, case: Case, source: Source, form: FunctionForm, *, hidden: bool) -> str:
    """What a call that failed did, in words that follow "it"."""
    if attempt.called:
        return f"called `{attempt.called}`, which earns nothing here. Work the result out yourself"
    if attempt.error:
        return raised_text(attempt.error, source, form, hidden=hidden)
    if attempt.stop:
        return stop_text(attempt.stop, form)
    if attempt.not_data is not None:
        return f"returned {'something that is not plain data' if hidden else excerpt(attempt.not_data, 80)}"
    value, expected, where = attempt.value, case.expected, ""
    if (step := _wrong_step(attempt, case, form)) is not None:
        value, expected = value[step], expected[step]
        where = f" from `{case.arguments[step + 1][0]}`" if hidden else ""
    wrong = difference(value, expected, form.tolerance)
    if value is None:
        return f"returned None{where}. Is a `return` missing?"
    if not hidden:
        return f"returned {_shown(value, wrong)}"
    where = _wrong_results(value, expected, form.tolerance) + where
    if wrong == WRONG_VALUE and not difference(value, expected, 0, slack=NEARLY):
        return f"returned a value{where} that is close, but not close enough. Does it round, or approximate?"
    return f"returned {wrong}{where}"


def _wrong_step(attempt: Attempt, case: Case, form: FunctionForm) -> int | None:
    """For a class: the first step of a case that gave a wrong result."""
    if not (form.methods and isinstance(attempt.value, list)):
        return None
    pairs = enumerate(zip(attempt.value, case.expected, strict=False))
    return next((step for step, pair in pairs if difference(pair[0], pair[1], form.tolerance)), None)


def _wrong_results(value: Any, expected: Any, tolerance: float) -> str:
    """Which of a tuple's results are wrong, if some are right."""
    values, rights = (data.get("tuple") if isinstance(data, dict) else None for data in (value, expected))
    if not (isinstance(values, list) and rights and len(values) == len(rights) <= len(_ORDINALS)):
        return ""
    results = zip(_ORDINALS, values, rights, strict=False)
    wrong = [place for place, one, right in results if difference(one, right, tolerance)]
    return f" as its {' and '.join(wrong)} result" if len(wrong) < len(rights) else ""


def case_text(attempt: Attempt, case: Case, source: Source, form: FunctionForm) -> str:
    """A failed call in full, with its arguments and the right result."""
    call, expected = f"`{form.name}({as_python(case.arguments)[1:-1]})`", case.expected
    failure = failure_text(attempt, case, source, form, hidden=False)
    if form.methods:
        steps = steps_as_python(form.name, case.arguments)
        if (step := _wrong_step(attempt, case, form)) is None:
            return sentence(f"Running `{'; '.join(steps)}` {failure}")
        call, expected = f"After `{'; '.join(steps[: step + 1])}`, `{steps[step + 1]}`", expected[step]
    right = f"{'for example ' * is_condition(expected)}`{as_python(one_right_value(expected))}`"
    return sentence(f"{call} should give {right}, but it {failure}")


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _shown(value: Any, otherwise: str | None) -> str:
    try:
        return f"`{excerpt(as_python(value), _LONGEST_VALUE)}`"
    except (KeyError, TypeError, ValueError, RecursionError):
        return str(otherwise)
