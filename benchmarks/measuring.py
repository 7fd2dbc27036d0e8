"""What a process costs, and a made-up class for it to work on. It needs Linux."""

import compileall
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HOME = Path(__file__).resolve().parents[1]
WORKINGS = (sys.executable, "-m", "workings")
CORE = ["entropy", "norms", "conditional-table", "conv-shape", "bn-joint", "d-separation"]
"""The six questions on which the building of sheets was tuned."""
_SECONDS_BETWEEN_SAMPLES = 0.5


@dataclass(frozen=True)
class Cost:
    elapsed: float
    processor: float
    """Seconds, with those of child processes. They mean much the same on a busy machine."""
    memory: int
    """Peak bytes over all the processes, with shared pages counted once."""
    printed: str


def hold_to(cores: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-cores:])


def precompile(checkout: Path) -> None:
    """As pip does. A checkout may have no bytecode."""
    for package in ("workings", "grader", "exercises", "solutions", "templates"):
        compileall.compile_dir(checkout / package, quiet=1)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in (root := psutil.Process(pid), *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def measure(command: Sequence[str | Path], folder: Path, checkout: Path = HOME) -> Cost:
    samples, done = [], threading.Event()

    def sample() -> None:
        while not done.wait(_SECONDS_BETWEEN_SAMPLES):
            samples.append(_memory(process.pid))

    environment = os.environ | {"PYTHONPATH": str(checkout)}
    with tempfile.TemporaryFile() as screen:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=screen
        )
        threading.Thread(target=sample, daemon=True).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        done.set()
        screen.seek(0)
        printed = screen.read().decode(errors="replace")
    if process.returncode:
        sys.exit(f"{printed}\nThis failed: {' '.join(map(str, command))}")
    return Cost(elapsed, usage.ru_utime + usage.ru_stime, max([1024 * usage.ru_maxrss, *samples]), printed)


def write_assignment(path: Path, exercises: Sequence[str]) -> None:
    path.write_text(f"title: Problem set\nquestions: [{', '.join(exercises)}]\n")


def write_roster(path: Path, students: int) -> None:
    path.write_text("id,email\n" + "".join(f"s{n:05},s{n:05}@example.edu\n" for n in range(students)))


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
