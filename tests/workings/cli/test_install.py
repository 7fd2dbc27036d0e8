"""Workings as users get it: from a wheel or a git URL, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from grader import PACKAGES

ROOT = Path(__file__).parents[3]
TRAP = "open(__file__ + '.ran', 'w'); raise SystemExit('the course file ran')\n"


def call(*words, **settings):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, **settings)


def installed(folder, source):
    """The scripts folder of a fresh environment. It borrows our dependencies, but not our checkout."""
    checkout = folder / "checkout"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "git":
        for words in ("init", "add .", "-c user.name=Test -c user.email=test@example.org commit -m Test"):
            call("git", *words.split(), cwd=checkout, check=True)
    origin = f"git+{checkout.as_uri()}" if source == "git" else checkout
    call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, origin, check=True)
    venv.create(folder / "env", symlinks=True)
    scripts = folder / "env" / "bin"
    call(*pip, "--python", scripts / "python", "install", "--no-deps", *folder.glob("*.whl"), check=True)
    (next(folder.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(checkout)
    return scripts


@pytest.mark.skipif(os.name != "posix", reason="uses a POSIX environment's layout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_builds_and_grades_beside_a_courses_own_files(tmp_path, source):
    scripts, course = installed(tmp_path, source), tmp_path / "course"
    assert call(scripts / "workings", "init", course).returncode == 0
    for name in ("solutions.py", "grader.py", "exercises/__init__.py", "templates/__init__.py"):
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(TRAP)
    (course / "templates" / "entropy.md.j2").write_text("{{ 1 / 0 }}")
    (course / "ps1.yaml").write_text((course / "ps1.yaml").read_text() + "  - code-entropy\n")
    command = [scripts / "workings"] if source == "wheel" else [scripts / "python", "-m", "workings"]
    for words in (
        "build ps1.yaml --roster roster.csv --out ps1 --jobs 2",
        "grade ps1 ps1/private/solutions --out results --jobs 2 --fail-under 100",
    ):
        done = call(*command, *words.split(), cwd=course)
        assert done.returncode == 0, done.stdout + done.stderr
    assert (course / "ps1" / "students" / "ada" / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert (
        "grader.py hides the package" in call(scripts / "python", "-c", "import workings", cwd=course).stderr
    )
    (course / "grader.py").unlink()
    assert "solutions.py hides" in call(scripts / "python", "-c", "import workings", cwd=course).stderr
    assert not list(course.rglob("*.ran"))
    assert len(list(tmp_path.glob("env/lib/*/site-packages/*/py.typed"))) == len(PACKAGES)
