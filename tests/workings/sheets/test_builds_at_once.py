import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.errors import WorkingsError
from workings.sheets import building
from workings.support import locking


@pytest.fixture
def stalled(course, monkeypatch):
    """A first build that has chosen its secret and written nothing. Calling this lets it finish."""
    reached, released, run_all = threading.Event(), threading.Event(), building.run_all

    def stall_once(*arguments, **options):
        if not reached.is_set():
            reached.set()
            released.wait()
        return run_all(*arguments, **options)

    monkeypatch.setattr(building, "run_all", stall_once)
    with ThreadPoolExecutor() as threads:
        threads.submit(course.build)
        assert reached.wait(60)
        yield released.set
        released.set()


def test_a_second_build_waits_and_keeps_the_sheets_of_the_first(course, stalled):
    threading.Timer(0.3, stalled).start()
    assert course.build().new == ()
    (sheet,) = course.sheets()
    assert sheet.code in (course.out / "students" / "ada" / "sheet.md").read_text()


def test_a_second_build_that_has_waited_too_long_is_refused(course, stalled, monkeypatch):
    monkeypatch.setattr(locking, "_SECONDS_TO_WAIT", 0)
    with pytest.raises(WorkingsError, match="Another run is writing"):
        course.build()
