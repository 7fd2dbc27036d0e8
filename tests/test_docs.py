"""The manual's links, names and examples."""

import json
import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import workings
from exercises.catalogue.listing import INDEX
from workings.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
README = PAGES[ROOT / "README.md"]


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", PAGES[page])
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", text)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in README] == []


def test_every_python_name_is_public():
    named = {name for text in PAGES.values() for name in re.findall(r"\bworkings\.(\w+)", text)}
    assert len(named) > 10
    assert named - set(workings.__all__) == set()


def test_every_command_has_the_options_that_it_is_shown_with():
    unknown = []
    for page, text in PAGES.items():
        for line in re.findall(r"(?m)(?:^|`|\$ )workings ([a-z][^`\n#]*)", text):
            command, words = main, line.split()
            while words and hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            options = {
                name for parameter in command.params for name in parameter.opts + parameter.secondary_opts
            }
            unknown += [(page.name, flag) for flag in re.findall(r"--[a-z-]+", line) if flag not in options]
    assert unknown == []


WRITER = runpy.run_path(str(ROOT / "docs" / "write_catalogue.py"))


@pytest.mark.parametrize("entry", workings.catalogue(), ids=lambda entry: entry["name"])
def test_an_exercises_page_is_as_make_catalogue_would_write_it(entry):
    name = f"catalogue/{entry['name']}.md"
    assert PAGES.get(ROOT / "docs" / name) == WRITER["page"](entry)[name]


def test_the_catalogues_indexes_are_as_make_catalogue_would_write_them():
    assert json.loads(INDEX.read_bytes()) == WRITER["listing"]()
    assert PAGES[ROOT / "docs" / "catalogue.md"] == WRITER["index"]()


@pytest.mark.parametrize(
    "page", ["README.md", "docs/instructors.md", "docs/own-questions.md", "docs/student-code.md"]
)
def test_a_pages_first_assignment_builds(page, tmp_path):
    (tmp_path / "set.yaml").write_text(blocks(PAGES[ROOT / page], "yaml")[0], encoding="utf-8")
    built = workings.build(
        tmp_path / "set.yaml", variants=1, out=tmp_path / "out", formats="md", seed=1, jobs=1
    )
    assert built.new == ("variant-1",)


def test_the_readmes_commands_lead_from_nothing_to_full_marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [session] = [block for block in blocks(README, "sh") if block.startswith("workings init")]
    for program, *arguments in (shlex.split(line, comments=True) for line in session.splitlines()):
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            result = CliRunner().invoke(main, arguments)
            assert result.exit_code == 0, result.output
    assert re.search(r"Mean of those marked: (\d+) out of \1\.", result.output)


def test_the_instructors_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks(PAGES[ROOT / "docs" / "instructors.md"], "python")[0], {})
    assert "3 marked" in capsys.readouterr().out
