"""Marking a class's functions: Workings, confined, against Otter-Grader, on one core.

    python benchmarks/student_code.py [--students 50] [--otter-students N] [--otter-python PATH]

Both mark the same files on the same ten cases for each of three functions; every third file has a bug.
Workings is timed as the whole `workings grade` command, with its start, self-test and feedback files. That is
short, so the median of five runs counts. Otter is timed in its two ways that need no container: its command,
`otter run`, and its API within one running process, which leaves out its start and is its quickest way.
Its time for a submission does not depend on the class, so it can be given just the first few.
"""

import argparse
import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import grader
import workings
from grader.records.key import KeyFolder, Part
from grader.sandbox.inside.values import as_python

CASES = 10
OTTER = """
import json, sys, time
from otter.api import grade_submission
def grade(job): return grade_submission(f"{job}/functions.py", f"{job}/otter.zip", quiet=True)
grade(sys.argv[1])  # Not timed, since the first also pays for imports.
started = time.perf_counter()
marks = [grade(job) for job in sys.argv[1:]]
print(json.dumps([time.perf_counter() - started, [mark.total == mark.possible > 0 for mark in marks]]))
"""


def otter_test(part: Part) -> str:
    name = part.form["name"]
    lines = [
        "import numpy as np",
        "from otter.test_files import test_case",
        "OK_FORMAT = False",
        f"name = {name!r}",
    ]
    for number, case in enumerate(part.answer["cases"]):
        call = f"{name}({as_python(case['arguments'])[1:-1]})"
        lines += ["@test_case(points=1)", f"def test_{number}({name}, np):"]
        lines += [f"    assert np.allclose({call}, {as_python(case['expected'])})"]
    return "\n".join(lines)


def prepare(folder: Path, students: int) -> list[str]:
    (folder / "set.yaml").write_text("title: Code\nquestions: [code-entropy, code-lp-norm, code-conv2d]\n")
    workings.build(folder / "set.yaml", variants=students, out=folder / "set", formats="md", seed="benchmark")
    key = KeyFolder.find(folder / "set")
    ids = [student.id for student in key.index().students]
    for number, student in enumerate(ids):
        sheets = key.sheets(student)
        for part in sheets.sheets[0].parts:
            del part.answer["cases"][CASES:]
            assert len(part.answer["cases"]) == CASES
        key.write_sheets(sheets)
        code = (folder / "set" / "private" / "solutions" / student / "functions.py").read_text()
        for place in (folder / "submissions" / student, folder / "otter" / student):
            place.mkdir(parents=True)
            (place / "functions.py").write_text(code.replace("log2", "log") if number % 3 == 2 else code)
        with zipfile.ZipFile(folder / "otter" / student / "otter.zip", "w") as autograder:
            autograder.writestr("otter_config.json", "{}")
            for part in sheets.sheets[0].parts:
                autograder.writestr(f"tests/{part.form['name']}.py", otter_test(part))
    return ids


def time_workings(folder: Path) -> tuple[float, list[bool]]:
    command = [sys.executable, "-m", "workings", *"grade set submissions --out results --jobs 1".split()]
    shutil.rmtree(folder / "results", ignore_errors=True)
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    with (folder / "results" / "grades.csv").open(encoding="utf-8-sig") as file:
        return seconds, [row["score"] == row["out_of"] for row in csv.DictReader(file)]


def time_otter_api(folder: Path, ids: list[str], python: str) -> tuple[float, list[bool]]:
    jobs = [str(folder / "otter" / student) for student in ids]
    done = subprocess.run([python, "-c", OTTER, *jobs], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(
            f"{done.stderr}\nOtter did not run. Install benchmarks/requirements.txt, or give --otter-python."
        )
    seconds, full = json.loads(done.stdout.splitlines()[-1])
    return seconds, full


def time_otter_command(folder: Path, ids: list[str], python: str) -> tuple[float, list[bool]]:
    command = [python, "-m", "otter", *"run functions.py --autograder otter.zip --no-logo".split()]
    started = time.perf_counter()
    for student in ids:
        subprocess.run(command, cwd=folder / "otter" / student, check=True, capture_output=True)
    seconds = time.perf_counter() - started
    results = [json.loads((folder / "otter" / student / "results.json").read_text()) for student in ids]
    return seconds, [all(t.get("score") == t.get("max_score") for t in each["tests"]) for each in results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=50)
    parser.add_argument("--otter-students", type=int, help="how many of them Otter marks; by default, all")
    parser.add_argument(
        "--otter-python", default=sys.executable, help="a Python with otter-grader and ipykernel"
    )
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for package in (workings, grader):  # As pip does, and did for Otter. A checkout may have no bytecode.
        compileall.compile_dir(package.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as name:
        ids = prepare(Path(name), options.students)
        runs = [time_workings(Path(name)) for _ in range(3)]
        api = time_otter_api(Path(name), ids[: options.otter_students], options.otter_python)
        runs += [time_workings(Path(name)) for _ in range(2)]
        command = time_otter_command(Path(name), ids[: options.otter_students], options.otter_python)
    ours = sorted(runs)[len(runs) // 2]
    print(f"{'':<26}{'class':>10}{'per submission':>18}{'full marks':>13}{'times as long':>16}")
    for tool, (seconds, full) in {
        "workings grade, confined": ours,
        "otter run": command,
        "Otter's API": api,
    }.items():
        each = seconds / len(full)
        marked = f"{1000 * each:>15.1f} ms{sum(full):>7} of {len(full):<2}"
        print(f"{tool:<26}{seconds:>8.2f} s{marked}{each * len(ids) / ours[0]:>16.0f}")
    if not ours[1][: options.otter_students] == command[1] == api[1]:
        sys.exit("They disagree on who has full marks.")


if __name__ == "__main__":
    main()
