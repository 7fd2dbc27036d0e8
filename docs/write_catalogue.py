"""Write docs/catalogue.md and the index for `workings list`, and a page for each named exercise, or all."""

import ast
import json
import re
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import workings
from exercises.catalogue.listing import INDEX, TOPICS
from exercises.choices import usual_part
from exercises.exercise import Exercise
from exercises.registry import Registry
from templates.question_text import story_names
from workings.authoring.showing import options_of, seeded_variant

DOCS = Path(__file__).resolve().parent
NOTICE = "<!-- Written by `make catalogue`. -->"


def _for_github(markdown: str, name: str) -> str:
    """GitHub reads backslashes and underscores in maths as Markdown unless the maths is fenced."""
    markdown = re.sub(r"(?s)\$\$(.+?)\$\$", lambda maths: f"\n```math\n{maths[1].strip()}\n```\n", markdown)
    return re.sub(r"(?<!\\)\$([^$\n]+)\$", r"$`\1`$", markdown).replace("](", f"](figures/{name}.")


def _cell(text: str) -> str:
    return text.replace("|", r"\|")


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _sources(exercise: Exercise) -> str:
    """Links to the exercise's own file, and to the mathematics that it imports."""
    modules = {
        node.module if node.module != "solutions" else f"solutions.{alias.name}"
        for node in ast.walk(ast.parse(exercise.source.read_bytes()))
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("solutions")
        for alias in node.names
    }
    links = [
        f"[`{name}`](../../{name.replace('.', '/')}.py)" for name in sorted(modules - {"solutions.errors"})
    ]
    own = f"[Its source](../../{exercise.source.resolve().relative_to(DOCS.parent).as_posix()})"
    return f"{own} uses {', '.join(links)}." if links else f"{own}."


def page(entry: dict) -> dict[str, str]:
    """An exercise's page and its pictures, by their paths within docs/."""
    name = entry["name"]
    exercise, shown = Registry()[name], workings.show(name, seed=1)
    lines = [f"{NOTICE}\n# {name}", "", entry["summary"], ""]
    if entry["options"]:
        lines += ["| option | default | meaning |", "|---|---|---|"]
        for called, option in entry["options"].items():
            default = "" if option["default"] is None else f"`{json.dumps(option['default']).strip(chr(34))}`"
            lines.append(f"| `{called}` | {default} | {_cell(option['help'])} |")
        lines.append("")
    if not any(part.is_code for part in shown.parts):
        names, usual = _code(part.name for part in shown.parts), usual_part(exercise, {})
        lines += [f"The sample's parts: {names}. [An exam](../exams.md) asks `{usual}` by default.", ""]
    if stories := story_names(seeded_variant(exercise, 1, {})):
        lines += [f"Its `story:` may be {_code(stories)}.", ""]
    lines += [_sources(exercise), "", "## Sample", "", _for_github(shown.question, name), ""]
    figures = {file: figure for file, figure in shown.text.figures.items() if file in shown.question}
    pictures = {f"catalogue/figures/{name}.{file}": figure.svg() for file, figure in figures.items()}
    return {f"catalogue/{name}.md": "\n".join(lines), **pictures}


def listing() -> list[dict]:
    return [
        {
            "name": one.name,
            "title": one.title,
            "topic": one.topic,
            "summary": one.summary,
            "options": options_of(one),
        }
        for one in sorted(Registry(), key=lambda one: TOPICS.index(one.topic))
    ]


def index() -> str:
    lines = [
        f"{NOTICE}\n# The catalogue\n",
        "Each link leads to the exercise's options and a sample. An option with no default is drawn unless",
        "you pin it. `workings show NAME --seed 1` prints the sample's worked solution, and",
        "`workings list WORD` searches.",
    ]
    for topic, entries in groupby(workings.catalogue(), key=lambda entry: entry["topic"]):
        lines += [f"\n## {topic}\n", "| exercise | asks |\n|---|---|"]
        lines += [f"| [{e['name']}](catalogue/{e['name']}.md) | {_cell(e['summary'])} |" for e in entries]
    return "\n".join(lines) + "\n"


def write(names: list[str]) -> None:
    for pattern in [f"catalogue/**/{name}.*" for name in names or ["*"]]:
        for stale in list(DOCS.glob(pattern)):
            stale.unlink()
    INDEX.write_text("[\n" + ",\n".join(map(json.dumps, listing())) + "\n]\n", encoding="utf-8")
    files = {"catalogue.md": index()}
    for entry in workings.catalogue():
        if entry["name"] in names or not names:
            files |= page(entry)
    for name, text in files.items():
        (DOCS / name).parent.mkdir(parents=True, exist_ok=True)
        (DOCS / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write([Registry()[name].name for name in sys.argv[1:]])
