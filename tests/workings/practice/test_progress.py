import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import click
import pytest

from workings import Practice
from workings.practice.progress import Progress


def test_progress_is_in_the_users_data_folder_unless_it_is_moved(own, tmp_path, monkeypatch):
    monkeypatch.delenv("WORKINGS_PROGRESS")
    monkeypatch.setattr(click, "get_app_dir", lambda name: tmp_path / name)
    for place in (None, tmp_path / "moved"):
        Practice(f"{own}:shares", progress=place).question().give_up()
    assert {path.parent.name for path in tmp_path.glob("*/progress.json")} == {"workings", "moved"}


def test_a_file_of_format_1_opens(own, folder):
    folder.mkdir()
    (folder / "progress.json").write_text(
        '{"format":1,"topics":{"T":{"parts":9,"recent":[1,0.5]}},"exercises":{}}'
    )
    assert Practice(own).standing().topic("T").percent == 75


def test_old_mistakes_are_forgotten(folder):
    progress = Progress(folder, pytest.fail)
    for credit in [0] * 5 + [1] * 20:
        progress.record("T", "e", credit)
    tally = progress.standing().topic("T")
    assert (tally.parts, tally.percent) == (25, 100)


def test_runs_at_the_same_time_lose_nothing(folder):
    def run(topic):
        progress = Progress(folder, pytest.fail)
        for _ in range(25):
            progress.record(topic, "shared", 1)

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, "ABCD"))
    assert Progress(folder, pytest.fail).standing().exercise("shared").parts == 100


def test_each_damaged_file_is_set_aside(folder):
    damaged = [b"", b'{"format":1,"top', b"\xff\x00", b"[]", b"{}", b"[" * 10**5]
    damaged += [b'{"format":1,"topics":{"T":{"recent":[%s]}}}' % value for value in (b"7", b"NaN")]
    folder.mkdir()
    notices = []
    progress = Progress(folder, notices.append)
    for content in damaged:
        progress.path.write_bytes(content)
        progress.record("T", "e", 1)
        assert progress.standing().topic("T").parts == 1
    assert [path.read_bytes() for path in sorted(folder.glob("*damaged*"))] == damaged
    assert len(notices) == len(damaged) and "progress.damaged-1.json" in notices[0]


def test_a_later_releases_file_is_left_alone(folder):
    folder.mkdir()
    notices = []
    progress = Progress(folder, notices.append)
    progress.path.write_text('{"format": 2}')
    progress.record("T", "e", 1)
    assert progress.standing().topic("T").parts == 1
    assert progress.path.read_text() == '{"format": 2}'
    assert len(notices) == 1 and "upgrade" in notices[0]


def test_what_could_not_be_saved_is_saved_later(folder):
    folder.write_text("A file is in the way.")
    notices = []
    progress = Progress(folder, notices.append)
    progress.record("T", "e", 0)
    folder.unlink()
    progress.record("T", "e", 1)
    assert json.loads(progress.path.read_text())["topics"]["T"]["recent"] == [0, 1]
    assert len(notices) == 1 and "--progress" in notices[0]


def test_a_weak_topic_comes_up_more_often_but_not_always(own, folder):
    progress = Progress(folder, pytest.fail)
    for _ in range(10):
        progress.record("Sharing out", "shares", 1)
        progress.record("Other <b>forms</b>", "forms", 0)
    practice = Practice(own, seed=1)
    asked = Counter(practice.question().exercise.name for _ in range(80))
    assert 0 < asked["shares"] < asked["forms"] / 3
