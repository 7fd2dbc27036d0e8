"""What has become of each file, once it has been read and markers have had their say."""

from collections.abc import Mapping

from grader.records.decisions import Decisions
from grader.records.results import FileFate, Pending, StudentResult
from workings.intake.resubmission import KeptFile, Work


def owned_fate(result: StudentResult, work: Work, file: KeptFile) -> FileFate:
    fate = file.fate
    if fate.fate == "review" and result.decision:
        return fate.but(fate="ignored", reason="a marker settled this submission")
    is_garbled = result.status == "garbled" and file.copy_at == work.answers
    if fate.fate == "marked" and (is_garbled or result.sheet_in_doubt or not result.parts):
        return fate.but(fate="review", reason=result.pending[0].problem)
    return fate


def unclaimed_fate(
    file: KeptFile, decisions: Decisions, owners: Mapping[str, str], students: set[str]
) -> tuple[FileFate, Pending | None]:
    fate, ruling = file.fate, decisions.on(file.subject)
    if fate.fate != "review":
        return fate, None
    if ruling.choice and ruling.choice.student in students:
        return fate.but(student=ruling.choice.student, fate="marked", reason=ruling.summary), None
    if ruling.choice and ruling.choice.action == "ignore":
        return fate.but(fate="ignored", reason=ruling.summary), None
    if file.digest in owners and not ruling.conflict:
        return fate.but(fate="ignored", reason=f"the same as the file marked for {owners[file.digest]}"), None
    problem = ruling.conflict or fate.reason
    contested = bool(ruling.conflict or ruling.choice)
    return fate, Pending(subject=file.subject, given=fate.name, problem=problem, contested=contested)
