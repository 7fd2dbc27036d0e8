"""What each system's names say, and whose that makes a file."""

import pytest

from tests.workings.course.lms_files import (
    BLACKBOARD_EXPORT,
    BRIGHTSPACE_EXPORT,
    CANVAS_GRADEBOOK,
    CANVAS_GROUPS,
    GERMAN_WORKSHEET,
    GROUP_WORKSHEET,
    blackboard_receipt,
)
from workings.course.owners import Owners
from workings.lms import is_listing, read_name, typed_text

ATTEMPT = "_attempt_2031-03-03-14-05-09"
NO_GROUPS = GROUP_WORKSHEET.replace(",Group,", ",Marker,")
TEAMS = "id,name,group\nada,Ada Lovelace,Team B\nzoe,Zoë Müller,Team B\nsam,Sam Lee,Team A\n"


@pytest.fixture
def owners(roster):
    def of(listed, *paths):
        claims = Owners(roster(listed)).claims([tuple(path.split("/")) for path in paths])
        return [claim and claim[1] for claim in claims]

    return of


def whose(owners):
    return [owner and (owner.student or owner.group or None) for owner in owners]


@pytest.mark.parametrize(
    ("name", "own_name", "number"),
    [
        ("lovelaceada_41_907_a_1_2.txt", "a_1_2.txt", 907),
        ("Ada Lovelace_71_assignsubmission_file_1_2_a.txt", "1_2_a.txt", 0),
        (f"Set_3_1201{ATTEMPT}_my_answers.txt", "my_answers.txt", 20310303140509),
        ("71-900 - Ada Lovelace - Sep 24, 2031 926 PM", None, 203109242126),
        ("71-900 - Ada Lovelace - Sep 24, 2031 1205\u202fAM - a - b.txt", "a - b.txt", 203109240005),
        ("71-900 - Ada Lovelace - 13 September 2031 1210 PM", None, 203109131210),
        ("71-900 - Ada Lovelace - 3 March, 2031 1405", None, 203103031405),
        ("71-900 - Ada Lovelace - 3 août 2031 14h05", None, 0),
    ],
)
def test_a_name_gives_the_students_own_name_for_the_file_and_its_order(name, own_name, number):
    upload = read_name(name)
    assert (upload.own_name, upload.number, upload.is_receipt) == (own_name, number, False)


@pytest.mark.parametrize("name", ["answers.txt", "2031-03 - notes - draft 2.txt", "my_attempt_2.txt"])
def test_other_names_are_no_systems(name):
    assert read_name(name) is None


def test_a_receipt_gives_only_what_was_typed():
    name = f"Set 3_ada{ATTEMPT}.txt"
    assert read_name(name).is_receipt
    assert typed_text(name, blackboard_receipt().encode()) == ""
    typed = "<p>1a: é</p>\nComments:\n<p>1b: 2</p>"
    assert typed_text(name, blackboard_receipt(typed).replace("\n", "\r\n").encode()) == typed
    assert "1a: 3" in typed_text(name, b"Nombre: Ada\n\nCampo de entrega:\n1a: 3\n")
    assert typed_text(f"Set 3_ada{ATTEMPT}_answers.txt", blackboard_receipt(typed).encode()) == ""


def test_only_the_index_at_the_top_of_a_download_is_nobodys():
    paths = ["index.html", "Set 3 Download Mar 4, 2031 803 PM.zip/index.html", "ada/index.html"]
    assert [is_listing(tuple(path.split("/"))) for path in paths] == [True, True, False]


@pytest.mark.parametrize(
    ("listed", "path"),
    [
        (GROUP_WORKSHEET, "Team B_7_assignsubmission_file/answers.txt"),
        (GROUP_WORKSHEET, "Team B_7_assignsubmission_file_answers.txt"),
        (CANVAS_GROUPS, "teamb_LATE_4102_900_answers.txt"),
        (TEAMS, f"Set_3_Team B{ATTEMPT}_answers.txt"),
        (BRIGHTSPACE_EXPORT, "7-900 - Team B - Ada Lovelace - Sep 24, 2031 926 PM/answers.txt"),
        (BRIGHTSPACE_EXPORT, "7-900 - Team B - Sep 24, 2031 926 PM/answers.txt"),
        (TEAMS, "set 3/team_b/answers.txt"),
        (TEAMS, "Team B.zip/Team B/answers.txt"),
    ],
)
def test_a_file_that_is_named_for_a_group_is_the_groups(owners, listed, path):
    (owner,) = owners(listed, path)
    assert (owner.student, owner.group) == (None, "Team B")


@pytest.mark.parametrize(
    "listed",
    [
        NO_GROUPS,
        NO_GROUPS.replace("李明", "Ben Team"),
        "id,name\n7,Ming Li\n",
        "id\n007\n",
        "Identifier,Status,Grade\nParticipant 7,No submission,\n",
    ],
)
def test_an_unknown_groups_number_is_never_a_participants(owners, listed):
    (owner,) = owners(listed, "Team B_7_assignsubmission_file/answers.txt")
    assert (owner.student, owner.group) == (None, "")
    assert "--groups" in owner.doubt


@pytest.mark.parametrize(
    ("listed", "path"),
    [
        (GROUP_WORKSHEET.replace("Default", "No"), "No group_assignsubmission_file/answers.txt"),
        (CANVAS_GROUPS, "teamb_4103_900_answers.txt"),
        (BRIGHTSPACE_EXPORT, "7-900 - Team A - Ada Lovelace - Sep 24, 2031 926 PM/answers.txt"),
        ("id,group\nada,Team 1.1\nzoe,Team 11\n", "team11_41_900_answers.txt"),
        ("id\n101\n", "Team 101/answers.txt"),
        ("id,name\n1,Ada Lovelace\n", "team_1_4101_900_answers.txt"),
        ("id,group\n005,1\n006,5\n", "5/answers.txt"),
    ],
)
def test_a_name_that_might_be_other_peoples_is_nobodys(owners, listed, path):
    assert whose(owners(listed, path)) == [None]


def test_a_tutorials_folder_holds_each_students_own_work(owners):
    paths = "Team B/ada/answers.txt", "Team B/notes.txt", "ps3-sam/Team B/a.txt", "ps3-sam/sam.txt"
    assert whose(owners(TEAMS, *paths)) == ["ada", None, "sam", "sam"]


@pytest.mark.parametrize(
    ("listed", "folder", "student"),
    [
        (NO_GROUPS, "李明_7", "ming@example.edu"),
        (NO_GROUPS, "Participant_71", "ada@example.edu"),
        (NO_GROUPS, "Team B-Ada Lovelace_71", "ada@example.edu"),
        (GERMAN_WORKSHEET, "Teilnehmerin_72", "zoe@example.edu"),
    ],
)
def test_a_moodle_folder_is_a_participants_if_its_name_agrees(owners, listed, folder, student):
    assert whose(owners(listed, f"{folder}_assignsubmission_file/answers.txt")) == [student]


def test_the_other_files_show_where_blackboards_title_ends(owners):
    heads = "Set_3_alovelace", "Set_3_z_muller", "Set_3_muller", "Set_3_left_muller"
    found = owners(BLACKBOARD_EXPORT, *(f"{head}{ATTEMPT}_answers.txt" for head in heads))
    assert whose(found) == ["alovelace", "z_muller", "muller", None]
    (alone,) = owners(BLACKBOARD_EXPORT, f"Set_3_z_muller{ATTEMPT}_answers.txt")
    assert (alone.student, alone.namesakes) == (None, ("muller", "z_muller"))


def test_brightspace_goes_by_name_and_leaves_namesakes_to_their_sheet_codes(owners):
    names = "Zoë Müller", "Lovelace, Ada", "001204 Sam Lee", "Sam Lee"
    found = owners(BRIGHTSPACE_EXPORT, *(f"1-9 - {name} - Sep 24, 2031 926 PM/a.txt" for name in names))
    assert whose(found) == ["zmuller", "alovelace", "slee2", None]
    assert found[-1].namesakes == ("slee1", "slee2")


@pytest.mark.parametrize("own_name", [f"x_zmuller{ATTEMPT}_a.txt", "zmuller_7_assignsubmission_file_a.txt"])
def test_a_students_name_for_a_file_cannot_make_it_a_classmates(owners, own_name):
    (owner,) = owners(CANVAS_GRADEBOOK, f"lovelaceada_4101_900_{own_name}")
    assert (owner.student, owner.upload.number) == ("alovelace", 900)
