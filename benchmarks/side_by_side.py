"""The comparisons of `commands.py --against`: with another checkout, and with pdflatex."""

import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from measuring import CORE, HOME, WORKINGS, measure, precompile, write_assignment, write_roster

LATEX_STUDENTS = 4
TARGETS = {"build as PDF": 1.6, "add one student": 6, "export canvas": 3, "list": 3}
LATEX_TARGET = 10
BUILD = "build set.yaml --roster roster.csv --out built --seed 1 --format".split()


def one_round(checkout: Path, students: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def seconds(*arguments: str) -> float:
            return measure([*WORKINGS, *arguments], folder, checkout).processor

        write_assignment(folder / "set.yaml", CORE)
        write_roster(folder / "roster.csv", students)
        whole = seconds(*BUILD, "pdf")
        write_roster(folder / "roster.csv", students + 1)
        bank = f"export canvas set.yaml --variants {students} --out bank.zip --seed 1".split()
        times = [whole, seconds(*BUILD, "pdf"), seconds(*bank), median(seconds("list") for _ in range(3))]
        return dict(zip(TARGETS, times, strict=True))


def pdflatex() -> float:
    """Seconds to compile one student's sheet and solution, once each."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_assignment(folder / "set.yaml", CORE)
        write_roster(folder / "roster.csv", LATEX_STUDENTS)
        measure([*WORKINGS, *BUILD, "tex"], folder)
        compiles = [
            measure(["pdflatex", "-interaction=batchmode", "-halt-on-error", path], folder)
            for path in sorted(folder.rglob("*.tex"))
        ]
        return sum(cost.processor for cost in compiles) / LATEX_STUDENTS


def side_by_side(other: Path, students: int, rounds: int) -> None:
    if not (other / "workings" / "__init__.py").is_file():
        sys.exit(f"{other} is not a checkout of Workings.")
    if not shutil.which("pdflatex"):
        sys.exit("This also compares with pdflatex, which is not on PATH.")
    precompile(other)
    ours, theirs, latex = defaultdict(list), defaultdict(list), []
    for _ in range(rounds):
        for times, checkout in ((theirs, other), (ours, HOME)):
            for name, seconds in one_round(checkout, students).items():
                times[name].append(seconds)
        latex.append(students * pdflatex())
    rows = [(name, ours[name], theirs[name], target) for name, target in TARGETS.items()]
    rows.append(("build, to pdflatex", ours["build as PDF"], latex, LATEX_TARGET))
    print(f"Processor seconds, for {students} students or variants")
    print(f"{'':20}{'here':>8}{'other':>8}{'times as fast':>15}{'target':>8}")
    for name, here, there, target in rows:
        ratio = median(there) / median(here)
        missed = "  missed" if ratio < target else ""
        print(f"{name:20}{median(here):8.2f}{median(there):8.2f}{ratio:15.2f}{target:8}{missed}")
