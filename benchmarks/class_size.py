"""How time and memory grow with the class, and what a second core gains.

    python benchmarks/class_size.py [--students 200 2000] [--format md,tex,html,pdf] [--one-core small]

A class with ten typed and three code questions is built, graded from one zip and searched for copying, by
the commands themselves. Memory is the peak over the whole process tree, with shared pages counted once.
It needs Linux, to hold a run to one core or two.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

TYPED = ["entropy", "norms", "conditional-table", "conv-shape", "bn-joint", "d-separation"]
QUESTIONS = [*TYPED, *TYPED[:4], "code-entropy", "code-lp-norm", "code-conv2d"]
STEPS = ("build", "grade", "report")
SECONDS_BETWEEN_SAMPLES = 0.5


@dataclass(frozen=True)
class Run:
    students: int
    cores: int
    seconds: list[float]
    megabytes: float

    @property
    def total(self) -> float:
        return sum(self.seconds)

    def __str__(self) -> str:
        times = "".join(f"{seconds:9.1f}" for seconds in (*self.seconds, self.total))
        return f"{self.students:8,}{self.cores:7}{times}{self.megabytes:9,.0f}"


def memory(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def measure(folder: Path, cores: set[int], *arguments: str) -> tuple[float, int]:
    """Seconds and peak bytes."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [sys.executable, "-m", "workings", *arguments],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    ) as process:
        while process.returncode is None:
            peak = max(peak, memory(psutil.Process(process.pid)))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        sys.exit(f"workings {arguments[0]} failed.")
    return time.perf_counter() - started, peak


def hand_in(folder: Path) -> None:
    """A fifth of the numbers are wrong, a fifth of the students have a bug, and one in 50 copies."""
    rng = random.Random(0)
    solutions = sorted((folder / "built" / "private" / "solutions").iterdir())
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for at, own in enumerate(solutions):
            source = solutions[at - 1] if at % 50 == 1 else own
            answers = re.sub(
                r"\d+\.\d+",
                lambda number: (
                    f"{float(number[0]) * rng.uniform(0.5, 2):.3g}" if rng.random() < 0.2 else number[0]
                ),
                (source / "answers.txt").read_text(encoding="utf-8"),
            )
            code = (own / "functions.py").read_text(encoding="utf-8")
            download.writestr(f"{own.name}/answers.txt", answers)
            download.writestr(f"{own.name}/functions.py", code.replace("return ", "return 2 * ", at % 5 == 0))


def run(students: int, cores: set[int], formats: str) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "set.yaml").write_text(f"title: Problem set\nquestions: [{', '.join(QUESTIONS)}]\n")
        (folder / "roster.csv").write_text("id\n" + "".join(f"s{number:05}\n" for number in range(students)))
        options = ["--roster", "roster.csv", "--out", "built", "--seed", "benchmark", "--format", formats]
        measured = [measure(folder, cores, "build", "set.yaml", *options)]
        hand_in(folder)
        measured.append(measure(folder, cores, "grade", "built", "submissions.zip", "--out", "results"))
        measured.append(measure(folder, cores, "report", "built", "results"))
        if '"unmarked"' in (folder / "results" / "results.json").read_text(encoding="utf-8"):
            sys.exit("Some work was not marked, so the times mean nothing. Can code be confined here?")
    seconds, peaks = zip(*measured, strict=True)
    done = Run(students, len(cores), list(seconds), max(peaks) / 10**6)
    print(done, flush=True)
    return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, nargs=2, default=[200, 2000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--format", default="md,tex,html,pdf")
    parser.add_argument(
        "--one-core", choices=["small", "large"], default="large", help="the class run on one core"
    )
    options = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        sys.exit("This needs two cores.")
    print(f"students  cores{''.join(f'{step:>9}' for step in STEPS)}  total s  peak MB")
    small, large = (run(students, set(cores), options.format) for students in options.students)
    on_two = small if options.one_core == "small" else large
    on_one = run(on_two.students, set(cores[:1]), options.format)
    growth = large.students / small.students
    print(f"\n{growth:g} times the class takes {large.total / small.total:.1f} times as long", end=" ")
    print(f"(target: at most {1.1 * growth:.3g}).")
    print(f"Peak memory on two cores: {large.megabytes:,.0f} MB (target: under 1,000).")
    print(f"Two cores are {on_one.total / on_two.total:.2f} times as fast as one (target: at least 1.7).")


if __name__ == "__main__":
    main()
