"""Every command and its Python call, at a usual size and at ten times that: time, memory and output.

    python benchmarks/commands.py [--scale 1] [--cores 1] [--ways command call] [--typed NAME ...]
    python benchmarks/commands.py --against CHECKOUT [--scale 1] [--rounds 3]

A term is gone through in order, from building sheets to returning marks. A command is timed whole. A call is
timed once its name has been imported. With --against, a few commands take turns with those of another
checkout, and with pdflatex.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from measuring import (
    HOME,
    WORKINGS,
    Cost,
    hand_in,
    hold_to,
    measure,
    precompile,
    write_assignment,
    write_roster,
)
from side_by_side import side_by_side

TYPED = ["boolean-tree", "pac-bound", "bias-variance", "adaboost", "learning-task", "matrix-product"]
"""Picked at random from those that no code was tuned to."""
CODE = ["code-softmax", "code-knn-classification"]
STUDENTS, VARIANTS, SEEDS, PRACTICE = 100, 20, 20, 10
GROWTH = 10
MOST_GROWTH, MOST_MEMORY = 11, 10**9
CALL = """
import os, time, workings
from workings import {name}
started = time.perf_counter(), sum(os.times()[:4])
{call}
print(time.perf_counter() - started[0], sum(os.times()[:4]) - started[1])
"""


@dataclass(frozen=True)
class Step:
    name: str
    command: str
    call: str
    """Empty where there is none."""
    output: str = ""
    """The file or folder that it writes, unless it only prints."""


def term(folder: Path, typed: list[str], scale: float) -> Iterator[Step]:
    """Each step, once the files that it needs are there."""
    students, variants, seeds, drills = (ceil(scale * n) for n in (STUDENTS, VARIANTS, SEEDS, PRACTICE))
    write_assignment(folder / "set.yaml", [*typed, *CODE])
    write_assignment(folder / "quiz.yaml", typed)
    write_roster(folder / "roster.csv", students)
    yield Step("--help", "--help", "")
    yield Step("init", "init course", "init('course')", "course")
    yield Step("list", "list", "catalogue()")
    yield Step("schema", "schema", "")
    yield Step("show", "show set.yaml --seed 1", "show('set.yaml', seed=1).solution")
    yield Step(
        "practice",
        f"practice {typed[0]} --seed 1 --progress scores",
        f"Practice({typed[0]!r}, seed=1, progress='scores').question()",
    )
    yield Step("verify", f"verify quiz.yaml --seeds {seeds}", f"verify('quiz.yaml', seeds={seeds})")
    for system, out in (("moodle", "bank.xml"), ("canvas", "bank.zip")):
        yield Step(
            f"export {system}",
            f"export {system} quiz.yaml --variants {variants} --out {out} --seed 1",
            f"export_{system}('quiz.yaml', variants={variants}, out={out!r}, seed=1)",
            out,
        )
    yield Step(
        "export practice",
        f"export practice {' '.join(typed)} --variants {drills} --out site",
        f"export_practice(*{typed}, variants={drills}, out='site')",
        "site",
    )
    build = Step(
        "build",
        "build set.yaml --roster roster.csv --out built --seed 1",
        "build('set.yaml', roster='roster.csv', out='built', seed=1)",
        "built",
    )
    yield build
    write_roster(folder / "roster.csv", students + 1)
    yield replace(build, name="build, one more", output=f"built/students/s{students:05}")
    yield Step("handout", "handout built --out handout", "hand_out('built', out='handout')", "handout")
    yield Step(
        "export gradescope",
        "export gradescope built --out autograder.zip",
        "export_gradescope('built', 'autograder.zip')",
        "autograder.zip",
    )
    own, model = (folder / "built" / place / "s00000" for place in ("students", "private/solutions"))
    for name in ("answers.txt", "functions.py"):
        (own / name).write_bytes((model / name).read_bytes())
    yield Step("check", "check built/students/s00000", "check('built/students/s00000')")
    hand_in(folder)
    yield Step(
        "grade",
        "grade built submissions.zip --out results",
        "grade('built', 'submissions.zip', 'results')",
        "results",
    )
    if '"unmarked"' in (folder / "results" / "results.json").read_text(encoding="utf-8"):
        sys.exit("Some work was not marked, so the times mean nothing. Can code be confined here?")
    yield Step("grade, again", "grade built --out results", "grade('built', None, 'results')")
    yield Step("review --list", "review built results --list", "Review('built', 'results').waiting()")
    yield Step(
        "review --adjust",
        "review built results --student s00000 --adjust -1 --comment Late --marker kim",
        "Review('built', 'results', 'kim').adjust('s00000', -1, 'Late')\n"
        "workings.grade('built', None, 'results')",
    )
    yield Step("report", "report built results", "report('built', 'results')", "results/report.html")
    yield Step(
        "return",
        "return built results --to mail --out returned",
        "return_marks('built', 'results', to='mail', out='returned')",
        "returned",
    )


def cost_of(step: Step, way: str, folder: Path) -> Cost:
    if way == "command":
        return measure([*WORKINGS, *step.command.split()], folder)
    cost = measure([sys.executable, "-c", CALL.format(name=step.call.split("(")[0], call=step.call)], folder)
    elapsed, processor = map(float, cost.printed.splitlines()[-1].split())
    return Cost(elapsed, processor, cost.memory, "")


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def go_through(way: str, typed: list[str], scale: float, smaller: dict[str, Cost]) -> dict[str, Cost]:
    print(f"\nEach {way}, with {ceil(scale * STUDENTS):,} students and {ceil(scale * VARIANTS):,} variants")
    print(f"{'':18}{'elapsed s':>10}{'processor s':>13}{'peak MB':>9}{'output kB':>11}{'growth':>8}")
    costs = {}
    with tempfile.TemporaryDirectory() as scratch:
        for step in term(folder := Path(scratch), typed, scale):
            if way == "call" and not step.call:
                continue
            cost = costs[step.name] = cost_of(step, way, folder)
            written = size_of(folder / step.output) if step.output else len(cost.printed.encode())
            growth = cost.processor / max(smaller[step.name].processor, 0.01) if smaller else 0
            print(
                f"{step.name:18}{cost.elapsed:10.2f}{cost.processor:13.2f}{cost.memory / 10**6:9,.0f}"
                f"{written / 1000:11,.0f}{f'{growth:8.1f}' if smaller else ''}"
                f"{'  missed' if growth > MOST_GROWTH or cost.memory >= MOST_MEMORY else ''}",
                flush=True,
            )
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1, help=f"1 is a class of {STUDENTS}")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--ways", nargs="+", choices=["command", "call"], default=["command", "call"])
    parser.add_argument("--typed", nargs="+", default=TYPED, metavar="NAME", help="other typed exercises")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--rounds", type=int, default=3, help="with --against; the median counts")
    options = parser.parse_args()
    hold_to(options.cores)
    precompile(HOME)
    if options.against:
        side_by_side(options.against.resolve(), ceil(options.scale * STUDENTS), options.rounds)
        return
    for way in options.ways:
        usual = go_through(way, options.typed, options.scale, {})
        go_through(way, options.typed, GROWTH * options.scale, usual)
    print(f"\nTargets: growth of at most {MOST_GROWTH}, and under {MOST_MEMORY // 10**6:,} MB.")


if __name__ == "__main__":
    main()
