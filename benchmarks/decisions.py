"""What one decision costs a marker, at the desk and on the command line.

    python benchmarks/decisions.py [desk] [command] [--keep FOLDER]

At the desk, a decision is one request: it is saved, the student is marked again and the next item is drawn.
Half of each class's answers have been marked already, so the files of decisions grow with the class too.
The command is timed whole, beside marking the class from its zip. Times are of the processor, with those of
child processes, so they mean the same on a busy machine.
"""

import argparse
import re
import shutil
import statistics
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from measuring import CORE, WORKINGS, hand_in, measure, write_roster

import workings
from grader.sandbox.runner import Runner
from workings.review.desk.serving import application
from workings.review.desk.state import Desk

EXPLAINED = """
questions:
  - exercise: entropy
    explain: {prompt: Why is this the most it can be?, marks: 2, rubric: [{marks: 2, text: Sound}]}
  - norms
"""
DECISIONS = 40
QUESTIONS = [*CORE, *CORE[:4], "code-entropy", "code-lp-norm", "code-conv2d"]


def built(folder: Path, assignment: str, students: int, formats: str) -> bool:
    """Whether it had to be built."""
    if (folder / "submissions.zip").exists():
        return False
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "set.yaml").write_text(assignment)
    write_roster(folder / "roster.csv", students)
    workings.build(
        folder / "set.yaml", roster=folder / "roster.csv", out=folder / "built", formats=formats, seed=1
    )
    return True


def sit_at_the_desk(folder: Path, students: int) -> Callable[[], tuple[float, float]]:
    """A function that makes one decision, and returns its seconds of processor and of clock."""
    if built(folder, EXPLAINED, students, "html"):
        with zipfile.ZipFile(folder / "submissions.zip", "w") as download:
            for own in (folder / "built" / "private" / "solutions").iterdir():
                answers = (own / "answers.txt").read_text(encoding="utf-8")
                download.writestr(
                    f"{own.name}/answers.txt", re.sub(r"(?m)^1c:.*", f"1c: {own.name}", answers)
                )
        workings.grade(folder / "built", folder / "submissions.zip", folder / "results")
    shutil.rmtree(folder / "results" / "decisions", ignore_errors=True)
    review = workings.Review(folder / "built", folder / "results", "kim")
    review.regrade()
    with review.together():
        for item in review.waiting()[: students // 2]:
            review.tick(item, [1])
    client = application(Desk(review, Runner()), "token").test_client()
    pile = re.search(r'href="#(pile/[^"]+)', client.get("/token/screen").json["html"])[1]
    screen = client.get("/token/screen", query_string={"route": pile}).json

    def decide() -> tuple[float, float]:
        nonlocal screen
        item, seen = re.search(r'data-item="(.+?)" data-seen="(.+?)"', screen["html"]).groups()
        asked = {"action": "tick", "ids": ["1"], "item": item, "seen": seen, "next": f"{pile}?after={item}"}
        started = time.process_time(), time.perf_counter()
        screen = client.post("/token/decide", json=asked).json
        if not screen.get("made"):
            sys.exit("The decision was not saved.")
        return time.process_time() - started[0], time.perf_counter() - started[1]

    return decide


def desk(folder: Path) -> None:
    sizes = (200, 2000)
    desks = [sit_at_the_desk(folder / f"desk-{students}", students) for students in sizes]
    turns = [[decide() for decide in desks] for _ in range(DECISIONS)]
    medians = [
        [statistics.median(each) for each in zip(*own, strict=True)] for own in zip(*turns, strict=True)
    ]
    for students, (processor, clock) in zip(sizes, medians, strict=True):
        print(f"Desk, {students:5,} students: {1000 * processor:.1f} ms ({1000 * clock:.1f} by the clock)")
    print(f"The larger class costs {medians[1][0] / medians[0][0]:.2f} times as much (target: at most 2).")


def seconds(folder: Path, *arguments: str) -> float:
    return measure([*WORKINGS, *arguments], folder).processor


def command(folder: Path) -> None:
    folder = folder / "command"
    if built(folder, f"questions: [{', '.join(QUESTIONS)}]", 400, "md"):
        hand_in(folder)
    shutil.rmtree(folder / "results", ignore_errors=True)
    whole = seconds(folder, "grade", "built", "submissions.zip", "--out", "results")
    review = ("review", "built", "results")
    one = statistics.median(
        seconds(folder, *review, "--student", f"s{number:05}", "--part", "1b", "--mark", "1")
        for number in range(2, 7)
    )
    drop = seconds(folder, *review, "--drop", "2")
    print(f"Marking 400 students: {whole:.2f} s. One mark: {one:.2f} s. Dropping a question: {drop:.2f} s.")
    print(f"One mark costs {one / whole:.1%} of marking the class (target: at most 10%).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("which", nargs="*", default=["desk", "command"])
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the classes between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.which:
            {"desk": desk, "command": command}[name]((options.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
