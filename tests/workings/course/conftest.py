import pytest

from grader.records.key import Student
from tests.workings.course.lms_files import write_tree, zipped
from workings.intake.submissions import collect

CLASS = [
    Student(id="ada", name="Ada Lovelace", lms={"canvas_id": "41", "moodle_identifier": "Participant 71"}),
    Student(id="zoe", name="Zoë Müller", email="zm@example.edu", lms={"canvas_id": "42"}),
    Student(id="ada-b", name="Sam Lee"),
    Student(id="00123", name="Sam Lee"),
    Student(id="../x"),
]


@pytest.fixture
def gather(tmp_path):
    """Collect files from a folder or, with `as_zip`, from a zip of them."""

    def gather(files, as_zip=False, **options):
        source = write_tree(tmp_path / "in", {"all.zip": zipped(files)} if as_zip else files)
        return collect(source / "all.zip" if as_zip else source, CLASS, tmp_path / "scratch", **options)

    return gather
