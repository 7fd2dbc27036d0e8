"""A run that is killed at any moment is finished by running it again."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import zipped
from tests.workings.support import contents

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")

ROSTER = "id\nada\nbob\ncy\n"
KILLS = 6

# A moment is a change to the file system, and not a time, so that kills land among the writes on any machine.
# Runs are forked from one interpreter, which saves importing everything for each.
KILLER = """
import os, random, shutil, signal, sys
from workings.cli import main

kills, seed, out, *arguments = sys.argv[1:]
changes, fatal = 0, None

def count(event, details):
    global changes
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
        changes += 1
        if changes == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

def fresh(name):
    if os.path.exists(out):
        shutil.copytree(out, name)
    return [*arguments, "--out", name]

def run(command, killed_at=None):
    global changes, fatal
    if not (child := os.fork()):
        changes, fatal = 0, killed_at
        main(command, standalone_mode=False)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

main(fresh("warm"), standalone_mode=False)
command = fresh("unbroken")
sys.addaudithook(count)
main(command, standalone_mode=False)
total, rng = changes, random.Random(seed)
for number in range(int(kills)):
    command = fresh(f"killed-{number}")
    assert run(command, 1 + int((number + rng.random()) * total / int(kills))) == -signal.SIGKILL
    run(command, rng.randint(1, total))
    assert run(command) == 0
"""


def assert_kills_make_no_difference(folder, out, *arguments):
    command = [sys.executable, "-B", "-c", KILLER, KILLS, out.name, out, *arguments, "--jobs", 1]
    done = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, env=os.environ | {"TMPDIR": str(folder)}
    )
    assert done.returncode == 0, done.stderr.decode()
    unbroken = contents(folder / "unbroken")
    assert len(unbroken) > 10
    for number in range(KILLS):
        assert contents(folder / f"killed-{number}") == unbroken


@pytest.mark.parametrize("again", [False, True], ids=["first build", "with late students"])
def test_a_killed_build_loses_nothing(tmp_path, again):
    course = LmsCourse(tmp_path, ROSTER)
    if again:
        course.roster.write_text(ROSTER + "dee\n")
        (course.built / "students" / "ada" / "answers.txt").write_text("1a: typed by a person")
    else:
        shutil.rmtree(course.built)
    options = ["--roster", course.roster, "--seed", "tests", "--format", "md"]
    assert_kills_make_no_difference(tmp_path, course.built, "build", course.assignment, *options)


@pytest.mark.parametrize("again", [False, True], ids=["first grading", "with resubmissions"])
def test_a_killed_grading_loses_nothing(tmp_path, again):
    course = LmsCourse(tmp_path, ROSTER)
    course.grade(
        {"ada/answers.txt": course.answers("ada", without=1), "bob/answers.txt": course.answers("bob")}
    )
    if not again:
        shutil.rmtree(course.results)
    files = {
        "ada/answers.txt": course.answers("ada"),
        "cy/answers.txt": "1b: 1 or 2",
        "eve/answers.txt": "1b: 1",
    }
    (download := tmp_path / "later.zip").write_bytes(zipped(files))
    assert_kills_make_no_difference(tmp_path, course.results, "grade", course.built, download)
