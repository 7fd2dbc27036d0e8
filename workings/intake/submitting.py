"""A team's submission: the files that count, those that markers assigned, and what a person must look at."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import WorkingsError
from grader.files import file_digest
from grader.handin.sorts import is_code
from grader.handin.submission import Script, Submission
from grader.records.key import Sheet
from workings.intake.attempts import Wanted
from workings.intake.choosing import Chosen, choose
from workings.intake.log import is_intact
from workings.intake.scripts import loose_pages
from workings.intake.teams import Team
from workings.support.names import some

AFTER_A_REVEAL = "This work came after answers to its questions had been given out."


def own_work(team: Team, sheets: Sequence[Sheet], log_folder: Path) -> Chosen:
    """What counts of the files that a team handed in under its own name."""
    owned = (each.file for attempt in team.attempts for each in attempt if not each.file.skipped)
    others = (*(each.file for each, _ in team.assigned), *(leaf.file for leaf in team.leaves))
    for file in {file.copy_at: file for file in (*owned, *others)}.values():
        if not is_intact(file, log_folder):
            raise WorkingsError(
                f"The copy of {file.name} at received/{file.copy_at} is damaged or missing. "
                "Grade the download that held it again, which mends it."
            )
    return choose(team.attempts, Wanted.by(sheets), team.id)


def submission_of(team: Team, chosen: Chosen, script: Script | None) -> Submission:
    own = chosen.submission
    result = replace(own, problems=tuple(dict.fromkeys([*own.problems, *team.problems])))
    for stray, choice in team.assigned:
        assert stray.path
        path, name = stray.path, stray.path.name
        before, now = (own.code, result.code) if is_code(path) else (own.answers, result.answers)
        if now != before:
            problem = f"Markers assigned more than one file like {name} to this student."
        elif before and file_digest(before) not in (choice.instead_of, stray.file.digest):
            problem = f"A marker assigned {name} to this student, who has since handed in {before.name}."
        else:
            result = replace(result, code=path) if is_code(path) else replace(result, answers=path)
            continue
        result = replace(result, problems=(*result.problems, problem))
    if 0 < team.revealed_at < max([chosen.arrived, *(stray.download for stray, _ in team.assigned)]):
        result = replace(result, problems=(*result.problems, AFTER_A_REVEAL))
    if script and result.answers:
        problem = f"There are both scanned pages and {result.answers.name}. Accepting this marks the pages."
        result = replace(result, answers=None, problems=(*result.problems, problem))
    if (loose := loose_pages(team.leaves)) and not (script and script.missing):
        problem = (
            f"Look at {some([leaf.file.name for leaf in loose])}, which a marker assigned to this student."
        )
        result = replace(result, problems=(*result.problems, problem))
    return replace(result, script=script)
