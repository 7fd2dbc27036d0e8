"""The autograder zip, unpacked as Gradescope lays it out."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

import workings
from grader.records.key import KeyFolder
from grader.sandbox.inside import landlock
from workings.cli import main
from workings.hosted.autograder import autograde

ADA = {"email": "ada@example.org", "id": 1, "name": "Ada Example"}
BEN = {"email": "ben@example.org", "id": 2, "name": "Ben Sample"}


@pytest.fixture
def gradescope(built_course, tmp_path):
    def lay_out(users=(ADA,), files="private/solutions/ada", **options):
        root = tmp_path / "autograder"
        shutil.rmtree(root, ignore_errors=True)
        workings.export_gradescope(built_course / "ps1", tmp_path / "autograder.zip", **options)
        zipfile.ZipFile(tmp_path / "autograder.zip").extractall(root / "source")
        (root / "submission").mkdir()
        for name in ("answers.txt", "functions.py"):
            shutil.copy(built_course / "ps1" / files / name, root / "submission")
        (root / "results").mkdir()
        (root / "submission_metadata.json").write_text(json.dumps({"id": 9, "users": list(users)}))
        return root

    return lay_out


def score(results):
    return sum(test["score"] for test in results["tests"]), sum(
        test["max_score"] for test in results["tests"]
    )


def seen_at_once(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


def add(root, code):
    with (root / "submission" / "functions.py").open("a") as file:
        file.write(f"\n{code}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_zip_installs_itself_and_writes_valid_results(gradescope, tmp_path):
    root = gradescope()
    assert zipfile.ZipFile(tmp_path / "autograder.zip").getinfo("run_autograder").external_attr >> 16 & 0o100
    shutil.copy(root / "source" / "run_autograder", root)
    environment = os.environ | {"AUTOGRADER": str(root)}
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.defpath])
    for script in ("source/setup.sh", "run_autograder"):
        done = subprocess.run(["bash", script], cwd=root, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    results = json.loads((root / "results" / "results.json").read_text())
    assert score(results) == (13, 13)
    for test in results["tests"]:
        assert test.keys() <= {
            *("name", "number", "score", "max_score", "status", "output", "output_format", "visibility")
        }
        assert test["status"] == "passed" and test["visibility"] in ("visible", "after_published")
    shutil.rmtree(root)  # It is large.


def test_the_zip_holds_no_secret(built_course, gradescope):
    secret = KeyFolder.find(built_course / "ps1").index().secret.encode()
    files = [path for path in (gradescope() / "source").rglob("*") if path.is_file()]
    assert secret and not any(secret in path.read_bytes() for path in files)


def test_what_a_student_sees_at_once_does_not_depend_on_the_key(gradescope):
    root = gradescope()
    right = autograde(root)
    path = KeyFolder(root / "source" / "key").sheets_path("ada")
    key = json.loads(path.read_text())
    for part in (part for question in key["sheets"][0]["questions"] for part in question["parts"]):
        if part["form"]["kind"] == "function":
            for case in part["answer"]["cases"]:
                case["expected"] = -1
        else:
            part.update(answer="12345", follow=None)
    path.write_text(json.dumps(key))
    wrong = autograde(root)
    assert (score(right), score(wrong)) == ((13, 13), (0, 13))
    assert seen_at_once(right) == seen_at_once(wrong)
    assert wrong.keys() == {"tests", "stdout_visibility"}
    (reading,) = seen_at_once(wrong)
    assert "read as" in reading["output"] and "3 of 3 public examples" in reading["output"]


@pytest.mark.parametrize("has_landlock", [True, False])
def test_the_public_examples_cannot_be_used_to_read_the_key(gradescope, monkeypatch, has_landlock):
    if not has_landlock:
        if sys.platform != "linux" or os.geteuid() != 0:
            pytest.skip("needs root on Linux")
        monkeypatch.setattr(landlock, "version", lambda: 0)
    root = gradescope()
    add(root, f"def entropy(p): return open({str(root / 'source/key/sheets/ada.json')!r}).read()")
    results = autograde(root)
    assert "Error at line" in seen_at_once(results)[0]["output"]
    assert score(results) == (9, 13)


def test_links_to_the_key_are_not_followed(gradescope):
    root = gradescope()
    for file in (root / "submission").iterdir():
        file.unlink()
        file.symlink_to(root / "source/key/sheets/ada.json")
    results = autograde(root)
    assert score(results) == (0, 13) and "format" not in "".join(test["output"] for test in results["tests"])


def test_the_student_is_who_gradescope_says_whatever_the_files_claim(gradescope):
    results = autograde(gradescope(users=[BEN | {"sid": "ada"}]))
    assert score(results)[0] < 13
    (flag,) = [test for test in results["tests"] if test["visibility"] == "hidden"]
    assert "is ada's" in flag["output"]
    assert "ada" not in json.dumps(seen_at_once(results))


def test_a_student_with_no_email_on_the_roster_is_found_by_id(gradescope):
    cleo = {"email": "cleo@example.org", "id": 3, "sid": "007"}
    assert score(autograde(gradescope(users=[cleo], files="private/solutions/007"))) == (13, 13)


@pytest.mark.parametrize("user", [{"email": "eve@example.org", "id": "007", "sid": "ada"}, {"email": None}])
def test_someone_who_is_not_on_the_roster_is_told_so(gradescope, user):
    (test,) = autograde(gradescope(users=[user]))["tests"]
    assert "No sheet was issued" in test["output"] and test["visibility"] == "visible"


def test_a_group_may_hand_in_any_members_sheet(gradescope):
    assert score(autograde(gradescope(users=[BEN, ADA]))) == (13, 13)


def test_an_empty_upload_still_has_results(gradescope):
    root = gradescope()
    for file in (root / "submission").iterdir():
        file.unlink()
    results = autograde(root)
    assert score(results) == (0, 13) and "no answers.txt" in seen_at_once(results)[0]["output"]


@pytest.mark.parametrize("reveal", [False, True])
def test_a_hidden_case_is_shown_only_if_the_instructor_asks(gradescope, reveal):
    root = gradescope(marks="after_due_date", reveal=reveal)
    add(root, "def entropy(p): return -np.sum(p * np.log2(p))")
    (test,) = [test for test in autograde(root)["tests"] if "entropy" in test["name"]]
    assert (test["visibility"], test["score"], "should give" in test["output"]) == (
        "after_due_date",
        2,
        reveal,
    )


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--out a.zip --marks visible --reveal", "would hand out the answers"),
        ("--out ps1/students/a.zip", "handed out"),
        ("--out ps1.yaml", "must end in .zip"),
    ],
)
def test_an_export_that_would_leak_or_overwrite_is_refused(built_course, monkeypatch, words, complaint):
    monkeypatch.chdir(built_course)
    done = CliRunner().invoke(main, ["export", "gradescope", "ps1", *words.split()])
    assert done.exit_code == 1 and complaint in done.output


def test_allowed_imports_are_installed_under_their_projects_names(tmp_path):
    (tmp_path / "set.yaml").write_text(
        "title: A\nallow_imports: [sklearn, math]\nquestions: [code-entropy]\n"
    )
    workings.build(tmp_path / "set.yaml", variants=1, out=tmp_path / "set", formats="md")
    workings.export_gradescope(tmp_path / "set", tmp_path / "a.zip")
    assert zipfile.ZipFile(tmp_path / "a.zip").read("requirements.txt") == b"scikit-learn\n"
