import pytest

from grader.errors import WorkingsError
from workings.support import locking
from workings.support.locking import locked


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
