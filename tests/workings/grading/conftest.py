import pytest

from tests.workings.grading.course import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
