import pytest

from tests.workings.course.lms_files import write_tree, zipped
from tests.workings.grading.course import Course
from tests.workings.intake.gathering import gathered


@pytest.fixture
def gather(tmp_path):
    """Take in files from a folder or, with `as_zip`, from a zip of them."""

    def gather(files, as_zip=False, **options):
        source = write_tree(tmp_path / "in", {"all.zip": zipped(files)} if as_zip else files)
        return gathered(source / "all.zip" if as_zip else source, tmp_path, **options)

    return gather


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
