import os
import time

import psutil
import pytest

from grader.errors import WorkingsError
from workings.support import parallel

MEGABYTE = 2**20


class Holder:
    """A job whose worker grows by `megabytes` at item 50."""

    def __init__(self, megabytes=0, fails_at=None):
        self.megabytes, self.fails_at, self.held = megabytes, fails_at, b""

    def __call__(self, item):
        if item == self.fails_at:
            raise WorkingsError("no good")
        if item >= 50 and not self.held:
            self.held = b"x" * self.megabytes * MEGABYTE
        time.sleep(0.005)
        return item, os.getpid()


@pytest.fixture(autouse=True)
def four_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 4)
    monkeypatch.setattr(parallel, "_BUDGET", parallel._unshared_memory(psutil.Process()) + 400 * MEGABYTE)


def workers_at_the_end(job, **options):
    before = set(psutil.Process().children())
    results = parallel.run_all(job, range(120), doing="Testing", **options)
    assert [next(results)[0] for _ in range(120)] == list(range(120))
    count = len(set(psutil.Process().children()) - before)
    assert list(results) == [] and set(psutil.Process().children()) <= before
    return count


def test_light_work_has_every_core():
    assert workers_at_the_end(Holder()) == 4


def test_workers_that_outgrow_the_memory_are_let_go_and_no_item_is_lost():
    assert workers_at_the_end(Holder(megabytes=200)) == 1


def test_a_number_of_jobs_is_kept_whatever_the_memory(monkeypatch):
    monkeypatch.setattr(parallel, "_BUDGET", 0)
    assert workers_at_the_end(Holder(), jobs=3) == 3


def test_an_error_ends_every_worker():
    before = set(psutil.Process().children())
    with pytest.raises(WorkingsError, match="no good"):
        list(parallel.run_all(Holder(fails_at=7), range(120), doing="Testing"))
    assert set(psutil.Process().children()) <= before
