"""What an exported site holds, and what it keeps back. The class is made up."""

import gzip
import json
import re
from base64 import b64decode

import pytest

import workings
from grader.records.key import KeyFolder
from tests.workings.support import run
from workings import WorkingsError, export_practice

ASSIGNMENT = """\
title: Set 3
questions:
  - id: coin
    text: A coin lands heads {{ h }} times in 37 tosses. Estimate its bias.
    draw: {h: 1..12}
    answer: h/37
  - {id: fit, text: Which lowers variance, options: [Bagging, Deeper trees], answer: Bagging}
  - {id: proof, text: Show that the loss is convex., marks: 2}
  - {id: pinned, exercise: norms, with: {vector: [3, 4]}}
  - {id: drawn, exercise: entropy, explain: {prompt: Why, answer: A secret reason}}
  - code-entropy
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set3.yaml").write_text(ASSIGNMENT)


def variants_in(site):
    scripts = (path.read_text() for path in (site.index.parent / "questions").iterdir())
    found = (re.search(r'\[(".*")\] = "(.*)"', script).groups() for script in scripts)
    return {json.loads(name): json.loads(gzip.decompress(b64decode(packed))) for name, packed in found}


def build(out, students=5):
    workings.build("set3.yaml", variants=students, out=out, formats="md", seed="tests", jobs=1)
    key = KeyFolder.find(out)
    return [key.sheets(student.id).sheets[-1] for student in key.index().students]


def test_an_assignment_is_practised_without_anything_that_is_on_a_sheet(tmp_path):
    on_sheets = {sheet.parts[0].answer for sheet in build(tmp_path / "built")}
    site = export_practice("set3.yaml", out="site", variants=12)
    held = variants_in(site)
    practised = {variant["parts"][0]["answer"] for variant in held["set3/coin"]}
    assert len(practised) > 4 and practised.isdisjoint(on_sheets)
    assert sorted(held) == ["set3/coin", "set3/drawn"]
    assert sorted(site.left_out) == ["set3/code-entropy", "set3/fit", "set3/pinned", "set3/proof"]
    assert "secret reason" not in json.dumps(held)
    assert "No variant is on a sheet of: set3" in site.summary()


def test_an_assignment_needs_its_build_unless_it_is_not_for_marks(tmp_path):
    with pytest.raises(WorkingsError, match=r"No build of set3\.yaml.*--avoid.*--not-for-marks"):
        export_practice("set3.yaml", out="site")
    assert "set3/fit" in export_practice("set3.yaml", out="site", variants=1, not_for_marks=True).variants

    build(far := tmp_path / "a" / "b" / "c")
    site = export_practice("set3.yaml", out="site", variants=1, avoid=far)
    assert sorted(variants_in(site)) == ["set3/coin", "set3/drawn"]


def test_a_built_in_exercise_avoids_the_sheets_of_a_build_nearby(tmp_path, own):
    (tmp_path / "set3.yaml").write_text(f"exercises: {own}\nquestions: [shares]")
    build(tmp_path / "built", 1)
    site = export_practice(own, out="site")
    assert (site.variants, list(site.left_out)) == ({"forms": 1}, ["shares"])


def test_code_and_numpy_are_there_only_if_named_and_no_solver_ever(runtime):
    site = export_practice("entropy", "code-entropy", out="site", variants=2)
    (code,) = variants_in(site)["code-entropy"]
    assert "def entropy" in code["starter"] and not code["parts"]
    assert (site.index.parent / "numpy.js").exists() and "do not also set" in site.summary()

    site = export_practice("Decision trees", out="site", variants=1)
    assert sorted(path.name for path in site.index.parent.iterdir()) == [
        "checker.js",
        "index.html",
        "questions",
    ]
    assert not any(name.startswith("code-") for name in variants_in(site))
    bundles = re.findall(rb'= "(.*)";', (site.index.parent / "checker.js").read_bytes())
    listed = b"".join(gzip.decompress(b64decode(bundle)).partition(b"\n")[0] for bundle in bundles)
    assert b"site/grader/" in listed and not re.search(rb"site/(solutions|exercises|workings|sympy)/", listed)


def test_workers_write_the_same_site(own, tmp_path):
    pages = [export_practice(own, "norms", out=f"{jobs}", variants=2, jobs=jobs).index for jobs in (1, 2)]
    assert pages[0].read_bytes() == pages[1].read_bytes()


def test_topics_come_in_the_order_of_a_course_with_the_instructors_own_first(own):
    page = export_practice("entropy", "bayes-rule", "norms", own, out="site", variants=1).index.read_text()
    areas = json.loads(re.search(r'id="site">(.*?)</script>', page)[1])["areas"]
    assert [(area["name"], [topic["name"] for topic in area["topics"]]) for area in areas] == [
        ("This course", ["Sharing out", "Other <b>forms</b>"]),
        ("Foundations", ["Linear algebra", "Probability"]),
        ("Supervised learning", ["Decision trees"]),
    ]


def test_a_folder_that_is_not_the_sites_own_is_refused(tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "index.html").write_text("My course")
    build(tmp_path / "built", 1)
    for out, cause in [
        ("web", "would be lost"),
        ("built", "must not get"),
        (".", "must not get"),
        ("set3.yaml", "a file"),
    ]:
        result = run("export", "practice", "norms", "--out", out)
        assert result.exit_code and cause in result.output
    assert (tmp_path / "web" / "index.html").read_text() == "My course"
