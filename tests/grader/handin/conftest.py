import pytest

from tests.grader.handin.samples import reading, saved


@pytest.fixture
def read(tmp_path):
    """The answers in a file that raises no doubt."""

    def read(data):
        answers, trouble = reading(saved(tmp_path, data))
        assert not trouble
        return answers

    return read


@pytest.fixture
def trouble(tmp_path):
    return lambda data: reading(saved(tmp_path, data))[1]
