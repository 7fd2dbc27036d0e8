import pytest

from grader.errors import WorkingsError
from workings.support import locking
from workings.support.locking import locked, private_and_locked


@pytest.mark.parametrize("content", [b"", b"x", b"not a database" * 100, b"SQLite format 3\0" + b"\7" * 5000])
def test_a_lock_keeps_a_second_run_out_even_if_it_was_damaged(tmp_path, monkeypatch, content):
    monkeypatch.setattr(locking, "_SECONDS_TO_WAIT", 0)
    (tmp_path / ".lock").write_bytes(content)
    with locked(tmp_path), pytest.raises(WorkingsError, match="Another run is writing"), locked(tmp_path):
        pass
    with locked(tmp_path):
        pass


def test_a_lock_that_cannot_be_opened_is_not_called_busy(tmp_path):
    (tmp_path / ".lock").mkdir()
    with pytest.raises(WorkingsError, match=r"\.lock cannot be used"), locked(tmp_path):
        pass


def test_a_failed_run_leaves_none_of_the_folders_that_it_made(tmp_path):
    with pytest.raises(KeyboardInterrupt), private_and_locked(tmp_path / "term" / "set" / "private"):
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_a_failed_run_keeps_a_folder_that_was_there_or_holds_something(tmp_path):
    (tmp_path / "theirs").mkdir()
    with pytest.raises(KeyError), private_and_locked(tmp_path / "theirs"):
        raise KeyError
    with pytest.raises(KeyError), private_and_locked(tmp_path / "new"):
        (tmp_path / "new" / "key.json").touch()
        raise KeyError
    assert (tmp_path / "theirs").is_dir()
    assert {path.name for path in (tmp_path / "new").iterdir()} == {".gitignore", ".lock", "key.json"}


def test_a_run_that_waited_for_a_lock_that_has_been_replaced_does_not_go_on(tmp_path, monkeypatch):
    def replaced_meanwhile(_, path):
        path.unlink()
        path.touch()

    monkeypatch.setattr(locking, "_take", replaced_meanwhile)
    with pytest.raises(WorkingsError, match="Another run has just removed"), locked(tmp_path):
        pass
