"""Whose marks differ from the last run's, and why."""

from dataclasses import dataclass
from fractions import Fraction

from grader.records.results import PartResult, Status, StudentResult
from workings.support.spreadsheet import mark_text


@dataclass(frozen=True)
class Change:
    student: str
    name: str
    before: Fraction | None
    after: Fraction | None
    status_before: Status
    status: Status
    parts: str
    """Such as "1a: 0/1 → 1/1; 2: 0/2 → 1/2"."""
    why: str
    out_of: tuple[Fraction, Fraction]
    """Before and after."""

    def __str__(self) -> str:
        def state(mark: Fraction | None, out_of: Fraction, status: Status) -> str:
            if mark is None:
                return status
            total = f"/{mark_text(out_of)}" if all(self.out_of) and len(set(self.out_of)) > 1 else ""
            return mark_text(mark) + total + ("" if status == "marked" else f" ({status})")

        old = state(self.before, self.out_of[0], self.status_before)
        new = state(self.after, self.out_of[1], self.status)
        return f"{self.student}: {old} → {new}, {self.why}"


def change_between(before: StudentResult, after: StudentResult) -> Change | None:
    was, now = before.mark, after.mark
    old = {part.label: _marks(part) for part in before.parts if was is not None}
    new = {part.label: _marks(part) for part in after.parts if now is not None}
    parts = [
        f"{label}: {old.get(label, 'none')} → {marks}"
        for label, marks in new.items()
        if old.get(label) != marks
    ]
    if not parts and (before.status, was) == (after.status, now):
        return None
    return Change(
        after.student.id,
        after.student.name,
        was,
        now,
        before.status,
        after.status,
        "; ".join(parts),
        " and ".join(_reasons(before, after)) or "marked again with the same key and submission",
        (before.out_of, after.out_of),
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
        "late penalty": before.penalty != after.penalty,
        "adjustment": before.adjustment != after.adjustment,
        "reissued sheet": not (same_sheet or resubmitted) and before.decision == after.decision,
    }
    return [reason for reason, holds in reasons.items() if holds]
