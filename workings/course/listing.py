"""From the list of questions in an assignment file, and the banks that it names, to settings and pools."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import CannotDraw, draw_variant
from exercises.written.exercise import WrittenExercise
from exercises.written.numbers import Calculation
from exercises.written.question import Question
from grader.errors import WorkingsError, suggest
from grader.records.key import Remembered
from workings.course.entries import (
    Inherited,
    Pool,
    PoolEntry,
    QuestionEntry,
    Setting,
    WrittenEntry,
)
from workings.course.written import lasting_ids, read_written, remembered, unused
from workings.support.plain_yaml import Place, YamlFile, explained, load_yaml

MOST_IN_A_BANK = 1000
_COMMON = (*Inherited.model_fields, "title", "marks", "rubric")

M = TypeVar("M", bound=BaseModel)


@dataclass(eq=False)
class _Listed:
    """An entry where it stands in its file."""

    entry: QuestionEntry | WrittenEntry | PoolEntry
    document: YamlFile
    place: Place
    question: Question | None = None
    members: Sequence["_Listed"] = ()
    id: str = ""

    def error(self, problem: str, *within: str | int) -> WorkingsError:
        return self.document.error((*self.place, *within), problem)


def validated(model: type[M], document: YamlFile, data: Any, place: Place = ()) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        within, problem = explained(error, model.model_json_schema(), "setting")
        raise document.error((*place, *within), problem) from None


@dataclass
class Listing:
    course: Path
    registry: Registry
    known: Remembered
    """It is brought up to date as the list is read."""
    banks: dict[Path, list[_Listed]] = field(default_factory=dict)

    def read(
        self, document: YamlFile, place: Place, entries: Sequence[Any], file: Inherited
    ) -> tuple[Setting | Pool, ...]:
        listed = [self._listed(document, (*place, at), data) for at, data in enumerate(entries)]
        self._name(listed)
        read: dict[str, Setting | Pool] = {}
        for each in listed:
            if isinstance(each.entry, PoolEntry):
                read[each.id] = pool = self._pool(each, each.entry, file)
                picks = sum(
                    getattr(other.entry, "pick", 0) for other in listed if other.members is each.members
                )
                if picks > len(pool.members):
                    raise each.error(f"{picks} are picked from only {len(pool.members)} questions.", "pick")
                continue
            for setting in self._settings(each, [file]):
                if read.setdefault(setting.id, setting) is not setting:
                    raise each.error(
                        f"two questions have the id {setting.id!r}. Give one another `id:`.", "id"
                    )
        return tuple(read.values())

    def _listed(self, document: YamlFile, place: Place, data: Any, *, in_pool: bool = False) -> _Listed:
        data = {"exercise": data} if isinstance(data, str | int) else data
        if not isinstance(data, dict):
            raise document.error(
                place, "a question is an exercise's name, or has `text:`, `exercise:` or `pick:`."
            )
        # `- norms: {marks: 2}` is a natural guess, and "no such setting" would not explain it.
        for name in data.keys() & set(self.registry.names):
            raise document.error(
                (*place, name), f"write `- exercise: {name}`, with `marks:` or `with:` below it."
            )
        if "exercise" in data or not data.keys() & {"text", "options", "answer", "pick", "from"}:
            return _Listed(validated(QuestionEntry, document, data, place), document, place)
        if data.keys() & {"pick", "from"}:
            if in_pool:
                raise document.error(place, "a pool cannot hold another pool. List the two side by side.")
            pool = validated(PoolEntry, document, data, place)
            return _Listed(pool, document, place, members=self._members(pool, document, (*place, "from")))
        entry = validated(WrittenEntry, document, data, place)
        return _Listed(entry, document, place, read_written(entry, document, place, self.course))

    def _members(self, pool: PoolEntry, document: YamlFile, place: Place) -> list[_Listed]:
        if isinstance(pool.source, list):
            return [
                self._listed(document, (*place, at), data, in_pool=True)
                for at, data in enumerate(pool.source)
            ]
        path = self.course / pool.source
        if not path.resolve().is_relative_to(self.course.resolve()):
            raise document.error(
                place, f"{path} is outside the course's folder. Put the bank beside this file."
            )
        if not path.is_file():
            near = suggest(path.name, [each.name for each in path.parent.glob("*.y*ml")])
            raise document.error(place, f"there is no bank {path}. {near if 'mean' in near else ''}".strip())
        if path.resolve() not in self.banks:
            bank = load_yaml(path)
            top: Place = (
                ("questions",) if isinstance(bank.data, dict) and [*bank.data] == ["questions"] else ()
            )
            entries = bank.data["questions"] if top else bank.data
            if not isinstance(entries, list) or len(entries) > MOST_IN_A_BANK:
                raise bank.error(
                    (), f"a bank is a list of up to {MOST_IN_A_BANK:,} questions, each after a -."
                )
            listed = [self._listed(bank, (*top, at), data, in_pool=True) for at, data in enumerate(entries)]
            self.banks[path.resolve()] = listed
        return self.banks[path.resolve()]

    def _name(self, listed: Sequence[_Listed]) -> None:
        everything = list(dict.fromkeys(one for each in listed for one in (each, *each.members)))
        occurrences: Counter[str] = Counter()
        taken: set[str] = set()
        for each in everything:
            each.id = each.entry.id or ""
            if not each.id and isinstance(each.entry, QuestionEntry):
                occurrences[name := each.entry.exercise] += 1
                each.id = name if occurrences[name] == 1 else f"{name}-{occurrences[name]}"
            if each.id and each.id in taken:
                raise each.error(f"two questions have the id {each.id!r}. Give one another `id:`.", "id")
            taken.add(each.id)
        nameless = {each: each.question for each in everything if each.question and not each.id}
        ids = lasting_ids([*nameless.values()], self.known.wordings, taken)
        for (each, question), id in zip(nameless.items(), ids, strict=True):
            each.id, self.known.wordings[id] = id, remembered(question)
        taken.update(ids)
        for each in everything:
            if isinstance(each.entry, PoolEntry) and not each.id:
                source = each.entry.source
                each.id = unused(Path(source).stem if isinstance(source, str) else "pool", taken)
                taken.add(each.id)

    def _settings(self, listed: _Listed, above: Sequence[Inherited], pool: str = "") -> Iterator[Setting]:
        """`above` are the pool and the file, from which it inherits."""
        inherited = {
            name: next((value for each in above if (value := getattr(each, name)) is not None), None)
            for name in Inherited.model_fields
            if getattr(listed.entry, name) is None
        }
        entry, where = listed.entry.model_copy(update=inherited), listed.document.where(listed.place)
        if listed.question:
            file = Path(listed.document.source)
            shuffles = [shuffle for each in above if (shuffle := getattr(each, "shuffle", None)) is not None]
            question = listed.question.unshuffled() if shuffles[:1] == [False] else listed.question
            written = WrittenExercise.of(question, listed.id, entry.title or "", file, self.course)
            common = {name: getattr(entry, name) for name in _COMMON}
            own = QuestionEntry.model_construct(exercise=listed.id, **common)
            setting = Setting(listed.id, own, written, {}, where, pool=pool)
            yield from _on_an_exam(setting, question) if entry.multiple_choice else [setting]
            return
        assert isinstance(entry, QuestionEntry)
        try:
            exercise = self.registry[entry.exercise]
        except WorkingsError as error:
            advice = " A question of your own starts with `text:`." if " " in entry.exercise else ""
            raise listed.error(f"{error}{advice}", "exercise") from None
        try:
            options = exercise.read_options(entry.options or {}, self.course)
        except ValidationError as error:
            within, problem = explained(error, exercise.options_model.model_json_schema(), "option")
            raise listed.error(f"for {exercise.name}, {problem}", "with", *within) from None
        exercise = replace(exercise, story=entry.story) if entry.story else exercise
        parts = _parts_asked(entry, listed)
        for part in parts:
            id = listed.id if len(parts) == 1 else f"{listed.id}.{part}"
            yield Setting(id, entry, exercise, options, where, part, pool)

    def _pool(self, listed: _Listed, entry: PoolEntry, file: Inherited) -> Pool:
        members = [one for each in listed.members for one in self._settings(each, [entry, file], listed.id)]
        for each in listed.members:
            if getattr(each.entry, "explain", None):
                raise each.error(
                    "`explain:` would make this worth more than the rest of its pool.", "explain"
                )
        worths = Counter([entry.marks] if entry.marks else map(_worth, members))
        marks = self.known.pool_marks.get(listed.id, Fraction(0))
        # Adding to a bank must not change what the questions that were issued are worth.
        if marks not in worths:
            marks = max(worths, key=lambda worth: (worths[worth], worth), default=Fraction(1))
        self.known.pool_marks[listed.id] = marks
        note = (
            f"Marks differ in the pool {listed.id!r}, so each question was made worth {float(marks):g}. "
            "Its `marks:` can say otherwise."
        )
        members = [
            replace(
                one,
                entry=one.entry.model_copy(update={"marks": marks, **_lent(entry, one.entry)}),
            )
            for one in members
        ]
        is_shared = file.same_for_all if entry.same_for_all is None else entry.same_for_all
        return Pool(listed.id, entry.pick, tuple(members), bool(is_shared), note if len(worths) > 1 else "")


def _lent(pool: PoolEntry, member: QuestionEntry) -> dict[str, Any]:
    return {name: getattr(member, name) or getattr(pool, name) for name in ("title", "rubric")}


def _worth(setting: Setting) -> Fraction:
    if setting.entry.marks or setting.entry.multiple_choice:
        return setting.entry.marks or Fraction(1)
    if setting.written:
        return sum(setting.written.marks.values(), Fraction(0))
    try:
        parts = draw_variant(setting.exercise, Draw("marks"), setting.options, occasion="a trial draw").parts
    except CannotDraw as error:
        raise WorkingsError(f"{setting.where}: {error}") from None
    only = setting.entry.parts
    return sum((part.marks for part in parts if not only or part.name in only), Fraction(0)) or Fraction(1)


def _on_an_exam(setting: Setting, question: Question) -> Iterator[Setting]:
    """Each part becomes a question, and a pool takes the weightiest. Only calculations need new options."""
    marks, parts = question.marks, list(question.parts.values())
    scale = (setting.entry.marks or sum(marks.values())) / sum(marks.values(), Fraction(0))
    if setting.pool:
        parts = [max(reversed(parts), key=lambda part: marks[part.name])]
    for part in parts:
        is_item = isinstance(part, Calculation)
        worth = marks[part.name] * scale if len(parts) > 1 else setting.entry.marks or marks[part.name]
        changes = {"marks": worth, "multiple_choice": is_item, "parts": None if is_item else [part.name]}
        yield replace(
            setting,
            id=setting.id if len(parts) == 1 else f"{setting.id}.{part.name}",
            entry=setting.entry.model_copy(update=changes),
            part=part.name if is_item else None,
        )


def _parts_asked(entry: QuestionEntry, listed: _Listed) -> Sequence[str | None]:
    """On an exam, each part that is named becomes a question of its own, on givens of its own."""
    if entry.part and not entry.multiple_choice:
        problem = "`part:` chooses an exam's item. Add `multiple_choice: true`, or write `parts:`."
        raise listed.error(problem, "part")
    if entry.explain and entry.multiple_choice:
        raise listed.error(
            f"the part 'explain' of {entry.exercise} is marked by a person, so it cannot be multiple choice. "
            "Remove it, or give the question `multiple_choice: false`.",
            "explain",
        )
    named = [*(entry.part or ()), *(entry.parts or ())]
    if len(set(named)) < len(named):
        raise listed.error("a part is named twice. To ask it twice, repeat the question.", "part", "parts")
    return named if named and entry.multiple_choice else [None]
