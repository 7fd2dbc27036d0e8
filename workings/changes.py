"""Whose marks differ from the last run's, and why."""

from dataclasses import dataclass
from fractions import Fraction

from grader.results import PartResult, Status, StudentResult
from workings.course.spreadsheet import mark_text


@dataclass(frozen=True)
class Change:
    student: str
    name: str
    before: Fraction
    after: Fraction
    status_before: Status
    status: Status
    parts: str
    """Such as "1a: 0/1 → 1/1; 2: 0/2 → 1/2"."""
    why: str

    def __str__(self) -> str:
        def state(score: Fraction, status: Status) -> str:
            if status in ("missing", "garbled"):
                return status
            return mark_text(score) + ("" if status == "marked" else f" ({status})")

        old, new = state(self.before, self.status_before), state(self.after, self.status)
        return f"{self.student}: {old} → {new}, {self.why}"


def change_between(before: StudentResult, after: StudentResult) -> Change | None:
    old = {part.label: _marks(part) for part in before.parts}
    parts = [
        f"{part.label}: {old.get(part.label, 'none')} → {_marks(part)}"
        for part in after.parts
        if old.get(part.label) != _marks(part)
    ]
    if not parts and (before.status, before.score, before.out_of) == (
        after.status,
        after.score,
        after.out_of,
    ):
        return None
    return Change(
        after.student.id,
        after.student.name,
        before.score,
        after.score,
        before.status,
        after.status,
        "; ".join(parts),
        " and ".join(_reasons(before, after)) or "marked again with the same key and submission",
    )


def _marks(part: PartResult) -> str:
    return f"{mark_text(part.score)}/{mark_text(part.out_of)}"


def _reasons(before: StudentResult, after: StudentResult) -> list[str]:
    def decisions(result: StudentResult) -> list[object]:
        contested = [item.subject for item in result.pending if item.contested]
        return [
            result.decision,
            contested,
            [(part.label, part.decision) for part in result.parts if part.decision],
        ]

    if not (before.parts and after.parts):
        return ["restored key" if after.parts else "damaged key"]
    resubmitted = before.work_digest != after.work_digest
    same_sheet = before.sheet == after.sheet
    reasons = {
        "new submission": resubmitted,
        "corrected key": same_sheet and before.key_digest != after.key_digest,
        "decision": decisions(before) != decisions(after),
        "reissued sheet": not (same_sheet or resubmitted) and before.decision == after.decision,
    }
    return [reason for reason, holds in reasons.items() if holds]
