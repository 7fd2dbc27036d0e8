import json
import os

import pytest

from tests.workings.course.lms_files import write_tree, zipped

BLANK = "student: ada\nsheet: 7K3M-Q2\n\n# H(Y): a number\n1a: \n\n# yes or no\n2: \n"
OLD, NEW = BLANK.replace("1a: ", "1a: 0.5"), BLANK.replace("1a: ", "1a: 0.94")
STUB = '# sheet: 7K3M-Q2\nimport math\n\ndef entropy(p):\n    """In bits."""\n    raise NotImplementedError\n'
CODE = STUB.replace("raise NotImplementedError", "return -sum(x * math.log2(x) for x in p if x)")
HANDOUT = {
    "answers.txt": BLANK,
    "functions.py": STUB,
    "test_functions.py": "def test_a(): 1",
    "sheet.pdf": "%PDF %%EOF",
}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def within(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def named(collection, fate):
    return [file.name for file in collection.files if file.fate == fate]


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("ada/answers.txt", "ada"),
        ("ADA/work/final/Answers.TXT", "ada"),
        ("ada/answers.txt.txt", "ada"),
        ("ada/homework", "ada"),
        ("ada/zoe/answers.txt", "ada"),
        ("Problem set 3/section 1/ada/mine.txt", "ada"),
        ("ada.txt", "ada"),
        ("ada_answers.txt", "ada"),
        ("ps3-ada/answers.txt", "ada"),
        ("ps3-ada-b/answers.txt", "ada-b"),
        ("Lovelace, Ada/answers.txt", "ada"),
        ("zm@example.edu/answers.txt", "zoe"),
        ("123/answers.txt", "00123"),
        ("%2E.%2Fx/answers.txt", "../x"),
        ("müllerzoë_42_900_answers-1.txt", "zoe"),
        ("kingada_41_900_zoe_2_3_answers.txt", "ada"),
        ("Ada K Lovelace_71_assignsubmission_file/answers.txt", "ada"),
        ("Ada K Lovelace_71_assignsubmission_file_/answers.txt", "ada"),
        ("Ada K Lovelace_71_assignsubmission_file_answers.txt", "ada"),
        ("Zoë Müller_9072_assignsubmission_file/answers.txt", "zoe"),
    ],
)
def test_the_path_says_whose_a_file_is_whatever_it_holds(gather, as_zip, path, student):
    collection = gather({path: NEW}, as_zip)
    assert {id: found.answers.read_text() for id, found in collection.submissions.items()} == {student: NEW}
    assert [(file.name, file.student, file.fate) for file in collection.files] == [(path, student, "marked")]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("eve/answers.txt", "names no student"),
        ("adam/answers.txt", "names no student"),
        ("lovelaceada_99_900_ada.txt", "Canvas user 99"),
        ("Sam Lee_75_assignsubmission_file/answers.txt", "could be 00123 or ada-b"),
        ("ada and zoe/answers.txt", "could be ada or zoe"),
    ],
)
def test_a_file_with_no_sure_owner_goes_to_review(gather, path, cause):
    collection = gather({path: NEW})
    (file,) = collection.files
    assert (collection.submissions, file.student, file.fate) == ({}, None, "review")
    assert cause in file.reason
    assert collection.paths[path].read_text() == NEW


def test_a_download_named_after_its_downloader_is_not_theirs(gather):
    collection = gather({"for-zoe/ada/answers.txt": NEW, "for-zoe/00123/answers.txt": OLD})
    assert sorted(collection.submissions) == ["00123", "ada"]


def test_a_cloned_repository_is_accounted_for_file_by_file(gather):
    clutter = [
        ".git/HEAD",
        ".git/objects/ab",
        ".github/workflows/check.yml",
        "__pycache__/functions.pyc",
        "data.npy",
    ]
    files = HANDOUT | {
        "answers.txt": NEW,
        "functions.py": CODE,
        "README.md": "1. Install\n2. Run\n",
        "notes.txt": "1. hm",
    }
    collection = gather(within("ps3-ada", files | dict.fromkeys(clutter, "")))
    assert named(collection, "marked") == ["ps3-ada/answers.txt", "ps3-ada/functions.py"]
    assert len(named(collection, "ignored")) == 8 == len(collection.files) - 2
    assert all(file.reason for file in collection.files if file.fate == "ignored")


def test_a_zip_from_a_mac_inside_a_canvas_download(gather):
    theirs = zipped({"work/answers.txt": NEW, "__MACOSX/work/._answers.txt": "\0", "work/.DS_Store": "\0"})
    submission = gather({"lovelaceada_LATE_41_900_work.zip": theirs}, as_zip=True).submissions["ada"]
    assert (submission.answers.read_text(), submission.late, submission.problems) == (NEW, True, ())


def test_files_that_were_never_touched_do_not_win(gather):
    work = {
        "ps3.txt": "1a: 0.94",
        "Untitled.ipynb": notebook("%matplotlib inline", CODE),
        "plot.py": "def plot(): f()",
    }
    collection = gather(within("ada", HANDOUT | work | {".ipynb_checkpoints/Untitled.ipynb": notebook(STUB)}))
    assert named(collection, "marked") == ["ada/Untitled.ipynb", "ada/ps3.txt"]


def test_a_renamed_copy_with_a_syntax_error_still_beats_the_handout(gather):
    assert "ada/mine.py" in named(gather(within("ada", HANDOUT | {"mine.py": CODE + "("})), "marked")


def test_a_notebook_that_only_tries_the_functions_is_no_rival(gather):
    files = {"functions.py": CODE, "try.ipynb": notebook("from functions import *", "def show(): print(1)")}
    assert named(gather(within("ada", files)), "marked") == ["ada/functions.py"]


def test_an_untouched_handout_is_marked_as_blank(gather):
    submission = gather(within("ada", HANDOUT)).submissions["ada"]
    assert (submission.answers.read_text(), submission.problems) == (BLANK, ())


def test_a_word_file_stands_in_for_a_blank_answers_file(gather):
    assert named(gather({"ada/answers.txt": f"Name: Ada\n{BLANK}", "ada/ps3.docx": "PK"}), "marked") == [
        "ada/ps3.docx"
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"ada/IMG_1.jpg": "", "ada/answers.txt": BLANK},
        {"ada/sheet.pdf": "%PDF %%EOF /Subtype /Ink %%EOF", "ada/answers.txt": BLANK},
        {"ada/sheet.html": "<html>"},
        {"ada/sheet.html": "<html>", "ada/functions.py": CODE},
        {"ada/work.odg": ""},
    ],
)
def test_work_that_cannot_be_marked_never_passes_for_nothing(gather, files):
    collection = gather(files)
    assert named(collection, "review") == list(files)[:1]
    assert "cannot be marked" in collection.submissions["ada"].problems[0]


def test_a_folder_of_clutter_is_no_submission(gather):
    collection = gather({"ada/.DS_Store": "", ".DS_Store": ""})
    assert (collection.submissions, named(collection, "ignored")) == ({}, [".DS_Store", "ada/.DS_Store"])


def test_only_what_the_assignment_asks_for_is_chosen(gather):
    files = {
        "ada/report.pdf": "%PDF",
        "ada/a.py": CODE,
        "zoe/answers.txt": NEW,
        "zoe/a.py": CODE,
        "zoe/b.py": "def f(): g()",
    }
    assert gather(files, labels=()).submissions["ada"].answers is None
    zoe = gather(files, functions=[]).submissions["zoe"]
    assert (zoe.code, zoe.problems) == (None, ())


@pytest.mark.parametrize(
    ("earlier", "later", "late"),
    [
        ("lovelaceada_41_900_answers.txt", "lovelaceada_41_1000_answers-1.txt", False),
        ("lovelaceada_41_900_answers.txt", "lovelaceada_LATE_41_1000_mine.txt", True),
        ("b/lovelaceada_41_900_answers-2.txt", "a/lovelaceada_41_1000_mine.txt", False),
        ("ada/answers.txt", "ada/answers (1).txt", False),
        ("ada/answers_v9.txt", "ada/answers_v10.txt", False),
        ("ada/attempt 1/answers (3).txt", "ada/attempt 2/answers.txt", False),
        ("ada/answers.txt", "ada/resubmission/answers.txt", False),
        ("ada/answers.txt", "late/ada/answers.txt", True),
        ("ada/answers.txt", "ada_LATE/answers.txt", True),
    ],
)
def test_the_latest_resubmission_counts(gather, earlier, later, late):
    collection = gather({later: NEW, earlier: OLD})
    assert (named(collection, "marked"), named(collection, "ignored")) == ([later], [earlier])
    assert collection.submissions["ada"].late == late


def test_of_two_moodle_downloads_the_newer_counts(gather):
    name = "Ada Lovelace_71_assignsubmission_file/answers.txt"
    files = {"a.zip": zipped({name: NEW}, (2031, 3, 9, 0, 0, 0)), "b.zip": zipped({name: OLD})}
    assert gather(files).submissions["ada"].answers.read_text() == NEW


def test_resubmitting_one_file_keeps_the_other(gather):
    first = {"lovelaceada_41_900_answers.txt": OLD, "lovelaceada_41_901_functions.py": CODE}
    files = {"first.zip": zipped(first), "second.zip": zipped({"lovelaceada_41_950_answers-1.txt": NEW})}
    submission = gather(files).submissions["ada"]
    assert (submission.answers.read_text(), submission.code.read_text()) == (NEW, CODE)


@pytest.mark.parametrize(
    "files",
    [
        {"ada/answers.txt": OLD, "ada/final.txt": NEW},
        {"ada/answers.txt": NEW, "ada/question 2.txt": "2: no"},
        {"ada/answers.txt": OLD, "week 2/ada/answers.txt": NEW},
        {"ada/answers-1.txt": "1a: 0.94", "ada/answers-2.txt": "2: no"},
        {"lovelaceada_41_900_answers.txt": OLD, "lovelaceada_41_901_draft.txt": NEW},
        {"ada/functions.py": CODE, "ada/work.ipynb": notebook(CODE.replace("log2", "log"))},
    ],
)
def test_rivals_are_never_guessed_between(gather, files):
    collection = gather(files)
    submission = collection.submissions["ada"]
    assert (submission.answers, submission.code, named(collection, "review")) == (None, None, list(files))
    assert all(name in submission.problems[0] for name in files)


def test_a_numbered_copy_does_not_replace_a_file_that_was_edited_later(gather, tmp_path):
    write_tree(tmp_path / "in", {"ada/answers (1).txt": OLD})
    os.utime(tmp_path / "in/ada/answers (1).txt", (0, 0))
    assert gather({"ada/answers.txt": NEW}).submissions["ada"].problems


def test_copies_that_say_the_same_are_no_rivals(gather):
    files = {
        "answers.txt": NEW,
        "backup.txt": NEW.encode("utf-16"),
        "functions.py": CODE,
        "n.ipynb": notebook(CODE),
    }
    assert gather(within("ada", files)).submissions["ada"].problems == ()


def test_model_answers_lying_nearby_are_nobodys_submission(gather):
    collection = gather({"built/private/key/key.json": "{}", "built/private/solutions/ada/answers.txt": NEW})
    assert (collection.submissions, named(collection, "ignored")) == ({}, ["built"])


ASKED = {"functions": ["entropy"], "labels": ["1a", "1b", "2"]}
DONE = "1a: 0.94\n1b: 3\n2: no\n"


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"q2.jpg": "", "answers.txt": NEW, "functions.py": CODE},
        {"q2.pdf": "%PDF", "answers.txt": "1a: 0.94\n1b: 3", "functions.py": CODE},
        {"README.md": "- **1b:** 3", "functions.py": CODE},
        {"ps3.csv": "1a,0.94", "functions.py": CODE},
        {"sheet.md": "# Set\n1a: 0.94", "answers.txt": BLANK},
        {"functions.py": CODE + "# 1a: 0.94"},
        {"work.ipynb": notebook(CODE, "# 1a: 0.94")},
        {"work.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": "Mine\n1a: 0.94"}]})},
        {"code.txt": CODE, "answers.txt": DONE},
        {"code.docx": "PK", "answers.txt": DONE},
        {"test_functions.py": CODE, "answers.txt": DONE, "functions.py": STUB},
    ],
    ids=lambda files: "+".join(files),
)
def test_work_in_the_wrong_file_is_not_taken_for_a_blank(gather, files, as_zip):
    collection = gather(within("ada", files), as_zip, **ASKED)
    (problem,) = collection.submissions["ada"].problems
    assert problem.endswith(f"ada/{next(iter(files))}.")
    assert all(collection.paths[name].exists() for name in named(collection, "review"))


@pytest.mark.parametrize(
    "files",
    [
        {"working.jpg": "", "answers.txt": DONE, "functions.py": CODE},
        HANDOUT
        | {"answers.txt": NEW, "sheet.md": STUB, "README.md": "1. Install\n2. Run", "data.csv": "2,3"},
        {"answers.txt": DONE, "answers (1).txt": NEW, "functions.py": CODE + "X = {\n    2: 3}"},
        {"answers.txt": NEW, "onlinetext.html": "<!DOCTYPE html><html><body></body></html>"},
    ],
)
def test_other_files_do_not_hold_up_a_submission_that_they_cannot_add_to(gather, files):
    assert gather(within("ada", files), **ASKED).submissions["ada"].problems == ()


def test_a_moodle_folder_with_one_students_number_and_anothers_name_is_nobodys(gather):
    collection = gather({"Zoë Müller_71_assignsubmission_file/answers.txt": NEW})
    assert (collection.submissions, len(named(collection, "review"))) == ({}, 1)
