import pytest

from workings.course.roster import read_roster


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def roster(saved):
    return lambda text, encoding="utf-8": read_roster(saved(text, encoding))
