"""Whatever a tired instructor does with the downloads, the marks are those of each student's last work."""

import os
import random
import shutil
from dataclasses import dataclass
from itertools import count
from unittest.mock import patch

import pytest

import workings
from grader.errors import WorkingsError
from grader.records.results import load_results
from tests.workings.course.lms_course import LmsCourse
from tests.workings.course.lms_files import zipped
from tests.workings.support import contents

NAMES = {"ada": "Ada Ash", "bob": "Bob Birch", "cy": "Cy Cedar", "dee": "Dee Dale"}
ROSTER = "id,name\n" + "".join(f"{id},{name}\n" for id, name in NAMES.items())
SCORES = {"all": 10, "first": 4, "second": 6, "untouched": 0}
DAYS = 6


@dataclass(frozen=True)
class Attempt:
    student: str
    day: int
    work: str

    @property
    def account(self):
        return 40 + list(NAMES).index(self.student)


def canvas(attempt):
    late = "_LATE" if attempt.day > 4 else ""
    who = NAMES[attempt.student].replace(" ", "").lower()
    return f"{who}{late}_{attempt.account}_{attempt.day}{attempt.account}_answers-{attempt.day}.txt"


def moodle(attempt):
    return f"{NAMES[attempt.student]}_{attempt.account}_assignsubmission_file/answers.txt"


def blackboard(attempt):
    return f"Set_3_{attempt.student}_attempt_2031-03-0{attempt.day}-09-00-00_answers.txt"


def brightspace(attempt):
    return f"{attempt.account}-77 - {NAMES[attempt.student]} - Mar {attempt.day}, 2031 926 AM/answers.txt"


def folders(attempt):
    return f"{attempt.student}/answers.txt"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return LmsCourse(tmp_path_factory.mktemp("course"), ROSTER)


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    assignment = "id: set4\nquestions: [entropy, conv-shape]\n"
    return LmsCourse(tmp_path_factory.mktemp("other"), ROSTER, assignment=assignment)


def text(course, attempt):
    if attempt.work == "untouched":
        return (course.built / "students" / attempt.student / "answers.txt").read_text()
    wrong = {"all": (), "first": ("2",), "second": ("1",)}[attempt.work]
    lines = course.answers(attempt.student).splitlines()
    # One part of the wrong question is answered, so that no two attempts are about different questions.
    kept = [line for line in lines if not line.startswith(wrong)]
    return "\n".join(kept + [f"{question}b: 987" for question in wrong])


def term(rng):
    """Downloads, each of some students' last attempts on some day."""
    attempts = [
        Attempt(student, day, rng.choice(list(SCORES)))
        for student in NAMES
        for day in sorted(rng.sample(range(1, DAYS + 1), rng.randint(0, 3)))
    ]
    downloads = []
    for day in sorted(rng.choices(range(1, DAYS + 1), k=5)):
        chosen = rng.sample(list(NAMES), rng.randint(2, len(NAMES)))
        last = {each.student: each for each in attempts if each.day <= day and each.student in chosen}
        downloads.append((day, tuple(last.values())))
    return [download for download in downloads if download[1]]


class Instructor:
    def __init__(self, course, other, folder, named, rng):
        self.course, self.other, self.folder, self.named, self.rng = course, other, folder, named, rng
        self.results, self.items = folder / "results", {}
        folder.mkdir()

    def zip_of(self, course, download):
        day, attempts = download
        path = self.folder / self.rng.choice(["submissions.zip", "submissions (1).zip", "late.zip"])
        path.write_bytes(
            zipped({self.named(each): text(course, each) for each in attempts}, (2031, 3, day, 9, 0, 0))
        )
        return path

    def run(self, source):
        return workings.grade(self.course.built, source, self.results, jobs=1)

    def review(self):
        return workings.Review(self.course.built, self.results, "kim")

    def grade(self, download):
        source = self.zip_of(self.course, download)
        if self.rng.random() < 0.3:
            self.run_until_killed(source)
        self.run(source)

    def run_until_killed(self, source):
        last, writes, replace = self.rng.randrange(12), count(), os.replace

        def write(*paths):
            if next(writes) == last:
                raise KeyboardInterrupt
            replace(*paths)

        with patch("os.replace", write), pytest.raises((KeyboardInterrupt, StopIteration)):
            self.run(source)
            raise StopIteration

    def slip(self):
        before = contents(self.results)
        if self.rng.random() < 0.5:
            everyone = tuple(Attempt(student, DAYS, "all") for student in NAMES)
            with pytest.raises(WorkingsError, match="another assignment"):
                self.run(self.zip_of(self.other, (DAYS + 1, everyone)))
            assert contents(self.results) == before
            return
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.course.built / self.rng.choice(["students", "private/solutions"]), copy)
        try:
            assert self.run(copy).is_trial
        except WorkingsError:
            assert contents(self.results) == before

    def grade_and_withdraw(self):
        """Last year's resit, say: later than all else, and fit to be marked."""
        self.run(self.zip_of(self.course, (DAYS + 2, tuple(Attempt(id, DAYS + 2, "first") for id in NAMES))))
        review = self.review()
        review.withdraw(review.download(len(review.downloads())))
        review.regrade(jobs=1)

    def work_through(self, downloads):
        steps = [lambda download=download: self.grade(download) for download in downloads]
        for _ in range(2):
            steps.insert(self.rng.randint(0, len(steps)), self.slip)
        for at in self.rng.sample(range(len(downloads)), min(2, len(downloads))):
            steps.append(lambda at=at: self.grade(downloads[at]))
        steps.insert(self.rng.randint(0, len(steps)), self.grade_and_withdraw)
        for step in steps:
            step()
        return load_results(self.results).but(decisions="")


def expected(downloads, by_arrival):
    """Each student's last attempt that holds any work. With no evidence, what comes again is not later."""
    marks = dict.fromkeys(NAMES, (None, "missing"))
    attempts = sorted((each for _, held in downloads for each in held), key=lambda each: each.day)
    if by_arrival:
        attempts = {(each.student, each.work): each for _, held in downloads for each in held}.values()
    for each in attempts:
        if each.work != "untouched":
            marks[each.student] = (SCORES[each.work], "marked")
        elif marks[each.student][1] == "missing":
            marks[each.student] = (0, "empty")
    return marks


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 5))))
@pytest.mark.parametrize("named", [canvas, moodle, blackboard, brightspace, folders])
def test_no_history_changes_the_marks(course, other, tmp_path, named, seed):
    rng = random.Random(f"{named.__name__} {seed}")
    downloads = term(rng) or term(rng) or term(rng)
    found = []
    for name in ("one", "two"):
        order = rng.sample(downloads, len(downloads))
        results = Instructor(course, other, tmp_path / name, named, rng).work_through(order)
        marks = {result.student.id: (result.mark, result.status) for result in results.students}
        assert marks == expected(order, by_arrival=named is folders)
        found.append(results)
    assert named is folders or found[0] == found[1]
