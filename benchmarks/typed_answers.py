"""Typed answers: agreement and time beside math-verify, and how time grows with an answer's length.

    pip install -r benchmarks/requirements.txt
    python benchmarks/typed_answers.py

The answers in tests/grader/answers are model-labelled, and Workings was developed against them.
math-verify has no verdict "unreadable", so both tools are scored on whether they accept an answer.
"""

import logging
import runpy
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import math_verify
import sympy

from workings.authoring.typed import mark

Arguments = dict[str, Any]
Judge = Callable[[], bool]

CORPUS = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "grader" / "answers" / "corpus.py"))
SHARED_KINDS = ("number", "integer", "expression", "vector", "matrix", "shape", "boolean", "choice", "set")
GROWING: dict[str, tuple[Callable[[int], str], Arguments]] = {
    "sum": (lambda n: "+".join(["0.125"] * (n // 6)), {"expected": 1}),
    "LaTeX": (lambda n: "+".join([r"\frac{1}{8}"] * (n // 12)), {"expected": 1}),
    "working": (lambda n: " = ".join(["1/8"] * (n // 6)), {"expected": "1/8"}),
    "vector": (lambda n: str([0.25] * (n // 6)), {"kind": "vector", "expected": [1]}),
    "expression": (
        lambda n: "x" + "+2x-2x" * (n // 6 - 1),
        {"kind": "expression", "expected": "x", "variables": ["x"]},
    ),
    "remarks": (lambda n: "1" + ", as before" * (n // 11 - 1), {"expected": 1}),
    "prose": (lambda n: "no idea " * (n // 8), {"expected": 1}),
}


def workings_judge(given: str, arguments: Arguments) -> Judge:
    return lambda: mark(given, **arguments).verdict == "correct"


def rival_judge(given: str, arguments: Arguments) -> Judge:
    """math-verify at its best: the key is prepared off the clock, and the answer is marked up as maths."""
    gold = math_verify.parse(f"${as_latex(arguments['expected'], arguments['kind'])}$")
    text = given if "$" in given else f"${given}$"
    return lambda: bool(math_verify.verify(gold, math_verify.parse(text)))


def as_latex(expected: Any, kind: str) -> str:
    if kind in ("boolean", "choice") or expected == "error":
        return rf"\text{{{ {True: 'yes', False: 'no'}.get(expected, expected) }}}"
    if kind == "set":
        return rf"\{{{', '.join(expected)}\}}"
    value = sympy.sympify(expected)
    wrapped = {"matrix": sympy.Matrix, "vector": tuple, "shape": tuple}.get(kind, sympy.sympify)(value)
    return str(sympy.latex(wrapped, ln_notation=True))


def timed(judge: Judge) -> tuple[bool, float]:
    start = time.process_time()
    accepted = judge()
    return accepted, time.process_time() - start


def compare(title: str, answers: list[tuple[str, Arguments, str]]) -> None:
    answers = [answer for answer in answers if answer[1]["kind"] in SHARED_KINDS]
    title += f" ({len(answers)})"
    print(f"\n{title:24}{'agrees':>8}{'false accepts':>15}{'median ms':>11}{'worst ms':>10}")
    right = [verdict == "correct" for _, _, verdict in answers]
    medians = []
    for name, prepare in (("Workings", workings_judge), ("math-verify", rival_judge)):
        # Each answer is timed once, since both tools cache. One of each kind first pays for imports.
        for arguments in {arguments["kind"]: arguments for _, arguments, _ in answers}.values():
            prepare("1", arguments)()
        accepted, times = zip(
            *(timed(prepare(given, arguments)) for given, arguments, _ in answers), strict=True
        )
        pairs = list(zip(accepted, right, strict=True))
        agrees = statistics.mean(a == b for a, b in pairs)
        medians.append(statistics.median(times))
        false_accepts = sum(a and not b for a, b in pairs)
        print(f"{name:24}{agrees:8.1%}{false_accepts:15}{medians[-1] * 1e3:11.3f}{max(times) * 1e3:10.1f}")
    print(f"Workings is {medians[1] / medians[0]:.1f} times as fast at the median.")


def growth() -> None:
    lengths = (250, 500, 1000, 2000)
    print(f"\n{'µs per character at':24}" + "".join(f"{length:8}" for length in lengths))
    for name, (write, arguments) in GROWING.items():
        best = [min(timed(workings_judge(write(n), arguments))[1] for _ in range(7)) / n for n in lengths]
        print(f"{name:24}" + "".join(f"{seconds * 1e6:8.2f}" for seconds in best))


if __name__ == "__main__":
    logging.disable()
    compare("samples", list(CORPUS["samples"]()))
    compare("further answers", list(CORPUS["further_answers"]()))
    growth()
