"""Class lists and lists of groups, as each system exports them."""

import subprocess
import sys

import pytest

from grader.errors import WorkingsError
from tests.workings.course.lms_files import (
    BLACKBOARD_EXPORT,
    BLACKBOARD_GROUPS,
    BRIGHTSPACE_EXPORT,
    CANVAS_GRADEBOOK,
    CANVAS_GROUPS,
    GERMAN_WORKSHEET,
    GROUP_WORKSHEET,
)
from workings.course.roster import read_groups
from workings.lms import GROUP

CLASS = "id,name\nada,Ada Lovelace\nzoe,Zoë Müller\nsam,Sam Lee\n"


def test_the_commands_help_lists_the_systems_without_loading_them():
    script = (
        "import sys, workings.cli, workings.lms\n"
        "print(*workings.lms.NAMES, *{'pydantic', 'workings.lms.canvas'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["blackboard", "brightspace", "canvas", "mail", "moodle"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_blackboard_students_are_known_by_username_and_its_preview_user_is_left_out(
    roster, separator, encoding
):
    students = roster(BLACKBOARD_EXPORT.replace(",", separator), encoding)
    assert [(s.id, s.name, s.lms.get("number")) for s in students] == [
        ("alovelace", "Ada Lovelace", "001201"),
        ("z_muller", "Zoë Müller", "001202"),
        ("muller", "Max Muller", None),
    ]


def test_brightspaces_ids_lose_their_hash_and_keep_their_zeros(roster):
    zoe = roster(BRIGHTSPACE_EXPORT)[1]
    assert (zoe.id, zoe.name, zoe.email, zoe.lms["number"]) == (
        "zmuller",
        "Zoë Müller",
        "zoe@example.edu",
        "001202",
    )
    assert [s.id for s in roster("OrgDefinedId,End-of-Line Indicator\n#007,#\n")] == ["007"]
    assert [s.id for s in roster("Username,End-of-Line Indicator\n#ada,#\n#zoe,#\n")] == ["ada", "zoe"]


def worksheet(before_the_grade, *rows, workflow=False):
    """A translated worksheet, given what is between the identifier and the grade."""
    heading, state = ("Bearbeitung,", "Unbewertet,") if workflow else ("", "")
    lines = [f"ID,{before_the_grade},Bewertung,Bestwertung,{heading}Änderbar,Abgabe am,Bewertet am"]
    lines += [f'Teilnehmer/in{71 + at},{row},,"20,00",{state}Ja,-,-' for at, row in enumerate(rows)]
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "Identifier,Status,Grade,Maximum grade\nParticipant 71,No submission,,20\nParticipant 72,Draft,,20\n",
        worksheet("Status", "Keine Abgabe", "Entwurf"),
        worksheet("Status,Gruppe", "Keine Abgabe,A", "Entwurf,B"),
        worksheet("Holat,Guruh", "Topshirilmagan -  - ,A", "Qoralama -  - ,B"),
        worksheet("Holat,Guruh", "Topshirilmagan,A", "Topshirilmagan,B"),
    ],
)
def test_an_anonymous_worksheet_gives_numbers_and_no_names_in_any_language(roster, text):
    assert [(s.id, s.name) for s in roster(text)] == [("71", ""), ("72", "")]


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        (GROUP_WORKSHEET, ["Team A", "Team B", "Team B", None]),
        (GERMAN_WORKSHEET, [None, None]),
        (worksheet("Ism,Pochta,Holat,Guruh", "Ada,a@x.edu,Yoq -  - ,A", "Bo,b@x.edu,Ha -  - ,B"), ["A", "B"]),
        (
            worksheet("Name,Status,Bewerter/in", "Ada,Entwurf,Kim", "Bo,Entwurf,Kim", workflow=True),
            [None, None],
        ),
        (worksheet("Name,Status,Gruppe", "Ada,Entwurf,A", "Bo,Entwurf,B", workflow=True), ["A", "B"]),
        ("id,Team\nada,Team B\nzoe,team  b\nsam,\n", ["Team B", "Team B", None]),
    ],
)
def test_a_roster_says_who_is_in_which_group(roster, text, groups):
    assert [student.lms.get(GROUP) for student in roster(text)] == groups


@pytest.mark.parametrize(
    ("listed", "text", "members"),
    [
        (CANVAS_GRADEBOOK, CANVAS_GROUPS, ["alovelace", "zmuller"]),
        (BLACKBOARD_EXPORT, BLACKBOARD_GROUPS, ["alovelace", "z_muller"]),
        (BRIGHTSPACE_EXPORT, BRIGHTSPACE_EXPORT.replace("Team A", ""), ["alovelace", "zmuller"]),
        (CLASS, GROUP_WORKSHEET.replace("Team A", ""), ["ada", "zoe"]),
        (
            CLASS,
            "Teams, May\n\nGroup ID;Group name;Student ID\n4;Team B;ADA\n4;team b;zoe\n;;sam\n",
            ["ada", "zoe"],
        ),
        (CLASS, 'name,Project team\n"Lovelace, Ada",Team B\nZoe Muller,Team B\n', ["ada", "zoe"]),
    ],
)
def test_groups_are_read_from_any_systems_list(roster, saved, listed, text, members):
    students = roster(listed)
    assert read_groups(saved(text), students) == dict.fromkeys(members, "Team B")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column of students"),
        ("Team B,ada,zoe\n", "no column of students"),
        (CLASS, "puts nobody in a group"),
        (CANVAS_GRADEBOOK, "puts nobody in a group"),
        ("id,group,team\nada,T1,B\n", "'group' and 'team' could each"),
        ("id,group\nada,A\nzoe,A\nada,B\n", "lines 2 and 4: ada is in both 'A' and 'B'"),
        ("id,group\nada,A\nzoey,A\n", "line 3: 'zoey' has no sheet.*Did you mean 'zoe'"),
        ("id,name,group\nada,Ada Lovelace,A\nsam2,Sam Lee,A\n", "line 3: 'sam2' has no sheet"),
        ("id,group\neve,A\n", "another course"),
    ],
)
def test_a_list_of_groups_that_could_mislead_is_refused_with_the_cause(roster, saved, text, cause):
    students = roster(CLASS)
    with pytest.raises(WorkingsError, match=cause):
        read_groups(saved(text), students)
