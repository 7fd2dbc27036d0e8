"""Marks that a marker adds to one student's total, or takes off it."""

from grader.records.decisions import Decisions, signed
from grader.records.results import Pending, StudentResult, Subject
from workings.support.spreadsheet import mark_text


def adjusted(result: StudentResult, decisions: Decisions) -> StudentResult:
    """It is one student's even in a group, and waits until they have handed something in."""
    subject = Subject(kind="adjustment", student=result.student.id)
    ruling = decisions.on(subject)
    if result.status == "missing":
        return result
    if ruling.conflict:
        return waiting(result, Pending(subject=subject, problem=ruling.conflict, contested=True))
    return (
        result.but(adjustment=ruling.choice.marks, adjusted_for=ruling.comment) if ruling.choice else result
    )


def waiting(result: StudentResult, item: Pending) -> StudentResult:
    return result.but(status="review" if result.is_final else result.status, pending=(*result.pending, item))


def total_explained(result: StudentResult) -> list[str]:
    """How the score comes from the parts' marks, where it is not just their sum."""
    lines = [f"Late penalty: {signed(-result.penalty)}"] if result.penalty else []
    if result.adjustment:
        lines.append(f"Adjustment: {signed(result.adjustment)} ({result.adjusted_for})")
    return [f"Earned: {mark_text(result.earned)}", *lines] if lines and result.mark is not None else []
