"""A quiz's places, and the groups of problems from which a system fills each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice

from exercises.draw import Draw
from templates.quizzes.content import Group, Pool, Problem, System
from workings.course import entries
from workings.course.assignment import Assignment


@dataclass(frozen=True)
class Candidate:
    """A question that a student may meet at one place of the quiz."""

    at: int
    """Its position in `Assignment.questions`."""
    number: int
    rivals: int
    """How many questions share that place, itself included."""


def candidates(assignment: Assignment, rng: Draw) -> list[Candidate]:
    """Neither system can keep two draws apart, so a pool's questions are dealt out among its places."""
    positions = {id(setting): at for at, setting in enumerate(assignment.questions)}
    dealt: dict[frozenset[str], list[str]] = {}
    done: Counter[frozenset[str]] = Counter()
    places: list[list[entries.Setting]] = []
    for each in assignment.listed:
        if not isinstance(each, entries.Pool):
            places.append([each])
            continue
        members = {member.id: member for member in each.members}
        order = dealt.setdefault(bank := frozenset(members), rng.shuffled(members))
        hands = sum(pool.pick for pool in assignment.pools if {one.id for one in pool.members} == bank)
        for hand in range(done[bank], done[bank] + each.pick):
            places.append([members[name] for name in order[hand::hands][: 1 if each.same_for_all else None]])
        done[bank] += each.pick
    return [
        Candidate(positions[id(setting)], number, len(place))
        for number, place in enumerate(places, 1)
        for setting in place
    ]


def _problems(title: str, bundle: Sequence[Pool]) -> list[Problem]:
    most = max(len(pool.cases) for pool in bundle)
    return [Problem(title, [pool.cases[i % len(pool.cases)] for pool in bundle]) for i in range(most)]


def _marks(pools: Sequence[Pool]) -> Fraction:
    return sum((pool.marks for pool in pools), Fraction(0))


def groups(
    settings: Sequence[entries.Setting], pools: Mapping[Candidate, Sequence[Pool]], system: System
) -> Iterator[Group]:
    for number in dict.fromkeys(candidate.number for candidate in pools):
        rivals = {one: own for one, own in pools.items() if one.number == number}
        problems = []
        for candidate, own in rivals.items():
            setting = settings[candidate.at]
            title = setting.exercise.title if setting.entry.title is None else setting.entry.title
            bundles = system.bundles(own)
            problems.append([problem for bundle in bundles for problem in _problems(title, bundle)])
            for bundle in bundles if len(rivals) == 1 else ():
                label = ", ".join(pool.label for pool in bundle) if len(bundles) > 1 else str(number)
                yield Group(
                    number, label, title.strip() or setting.id, _marks(bundle), _problems(title, bundle)
                )
        if len(rivals) > 1:
            # Each question comes up equally often, however few variants it has.
            most = max(map(len, problems))
            evened = [problem for each in problems for problem in islice(cycle(each), most)]
            yield Group(number, str(number), setting.pool, _marks(own), evened)
