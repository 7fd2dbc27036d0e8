import pytest

from tests.workings.grading.course import Course

REASONS = {"ada": "They cancel.", "bob": "It just is.", "cy": "By symmetry.", "di": "They  cancel."}


@pytest.fixture
def course(tmp_path):
    """Four students are right but for part 4, which a person marks out of 3. Two gave one reason."""
    course = Course(tmp_path, tuple(REASONS), prose=True)
    for student, reason in REASONS.items():
        course.hand_in(student, {"4": reason})
    course.grade()
    return course
