"""Getting Python for the browser, and what a build does with it."""

import gzip
import json
import os
import sys
from base64 import b64decode

import pytest

import workings
from tests.workings.pages.course import build
from workings.support.runtime import NoRuntime, fetching, runtime


def paths_in(script):
    bundles = (gzip.decompress(b64decode(line.split(b'"')[1])) for line in script.splitlines())
    return [path for bundle in bundles for path, _ in json.loads(bundle.partition(b"\n")[0])]


def test_a_build_has_one_checker_and_it_holds_only_the_grader_of_ours(course):
    (checker,) = (course / "set").rglob("checker-*")
    paths = paths_in(checker.read_bytes())
    packages = {path.split("/")[1] for path in paths if path.startswith("site/")}
    assert {"grader", "numpy", "pydantic"} <= packages
    assert not packages & {"solutions", "exercises", "templates", "workings", "sympy"}
    assert not any(path.startswith("site/grader/analysis") for path in paths)
    assert max(path.stat().st_size for path in course.glob("set/students/*/*")) < 300_000


def test_with_no_network_the_build_says_so_and_a_later_one_adds_the_checker(
    tmp_path, monkeypatch, runtime_on
):
    with monkeypatch.context() as offline:
        offline.setenv("WORKINGS_RUNTIME", str(tmp_path / "cache"))
        offline.setenv("PIP_NO_INDEX", "1")
        summary = build(tmp_path, ["entropy"], students="ada").summary()
    assert "cannot show how they are read" in summary and "pip failed" in summary
    assert (tmp_path / "set/students/ada/sheet.html").is_file()
    assert "cannot show how they are read" in workings.hand_out(tmp_path / "set", out=tmp_path).summary()

    (stale := tmp_path / "set/checker-00000000.js").touch()
    with runtime_on():
        build(tmp_path, ["entropy"], students="ada")
    assert len(list(tmp_path.glob("set/checker-*.js"))) == 1 and not stale.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the made-up npm is a shell script")
def test_a_file_that_is_not_the_pinned_one_is_never_run_or_kept(tmp_path, monkeypatch):
    scripts = {
        "npm": "mkdir -p node_modules/pyodide; echo other > node_modules/pyodide/pyodide.mjs",
        "node": f"touch '{tmp_path}/ran'",
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.defpath}")
    monkeypatch.setenv("WORKINGS_RUNTIME", str(tmp_path / "cache"))
    monkeypatch.setattr(fetching, "_libraries", lambda scratch: {})
    with pytest.raises(NoRuntime, match=r"pyodide\.mjs is not the file that Pyodide published"):
        runtime()
    assert not (tmp_path / "ran").exists() and not list(tmp_path.rglob("*.js"))
