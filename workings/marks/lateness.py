"""Whether work was late, and what that costs. Only the LMS or a marker says when it came.

The dates of files never do: copying changes them, and students can set them.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from math import ceil
from typing import Self
from zoneinfo import ZoneInfo

from grader.records.decisions import Decisions, Resolution
from grader.records.key import LateRule
from grader.records.results import Pending, StudentResult, Subject
from workings.intake.attempts import Owned
from workings.intake.choosing import Chosen
from workings.intake.log import Log
from workings.intake.teams import Team
from workings.marks.adjusting import waiting
from workings.support.times import period_text, time_text

_UNDATED = (
    "Late work has a penalty, and this download does not say when its work was handed in. "
    "Give the LMS's table of times, or say that all of it came on time or at one time."
)


def due_time(rule: LateRule) -> datetime:
    return datetime.fromisoformat(rule.due).replace(tzinfo=ZoneInfo(rule.zone))


@dataclass(frozen=True)
class _Arrival:
    """What is known of when a file came. With none of these, it came on time."""

    time: datetime | None = None
    is_flagged: bool = False
    """It is late, by nobody knows how much."""
    doubt: Pending | None = None

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return bool(self.doubt), self.is_flagged, self.time.timestamp() if self.time else 0


@dataclass(frozen=True)
class Deadline:
    rule: LateRule
    downloads: Mapping[int, Pending]
    """The question that each entry of the log may raise, by number."""
    decisions: Decisions

    @classmethod
    def of(cls, rule: LateRule, log: Log, decisions: Decisions) -> Self:
        downloads = {
            number: Pending(subject=Subject(kind="late", digest=entry.id), given=entry.name, problem=_UNDATED)
            for number, entry in enumerate(log.entries, 1)
            if entry.kind == "download"
        }
        return cls(rule, downloads, decisions)

    def applied(self, result: StudentResult, team: Team, chosen: Chosen) -> StudentResult:
        if result.status == "missing":
            return result
        subject = Subject(kind="extension", student=team.id)
        extension = self.decisions.on(subject)
        if extension.conflict:
            return waiting(result, Pending(subject=subject, problem=extension.conflict, contested=True))
        if extension.choice and not extension.choice.text:
            return result.but(late=False, lateness="Any lateness is excused")
        due = self._time(extension.choice) or due_time(self.rule)
        own = Pending(subject=Subject(kind="late", student=team.id), basis=result.basis, problem="")
        came = sorted(
            {owned.download for attempt in team.attempts for owned in attempt} & self.downloads.keys()
        )
        asked = (self.downloads[number].but(problem="") for number in came if self.rule.penalty)
        result = result.but(settled=(*result.settled, *asked))
        arrival = self._decided(own) or self._of_files(team, chosen, own, due)
        if arrival.is_flagged and (self.rule.per or self.rule.grace or extension.choice):
            problem = f"This is flagged as late, but not by how much. It was due on {time_text(due)}."
            arrival = replace(arrival, doubt=own.but(problem=problem))
        if arrival.doubt and self.rule.penalty and result.status != "empty":
            return waiting(result, arrival.doubt)
        return self._penalised(result, arrival, due, is_extended=bool(extension.choice))

    def _penalised(
        self, result: StudentResult, arrival: _Arrival, due: datetime, *, is_extended: bool
    ) -> StudentResult:
        rule, seconds = self.rule, self._seconds_late(arrival, due)
        was_due = f"{'extended to' if is_extended else 'due'} {time_text(due)}"
        if arrival.time and seconds:
            words = f"Handed in {time_text(arrival.time)}, {period_text(seconds)} late ({was_due})"
        elif arrival.is_flagged and not is_extended:
            words = f"Handed in late ({was_due})"
        else:
            return result.but(late=False, lateness=f"Deadline {was_due}" if is_extended else "")
        result = result.but(late=True, lateness=words)
        if not rule.penalty:
            return result
        penalty = rule.penalty.of(result.out_of) * (ceil(seconds / rule.per) if rule.per else 1)
        most = rule.at_most.of(result.out_of) if rule.at_most else penalty
        return result.but(penalty=min(penalty, most, result.earned))

    def _seconds_late(self, arrival: _Arrival, due: datetime) -> int:
        """Work that comes within the minute at which it is due is on time."""
        seconds = int(arrival.time.timestamp() - due.timestamp()) // 60 * 60 if arrival.time else 0
        return seconds if seconds > self.rule.grace else 0

    def _time(self, choice: Resolution | None) -> datetime | None:
        zone = ZoneInfo(self.rule.zone)
        return datetime.fromisoformat(choice.text).astimezone(zone) if choice and choice.text else None

    def _decided(self, item: Pending) -> _Arrival | None:
        ruling = self.decisions.on(item.subject, item.basis)
        if ruling.conflict:
            return _Arrival(doubt=item.but(problem=ruling.conflict, contested=True))
        return _Arrival(self._time(ruling.choice)) if ruling.choice else None

    def _of_files(self, team: Team, chosen: Chosen, own: Pending, due: datetime) -> _Arrival:
        """Work is as late as its latest file that counts. A file that is sent again is no later for it."""

        def first(file: Owned) -> _Arrival:
            copies = (each for attempt in team.attempts for each in attempt if _is_same(each, file))
            arrivals = sorted(map(self._of_file, copies), key=lambda arrival: arrival.rank)
            is_on_time = not (arrivals[0].is_flagged or self._seconds_late(arrivals[0], due))
            undated = (arrival for arrival in arrivals if arrival.doubt)
            return arrivals[0] if is_on_time else next(undated, arrivals[0])

        arrivals = [first(owned) for owned, fate in chosen.fates if fate.fate != "ignored"]
        if any(not stray.file.row for stray, _ in team.assigned):
            problem = "Late work has a penalty, and nothing says when the file that a marker assigned came."
            arrivals.append(_Arrival(doubt=own.but(problem=problem)))
        return max(arrivals, key=lambda arrival: arrival.rank, default=_Arrival())

    def _of_file(self, owned: Owned) -> _Arrival:
        upload = owned.upload
        if owned.file.row or owned.download not in self.downloads:
            return _Arrival()  # It was sat in a room, or is a trial's.
        with suppress(ValueError):
            time = datetime.strptime(upload.system.time(upload)[:12], "%Y%m%d%H%M")
            return _Arrival(time.replace(tzinfo=ZoneInfo(self.rule.zone)))
        if owned.late or upload.system.flags_late_work:
            return _Arrival(is_flagged=owned.late)
        download = self.downloads[owned.download]
        return self._decided(download) or _Arrival(doubt=download)


def _is_same(one: Owned, other: Owned) -> bool:
    return one is other or bool(one.file.digest and one.file.digest == other.file.digest)
