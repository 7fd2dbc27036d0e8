"""A made-up class's files in each LMS's form, and each system's rules for importing."""

import csv
import io
import re
import zipfile
from datetime import datetime

CANVAS_GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (870),Problem set 3 (881),Current Score (Fall 2031),Total
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,50.00,(read only),(read only)
"Lovelace, Ada",4101,001201,alovelace,ML 1,4.50,,90.00,8.18
"Müller, Zoë",4102,001202,zmuller,ML 1,EX,,,0.00
"O'Brien, Sam",4103,001203,sobrien,ML 2,3.00,,60.00,5.45
"=""=SUM(A1)""\",4104,,sum,ML 2,,,,0.00
"Student, Test",4999,,3f786850e387550fdab836ed7e6dc881de23001b,ML 1 and ML 2,,,,0.00
"""

MOODLE_WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 71","Ada Lovelace",ada@example.edu,"No submission -  - ",,100.00,Yes,-,-,
"Participant 72","Zoë Müller",zoe@example.edu,"No submission -  - ",,100.00,Yes,-,-,
"Participant 73","Sam_1 O'Brien",sam@example.edu,"No submission -  - ",,100.00,Yes,-,-,
"Participant 74","李明",ming@example.edu,"No submission -  - ",,100.00,Yes,-,-,
"""

GERMAN_WORKSHEET = """\
\ufeffID,"Vollständiger Name",Matrikelnummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)",\
"Feedback als Kommentar"
Teilnehmer/in71,"Ada Lovelace",1201,ada@example.edu,"Zur Bewertung abgegeben",,"20,00",Ja,\
"Montag, 3. März 2031, 14:05",-,
Teilnehmer/in72,"Zoë Müller",1202,zoe@example.edu,"Keine Abgabe","12,00","20,00",Ja,-,\
"Montag, 3. März 2031, 15:00",
"""

GROUP_WORKSHEET = """\
Identifier,"Full name","Email address",Status,Group,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)"
"Participant 7","李明",ming@example.edu,"No submission -  - ","Team A",,100.00,Yes,-,-
"Participant 71","Ada Lovelace",ada@example.edu,"No submission -  - ","Team B",,100.00,Yes,-,-
"Participant 72","Zoë Müller",zoe@example.edu,"No submission -  - ","Team B",,100.00,Yes,-,-
"Participant 73","Sam Lee",sam@example.edu,"No submission -  - ","Default group",,100.00,Yes,-,-
"""

CANVAS_GROUPS = """\
name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Lovelace, Ada",4101,001201,alovelace,ML 1,Team B,55,
"Müller, Zoë",4102,001202,zmuller,ML 1,Team B,55,
"O'Brien, Sam",4103,001203,sobrien,ML 2,,,
"Late, Joiner",4200,001300,jlate,ML 2,Team B,55,
"""

BLACKBOARD_COLUMN = "Problem set 3 [Total Pts: 15 Score] |409578"
BLACKBOARD_EXPORT = f"""\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Total [Total Pts: up to 20 Score] |409500","Quiz [Total Pts: 5 Letter] |409570","{BLACKBOARD_COLUMN}"
"Lovelace","Ada","alovelace","001201","2031-03-01 09:00:00","Yes","4.00","B",""
"Müller","Zoë","z_muller","001202","2031-03-01 09:10:00","Yes","","","Needs Grading"
"Muller","Max","muller","","","Yes","","",""
"Kim_PreviewUser","Lee","lkim_previewuser","","","Yes","","",""
"""

BLACKBOARD_GROUPS = """\
"Group Code","User Name","Student Id","First Name","Last Name"
"Team_gc_B","alovelace","001201","Ada","Lovelace"
"Team_gc_B","z_muller","001202","Zoë","Müller"
"""

BRIGHTSPACE_EXPORT = """\
\ufeffOrgDefinedId,Username,Last Name,First Name,Email,Project groups,\
Problem set 3 Points Grade <Numeric MaxPoints:20 Weight:12.5 Category:Sets CategoryWeight:40>,\
Calculated Final Grade Numerator,End-of-Line Indicator
#001201,#alovelace,Lovelace,Ada,ada@example.edu,Team B,,,#
#001202,#zmuller,Müller,Zoë,zoe@example.edu,Team B,,,#
#001203,#slee1,Lee,Sam,sam1@example.edu,Team A,,,#
#001204,#slee2,Lee,Sam,sam2@example.edu,,,,#
"""


def blackboard_receipt(typed="There is no student submission text data for this assignment."):
    return (
        "Name: Ada Lovelace (alovelace)\nAssignment: Problem set 3\n"
        "Date Submitted: Monday, 3 March 2031 14:05:09 o'clock GMT\nCurrent Mark: Needs Marking\n\n"
        f"Submission Field:\n{typed}\n\nComments:\nThere are no student comments for this assignment.\n\n"
        "Files:\nNo files were attached to this submission.\n"
    )


def zipped(files, when=(2031, 3, 3, 12, 0, 0)):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, when), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write_tree(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def canvas_imports(path, heading):
    """The mark that Canvas would give each user id in one assignment's column."""
    header, *rows = table(path)
    assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert not any("Points Possible" in row[0] for row in rows), "That row changes the assignment's points."
    return {int(row[1]): float(row[header.index(heading)]) for row in rows}


def canvas_attaches(path, submitted):
    """Each user's comments: Canvas takes a file whose first two numbers are those of a submitted one."""

    def numbers(name):
        return tuple(int(piece) for piece in name.split("_") if piece.isdigit())[:2]

    comments = {}
    for name, content in members(path).items():
        assert numbers(name) in map(numbers, submitted), f"Canvas would ignore {name}."
        comments.setdefault(numbers(name)[0], {})[name.split("_")[-1]] = content
    return comments


def moodle_imports(
    path, maximum, touched, words=("Identifier", "Grade", "Last modified (grade)", "Participant ")
):
    """The grade that Moodle would give each participant, if its own records last changed at `touched`."""
    header, *rows = table(path)
    identifier, grade, modified = map(header.index, words[:3])
    grades = {}
    for row in rows:
        is_stale = touched > datetime.strptime(row[modified], "%Y-%m-%d %H:%M:%S %z").timestamp() + 60
        if not is_stale and 0 <= float(row[grade]) <= maximum:
            grades[int(row[identifier][len(words[3]) :])] = float(row[grade])
    return grades


def moodle_attaches(path):
    """Each participant's feedback files. Moodle reads a folder's name by its underscores."""
    files = {}
    for name, content in members(path).items():
        participant, own_name = re.fullmatch(r"[^_/]*_(\d+)_assignsubmission_file_?/(.+)", name).groups()
        files.setdefault(int(participant), {})[own_name] = content
    return files


def blackboard_imports(path, heading):
    """Each username's mark and feedback. A heading that is not the exported one would make a new column."""
    header, *rows = table(path)
    at = header.index(heading)
    assert header[at + 1 :] == ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    assert all(row[at + 4] == "SMART_TEXT" for row in rows)
    return {row[header.index("Username")]: (float(row[at]), row[at + 3]) for row in rows}


def brightspace_imports(path, item):
    """Each user's mark, by the last of their ids. Brightspace wants no column but these."""
    header, *rows = table(path)
    assert header[-2:] == [f"{item} Points Grade", "End-of-Line Indicator"]
    assert header[:-2] in (["OrgDefinedId"], ["Username"], ["OrgDefinedId", "Username"])
    assert all(row[-1] == "#" for row in rows)
    return {row[-3].removeprefix("#"): float(row[-2]) for row in rows}


def brightspace_attaches(path, submitted):
    """The feedback files under each pair of numbers that starts a name in the download."""
    files = {}
    for name, content in members(path).items():
        start, own_name = re.fullmatch(r"(.* [AP]M(?:/| - ))(.*)", name).groups()
        assert any(path.startswith(start) for path in submitted), f"Brightspace would ignore {name}."
        files.setdefault(start.split(" - ")[0], {})[own_name] = content
    return files
