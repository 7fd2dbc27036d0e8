"""What the desk shows at each route, such as `pile/s-1f00c2aa` or `student/12`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from grader.errors import WorkingsError
from grader.records.results import Subject
from templates import desk as layout
from workings.marks.adjusting import total_explained
from workings.marks.lateness import due_time
from workings.review.current import pile_of
from workings.review.desk.state import Desk
from workings.review.desk.work import Work
from workings.review.items import ReviewItem
from workings.support.names import words
from workings.support.spreadsheet import mark_text
from workings.support.times import time_text

_MOST_LISTED = 300
_MOST_OTHERS = 12


@dataclass(frozen=True)
class Screen:
    route: str
    """Where the marker has landed, which is what a reload shows."""
    html: str


@dataclass(frozen=True)
class Screens:
    desk: Desk
    has_names: bool

    def at(self, route: str) -> Screen:
        path, _, query = route.partition("?")
        name, _, which = path.partition("/")
        screens: dict[str, Callable[[str, dict[str, str]], Screen]] = {
            "pile": self._pile,
            "item": self._item,
            "decided": self._decided,
            "students": self._students,
            "student": self._student,
            "script": self._script,
            "assignment": self._assignment,
        }
        self.desk.catch_up(which)
        return screens.get(name, self._home)(which, dict(parse_qsl(query)))

    def _filled(self, template: str, route: str, **values: Any) -> Screen:
        desk, rule = self.desk, self.desk.review.items.current.marked.index.late
        shared = {
            "desk": desk,
            "review": desk.review,
            "work_of": self._work,
            "route": route,
            "has_names": self.has_names,
            "marks": mark_text,
            "due": rule and time_text(due_time(rule)),
        }
        return Screen(route, layout.fill(template, **shared, **values))

    def _work(self, student: str) -> Work:
        return Work(self.desk, self.desk.review.items.current.result(student), self.has_names)

    def _home(self, _: str, query: dict[str, str]) -> Screen:
        review = self.desk.review
        piles = review.items.current.piles.values()
        disputes = [
            review.items.about(subject)
            for pile in piles
            for subject, holders in pile.items()
            if any(each.contested for each in holders.values())
        ]
        rows = [(row, len(review.shares.queue(review.marker, row.pile))) for row in review.progress()]
        return self._filled("home", "", rows=rows, disputes=disputes[:_MOST_LISTED])

    def _pile(self, name: str, query: dict[str, str]) -> Screen:
        """The next item of this marker's after the one that they have just left, or else the first."""
        review, left = self.desk.review, query.get("after", "")
        shares, pile = review.shares, self.desk.item(name).subject
        queue = shares.queue("" if "all" in query else review.marker, pile)
        start = shares.place(self.desk.item(left).subject) if left else (-2, "")
        others = [pair for pair in queue if pair[0] != start]
        if not (ahead := [pair for pair in others if pair[0] > start] or others):
            return self.at("")
        _, subject = min(ahead, key=lambda pair: pair[0])
        return self._item(self.desk.name(subject), {"all": "1"} if "all" in query else {}, len(queue))

    def _item(self, name: str, query: dict[str, str], left: int | None = None) -> Screen:
        desk, review = self.desk, self.desk.review
        item = desk.item(name)
        if item.kind in ("answer", "part") and not item.students:
            return self.at("")  # Whoever gave that answer has been marked in another way since.
        pile, everybody = pile_of(item.subject), "&all=1" * ("all" in query)
        back = query.get("student", "")
        shown = desk.student(query["for"]).student.id if "for" in query else ""
        work = self._work(shown if shown in item.students else item.students[0]) if item.students else None
        kept = f"?student={back}" if back.isdecimal() else f"?{everybody[1:]}"
        ruling = review.decisions.on(item.subject, item.bases[0], review.wording(item.subject))
        values: dict[str, Any] = {
            "item": item,
            "work": work,
            "pile": review.shares.name(pile),
            "left": len(review.shares.queue("" if everybody else review.marker, pile))
            if left is None
            else left,
            "then": f"student/{back}"
            if back.isdecimal()
            else f"pile/{desk.name(pile)}?after={name}{everybody}",
            "ruling": ruling,
            "colleagues": sorted(
                {m for m, _ in review.decisions.standing.get(item.subject, ())} - {review.marker}
            ),
            "problem": work.masked(item.problem) if work else item.problem,
            "others": [self._work(student) for student in item.students[:_MOST_OTHERS]],
        }
        route = f"item/{name}{kept}".removesuffix("?")
        if work and item.kind in ("answer", "part") and (at := work.place(item.subject)) is not None:
            return self._filled("answer", route, **values, **self._answer(item, work, at))
        paths = (
            work.files
            if work and item.kind == "submission" and not item.pictures
            else review.items.paths(item)
        )
        exhibits = work.exhibits(paths) if work else list(map(desk.exhibit, paths))
        return self._filled("item", route, **values, exhibits=exhibits)

    def _answer(self, item: ReviewItem, work: Work, at: int) -> dict[str, Any]:
        review = self.desk.review
        part, view, result = work.part(at, item.subject)
        ticked = review.decisions.on(item.subject, item.bases[0]).choice
        # A part with no text may have been answered in a photo, or in the wrong place.
        own = work.code if part.is_code else () if item.given else work.files
        failing = part.is_code and result.outcome.verdict != "blank"
        return {
            "at": at,
            "part": part,
            "view": view,
            "result": result,
            "key": "" if part.is_code else part.kind.typed(part.answer),
            "failing": review.items.current.failing_case(work.result, part.label) if failing else "",
            "exhibits": work.exhibits(review.items.paths(item) if item.pictures else own),
            "rubric": [
                (each, item.subject.but(kind="rubric", student="", digest=each.id))
                for each in review.rubric(item)
            ],
            "ticked": ticked.names if ticked else (),
        }

    def _decided(self, name: str, query: dict[str, str]) -> Screen:
        """The decisions that stand in one pile or in all, the newest first."""
        review = self.desk.review
        pile = self.desk.item(name).subject if name else None
        made = [
            (decision.when, marker, decision, subject)
            for subject, standing in review.decisions.standing.items()
            for marker, decision in standing
            if pile in (None, pile_of(subject))
        ]
        made.reverse()
        made.sort(key=lambda one: one[0], reverse=True)
        start = int(query["from"][:9]) if query.get("from", "").isdecimal() else 0
        rows = [
            (marker, decision, self._listed(subject))
            for _, marker, decision, subject in made[start:][:_MOST_LISTED]
        ]
        return self._filled(
            "decided",
            f"decided/{name}?from={start}",
            heading=review.shares.name(pile) if pile else "All decisions",
            rows=rows,
            older=f"decided/{name}?from={start + _MOST_LISTED}" if len(made) > start + _MOST_LISTED else "",
        )

    def _listed(self, subject: Subject) -> dict[str, str]:
        review = self.desk.review
        holders = review.items.current.waiting_on(subject) or review.items.current.settled.get(subject, {})
        position = review.items.current.positions.get(subject.student)
        who = "" if position is None else subject.student if self.has_names else f"Student {position + 1}"
        elsewhere = {"drop": "assignment", "download": "assignment", "share": ""}
        return {
            "about": " ".join(
                filter(
                    None,
                    [review.items.name_of(subject) or subject.question or subject.kind.capitalize(), who],
                )
            ),
            "given": next((each.given for each in holders.values() if each.label), ""),
            "route": elsewhere.get(subject.kind, f"item/{self.desk.name(subject)}"),
        }

    def _students(self, _: str, query: dict[str, str]) -> Screen:
        current, wanted = self.desk.review.items.current, query.get("text", "").strip()
        students = current.marked.index.students
        found = [each.id for each in students if each.id.casefold() == wanted.casefold()] or [
            each.id
            for each in students
            if all(word in " ".join(words(f"{each.id} {each.name} {each.email}")) for word in words(wanted))
        ]
        found = [student for student in found if student in current.positions]
        if wanted and len(found) == 1:
            return self._student(str(current.positions[found[0]] + 1), {})
        # Somebody who is looked up by name has to be told from their namesakes.
        works = [Work(self.desk, current.last(student), self.has_names or bool(wanted)) for student in found]
        return self._filled("students", "students", works=works, wanted=wanted)

    def _student(self, number: str, query: dict[str, str]) -> Screen:
        work = Work(self.desk, self.desk.student(number), self.has_names)
        history = self.desk.review.history(work.result.student.id)
        return self._filled(
            "student",
            f"student/{work.number}",
            work=work,
            history=history,
            total=total_explained(work.result),
        )

    def _script(self, number: str, query: dict[str, str]) -> Screen:
        work = Work(self.desk, self.desk.student(number), self.has_names)
        if not work.result.parts:
            raise WorkingsError(" ".join(item.problem for item in work.result.pending))
        parts = {
            part.label: {
                "key": "" if part.is_code or part.by_hand else part.kind.typed(part.answer),
                "outOf": mark_text(result.out_of) if part.is_code or part.by_hand else "",
                "text": work.entered(result),
                "marks": ""
                if result.outcome.waits or result.outcome.verdict == "blank"
                else mark_text(result.score),
                "waits": result.outcome.waits,
                "dropped": result.dropped,
            }
            for part, result in zip(work.sheet.parts, work.result.parts, strict=True)
        }
        submission = self.desk.name(work.subject("submission"))
        pile = self.desk.name(Subject(kind="submission"))
        then = f"pile/{pile}?after={submission}" if "pile" in query else f"student/{work.number}"
        route = f"script/{work.number}" + "?pile=1" * ("pile" in query)
        return self._filled("script", route, work=work, parts=parts, then=then)

    def _assignment(self, _: str, query: dict[str, str]) -> Screen:
        def drop(question: str, part: str = "") -> Subject:
            return Subject(kind="drop", question=question, part=part)

        return self._filled("assignment", "assignment", drop=drop, pile_of=pile_of)
