"""One download taken through the log to each student's submission, with nothing marked."""

from dataclasses import dataclass

from grader.records.decisions import Decisions
from grader.records.key import FORMAT, Key, KeyFolder, Student
from tests.grader.marking.keys import part
from workings.course.results_folder import ResultsFolder
from workings.intake.attempts import Wanted
from workings.intake.choosing import choose
from workings.intake.log import Log
from workings.intake.receiving import receive
from workings.intake.teams import Intake
from workings.intake.unowned import unowned_fate

CLASS = (
    Student(id="ada", name="Ada Lovelace", lms={"canvas_id": "41", "moodle_identifier": "Participant 71"}),
    Student(id="zoe", name="Zoë Müller", email="zm@example.edu", lms={"canvas_id": "42"}),
    Student(id="ada-b", name="Sam Lee"),
    Student(id="00123", name="Sam Lee"),
    Student(id="../x"),
)


@dataclass
class Gathered:
    submissions: dict
    files: list
    paths: dict


def gathered(source, folder, functions=("entropy",), labels=("1a", "2")):
    key, decisions = KeyFolder(folder / "key"), Decisions()
    key.write_index(Key(format=FORMAT, assignment="ps1", title="Set 1", secret="", students=CLASS))
    log = Log.open(ResultsFolder(folder / "nowhere"), "ps1")
    (entry,) = receive(key, log, decisions, folder / "scratch", source=source)
    intake = Intake(key, log.but_with(entry), decisions)
    wanted = Wanted([part(label, "number", "1") for label in labels], frozenset(functions))
    found = Gathered({}, [], {})
    for each in intake.unowned:
        found.files.append(unowned_fate(each.file, decisions, {}, ())[0])
        found.paths[each.file.name] = each.path
    for team in intake.teams:
        chosen = choose(team.attempts, wanted, team.id)
        found.files += [fate for _, fate in chosen.fates]
        found.paths |= {fate.name: owned.path for owned, fate in chosen.fates}
        if chosen.counted or chosen.submission.problems:
            found.submissions[team.id] = chosen.submission
    found.files.sort(key=lambda fate: fate.name)
    return found
