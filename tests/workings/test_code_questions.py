"""Code questions from build to mark: shared hidden cases, forbidden calls, helper files, classes and data."""

import json
import shutil
import subprocess
import sys
import zipfile
from base64 import b64encode
from pathlib import Path

import pytest

import workings
from grader.records.key import KeyFolder
from workings.hosted.autograder import autograde

NORM = "import numpy as np\ndef lp_norm(x, p): return np.linalg.norm(x, p)\n"
BY_HAND = "def size(x, p): return max(abs(x)) if p > 99 else sum(abs(x) ** p) ** (1 / p)\n"
WITH_HELPER = "from utils import size\ndef lp_norm(x, p): return size(x, p)\n"
PRICES = "1: 3\n2: 5\n"
TILL = '''
import workings
from workings import Instance


class Till:
    """Adds up purchases at the prices in `prices.txt`."""

    def __init__(self, discount):
        """Start with a `total` of 0."""
        self.discount, self.total = discount, 0

    def buy(self, item):
        """Add an item's price to `total`."""
        self.total += self._prices()[item]
        return self

    def due(self):
        """Return `total` less the discount."""
        return self.total - self.discount

    def _prices(self):
        with open("prices.txt") as file:
            return dict(map(int, line.split(":")) for line in file)


class _Forgetful(Till):
    def due(self):
        return self.total


@workings.exercise("code-till", topic="Own")
class CodeTill(workings.FunctionExercise):
    """Write `Till`."""

    model = Till
    data = ["data/prices.txt"]
    examples = [Instance(1).buy(2).total.due()]
    mistakes = [workings.Mistake(_Forgetful, "It agrees with no discount.")]

    @classmethod
    def draw(cls, rng):
        return cls.with_cases(
            {
                "the total": [Instance(0).buy(1).total, Instance(0).buy(2).buy(2).total],
                "a discount": [Instance(n).buy(1).due().buy(2).due() for n in rng.sample(range(1, 9), 2)],
            }
        )
'''


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "course" / "data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")
    Path("data/prices.txt").write_text(PRICES)
    Path("till.py").write_text(TILL)


def build(assignment, variants=1, formats="md"):
    Path("set.yaml").write_text(assignment)
    return workings.build("set.yaml", out="set", variants=variants, formats=formats, jobs=1)


def build_till(**settings):
    return build("exercises: till.py\nquestions: [code-till]", **settings)


def graded(files, download="in", key="set"):
    """The first student's grade, once they have handed in these files."""
    for name, text in files.items():
        Path(download, "variant-1").mkdir(parents=True, exist_ok=True)
        Path(download, "variant-1", name).write_text(text)
    return workings.grade(key, download, "results", jobs=1).grades[0]


def first_result():
    return json.loads(Path("results/results.json").read_text())["students"][0]


def own(name):
    return Path("set/students/variant-1", name)


def model():
    return Path("set/private/solutions/variant-1/functions.py").read_text()


def test_a_whole_class_has_the_same_hidden_cases_and_so_has_a_late_student():
    build("questions: [code-knn-classification]", variants=2)
    build("questions: [code-knn-classification]", variants=3)
    sheets = [KeyFolder.find(Path("set")).sheets(f"variant-{n}").sheets[0] for n in (1, 2, 3)]
    assert sheets[0].parts == sheets[1].parts == sheets[2].parts
    assert len({sheet.code for sheet in sheets}) == 3


def test_the_sheet_and_the_starter_name_the_calls_that_earn_nothing_and_the_versions():
    build("questions: [code-lp-norm]")
    for text in (own("sheet.md").read_text(), own("functions.py").read_text()):
        assert "numpy.linalg.norm" in text and "earns nothing" in text and "scipy" not in text
    assert f"Python 3.{sys.version_info.minor} and numpy" in own("functions.py").read_text()
    own("functions.py").write_text(NORM)
    assert "called `numpy.linalg.norm`" in str(workings.check(own("")))
    assert graded({"functions.py": NORM}).score == 0


def test_an_instructor_can_change_the_list_without_reissuing():
    build("questions: [code-lp-norm]")
    built = build("allow_calls: np.linalg.norm\nforbid_calls: [numpy.sum]\nquestions: [code-lp-norm]")
    sheet = own("sheet.md").read_text()
    assert "`numpy.linalg.norm`" not in sheet and "`numpy.sum`" in sheet
    assert "worked solution of code-lp-norm makes a call" in built.summary()
    assert graded({"functions.py": NORM}).score == 4


@pytest.mark.parametrize("name", ["numpy.linalg.nrom", "norm", "nunpy.sum", "numpy.pi", "a b"])
def test_a_misspelt_call_is_refused_with_its_line(name):
    with pytest.raises(workings.WorkingsError, match=r"line 2.*full name"):
        build(f"questions: [code-lp-norm]\nforbid_calls: [{name}]")


def test_a_helper_file_is_imported_and_its_later_version_counts():
    build("questions: [code-lp-norm]")
    broken = graded({"functions.py": WITH_HELPER, "utils.py": BY_HAND.replace("max(", "mux(")})
    assert (broken.status, broken.score) == ("marked", 3)
    assert "line 1 of utils.py" in Path("results/feedback/variant-1.md").read_text()
    assert graded({"utils (1).py": BY_HAND}, "again").score == 4


def test_a_helper_file_that_was_not_handed_in_waits_for_a_person():
    build("questions: [code-lp-norm]")
    assert graded({"functions.py": WITH_HELPER}).status == "review"
    assert graded({"functions.py": WITH_HELPER, "utils.py": BY_HAND}, "again").status == "marked"


def test_a_helper_that_came_with_the_code_leaves_what_decisions_rest_on_as_it_was():
    build("questions: [code-lp-norm]")
    graded({"functions.py": WITH_HELPER})
    alone = first_result()
    shutil.rmtree("results")
    graded({"utils.py": BY_HAND})
    assert (first_result()["basis"], first_result()["parts"][0]["basis"]) == (
        alone["basis"],
        alone["parts"][0]["basis"],
    )


def test_check_imports_a_helper_file():
    build("questions: [code-lp-norm]")
    own("functions.py").write_text(WITH_HELPER)
    own("utils.py").write_text(BY_HAND)
    assert workings.check(own("")).parts[0].state == "ok"


def test_a_model_that_reads_a_file_that_is_not_handed_out_stops_the_build():
    Path("prices.txt").write_text(PRICES)
    Path("till.py").write_text(TILL.replace('data = ["data/prices.txt"]', ""))
    with pytest.raises(workings.WorkingsError, match=r"(?s)model answer of code-till fails.*`data`"):
        build_till()
    assert not own("").exists()


def test_a_student_gets_a_class_to_fill_in_and_its_data(monkeypatch):
    build_till()
    starter = own("functions.py").read_text()
    assert "    def due(self):" in starter and "_prices" not in starter
    assert own("prices.txt").read_text() == PRICES
    assert workings.check(own("")).blank == ["1"]
    own("functions.py").write_text(model())
    assert workings.check(own("")).parts[0].state == "ok"
    command = [sys.executable, "-I", "-m", "pytest", "-q", "-p", "no:hypothesispytest", own("")]
    assert "1 passed" in subprocess.run(command, capture_output=True, text=True).stdout
    own("prices.txt").write_text("1: 0")
    assert "prices.txt is missing or changed" in str(workings.check(own("")))


def test_the_key_alone_marks_a_class_whatever_data_comes_back():
    build_till()
    right = model().replace("        return self\n", "")
    shutil.move("set/private/key", "../key")
    shutil.rmtree("set")
    shutil.rmtree("data")
    grade = graded({"functions.py": right, "prices.txt": "1: 0"}, key="../key")
    assert (grade.status, grade.score) == ("marked", 2)


def test_a_wrong_method_is_named_and_costs_only_its_groups():
    build_till()
    assert graded({"functions.py": model().replace(" - self.discount", "")}).score == 1
    assert first_result()["parts"][0]["outcome"]["message"].splitlines() == [
        "With a discount, `Till` returned a wrong value from `due`.",
        "It agrees with no discount.",
        "After `model = Till(1); model.buy(2); model.total`, `model.due()` should give `4`, "
        "but it returned `5`.",
    ]


def test_data_is_sealed_on_the_class_page_and_is_in_moodles_zip():
    Path("roster.csv").write_text(
        "Identifier,Full name,Email address,Status,Grade\nParticipant 1,Ada A,a@example.org,,\n"
        "Participant 2,Bo B,b@example.org,,\n"
    )
    Path("set.yaml").write_text("exercises: till.py\nquestions: [code-till]")
    workings.build("set.yaml", out="set", roster="roster.csv", formats="html", jobs=1)
    files = workings.hand_out("set", out="out", formats="page moodle").files
    assert b64encode(PRICES.encode()).decode() not in files["page"].read_text()
    with zipfile.ZipFile(files["moodle"]) as archive:
        assert [archive.read(n) for n in archive.namelist() if n.endswith("prices.txt")] == [
            PRICES.encode()
        ] * 2


def test_gradescope_has_the_data_and_the_students_helper():
    build_till()
    workings.export_gradescope("set", "autograder.zip")
    shutil.unpack_archive("autograder.zip", "root/source")
    Path("root/submission").mkdir()
    Path("root/submission/functions.py").write_text(
        model().replace("self.total - self.discount", "less(self.total, self.discount)")
        + "from utils import *"
    )
    Path("root/submission/utils.py").write_text("def less(a, b): return a - b")
    Path("root/submission_metadata.json").write_text('{"users": [{"sid": "variant-1"}]}')
    reading, part = autograde(Path("root").resolve())["tests"]
    assert (reading["status"], part["score"]) == ("passed", 2)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("../prices.txt", "outside the course's folder"),
        ("link/prices.txt", "outside the course's folder"),
        ("data/none.txt", "there is no data file"),
        ("till.py", "Rename the data file"),
    ],
)
def test_a_data_file_that_cannot_be_handed_out_is_refused(data, complaint):
    Path("../prices.txt").write_text(PRICES)
    Path("link").symlink_to("..")
    Path("till.py").write_text(TILL.replace("data/prices.txt", data))
    with pytest.raises(workings.WorkingsError, match=complaint):
        build_till()
    assert not own("").exists()
