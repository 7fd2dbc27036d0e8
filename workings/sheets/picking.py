"""Which questions of each pool a student gets."""

from collections.abc import Callable, Iterable

from exercises.draw import Draw
from grader.records.key import Question
from workings.course.assignment import Assignment
from workings.course.entries import Pool, Setting


def picked(
    assignment: Assignment, had: Callable[[Pool], Iterable[Question]], chance: Callable[[Pool], Draw]
) -> list[Setting]:
    """One student's questions in order. Those that they `had` stay, whatever else has joined a pool."""
    picks: dict[str, list[Setting]] = {}
    # What all the class shares cannot give way to what one student has.
    for pool in sorted(assignment.pools, key=lambda pool: not pool.same_for_all):
        taken = [setting for each in picks.values() for setting in each]
        free = {member.id: member for member in pool.members if member.id not in [one.id for one in taken]}
        kept = [free.pop(question.id) for question in had(pool) if question.pool and question.id in free]
        met = {setting.exercise.name for setting in (*taken, *kept)}
        fresh = sorted(chance(pool).shuffled(free.values()), key=lambda member: member.exercise.name in met)
        picks[pool.id] = [*kept, *fresh][: pool.pick]
    return [
        one for each in assignment.listed for one in (picks[each.id] if isinstance(each, Pool) else [each])
    ]
