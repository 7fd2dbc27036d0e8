"""Building PDFs against pdflatex, and starting the command against importing sympy, on one core.

    python benchmarks/pdf_build.py [--students 100] [--rounds 3]

Workings draws, solves and writes each student's sheet, solution and key, from a cold start. pdflatex only
compiles the same two documents, once each. The two take turns, and the median round is shown.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

ASSIGNMENT = """\
title: Problem set 3
questions: [entropy, norms, conditional-table, conv-shape, bn-joint, d-separation]
"""
WORKINGS = [sys.executable, "-m", "workings"]
LATEX_STUDENTS = 4

Times = tuple[float, float]
"""Elapsed and CPU seconds."""


def timed(commands: Sequence[Sequence[str | Path]], folder: Path, *, per: int) -> Times:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started, spent = time.perf_counter(), cpu()
    for command in commands:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - started) / per, (cpu() - spent) / per


def build(folder: Path, out: str, students: int, formats: str) -> Times:
    options = ["--variants", str(students), "--out", out, "--format", formats, "--seed", out, "--jobs", "1"]
    return timed([[*WORKINGS, "build", "set.yaml", *options]], folder, per=students)


def compare(ours: tuple[str, list[Times]], theirs: tuple[str, list[Times]], target: float) -> None:
    medians = [[median(column) for column in zip(*times, strict=True)] for _, times in (ours, theirs)]
    for (name, _), (elapsed, cpu) in zip((ours, theirs), medians, strict=True):
        print(f"{name:44}{1000 * elapsed:9.0f} ms{1000 * cpu:7.0f} ms")
    elapsed, cpu = (mine / other for mine, other in zip(*medians, strict=True))
    print(f"{f'ratio (at most {target})':44}{elapsed:12.3f}{cpu:10.3f}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not shutil.which("pdflatex"):
        sys.exit("This benchmark compares with pdflatex, which is not on PATH.")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "set.yaml").write_text(ASSIGNMENT)
        ours, latex, helped, imported = [], [], [], []
        for turn in range(arguments.rounds):
            # The same seed gives the same sheets, whatever the format.
            build(folder, f"round{turn}", LATEX_STUDENTS, "tex")
            sources = sorted((folder / f"round{turn}").rglob("*.tex"))
            compiles = [["pdflatex", "-interaction=batchmode", "-halt-on-error", path] for path in sources]
            latex.append(timed(compiles, folder, per=LATEX_STUDENTS))
            shutil.rmtree(folder / f"round{turn}")
            ours.append(build(folder, f"round{turn}", arguments.students, "pdf"))
            helped.append(timed([[*WORKINGS, "--help"]] * 5, folder, per=5))
            imported.append(timed([[sys.executable, "-c", "import sympy"]] * 5, folder, per=5))

    print(f"{'':44}{'elapsed':>12}{'CPU':>10}")
    compare(
        (f"workings build, per student of {arguments.students}", ours),
        ("pdflatex, sheet and solution", latex),
        0.2,
    )
    compare(("workings --help", helped), ('python -c "import sympy"', imported), 0.5)


if __name__ == "__main__":
    main()
