"""What has become of each file that came with no owner."""

from collections.abc import Collection, Mapping

from grader.records.decisions import Decisions
from grader.records.results import FileFate, Pending
from workings.intake.entries import File


def unowned_fate(
    file: File, decisions: Decisions, marked_for: Mapping[str, str], students: Collection[str]
) -> tuple[FileFate, Pending | None]:
    """`marked_for` gives the student for the digest of each file that is marked."""
    ruling, fate = decisions.on(file.subject), FileFate(name=file.name, fate="ignored")
    if file.skipped:
        return fate.but(reason=file.skipped), None
    if ruling.choice and ruling.choice.student in students:
        return fate.but(student=ruling.choice.student, fate="marked", reason=ruling.summary), None
    if ruling.choice and ruling.choice.action == "ignore":
        return fate.but(reason=ruling.summary), None
    if file.digest in marked_for and not ruling.conflict:
        return fate.but(reason=f"the same as the file marked for {marked_for[file.digest]}"), None
    reason, contested = " ".join(file.problems), bool(ruling.conflict or ruling.choice)
    waiting = Pending(
        subject=file.subject, given=file.name, problem=ruling.conflict or reason, contested=contested
    )
    return fate.but(fate="review", reason=reason), waiting
