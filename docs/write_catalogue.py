"""Write docs/catalogue.md and its pages from the exercises themselves. Run it with `make catalogue`."""

import json
import re
from itertools import groupby
from pathlib import Path

import workings
from exercises.choices import usual_part
from exercises.registry import Registry

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `make catalogue`. -->"


def _for_github(markdown: str) -> str:
    """GitHub reads backslashes and underscores in maths as Markdown unless the maths is fenced."""
    markdown = re.sub(r"(?s)\$\$(.+?)\$\$", lambda maths: f"\n```math\n{maths[1].strip()}\n```\n", markdown)
    return re.sub(r"(?<!\\)\$([^$\n]+)\$", r"$`\1`$", markdown).replace("](", "](figures/")


def _section(exercise: dict, files: dict[str, str]) -> str:
    shown = workings.show(exercise["name"], seed=1)
    files.update(
        {f"catalogue/figures/{n}": f.svg() for n, f in shown.text.figures.items() if n in shown.question}
    )
    lines = [f"## {exercise['name']}", "", exercise["summary"], ""]
    if exercise["options"]:
        lines += ["| option | default | meaning |", "|---|---|---|"]
        for name, option in exercise["options"].items():
            default = "" if option["default"] is None else f"`{json.dumps(option['default']).strip(chr(34))}`"
            lines.append(f"| `{name}` | {default} | {option['help'].replace('|', chr(92) + '|')} |")
        lines.append("")
    if not any(part.is_code for part in shown.parts):
        names = ", ".join(f"`{part.name}`" for part in shown.parts)
        usual = usual_part(Registry()[exercise["name"]], {})
        lines += [f"The sample's parts: {names}. [An exam](../exams.md) asks `{usual}` by default.", ""]
    return "\n".join([*lines, "**Sample**", "", _for_github(shown.question), ""])


def pages() -> dict[str, str]:
    """The text of each file, by its path within docs/."""
    files: dict[str, str] = {}
    index = [
        f"{NOTICE}\n# The catalogue\n",
        "Each link leads to the exercise's options and a sample. An option with no default is drawn",
        "unless you pin it. `workings show NAME --seed 1` prints the sample's worked solution.",
    ]
    for topic, group in groupby(workings.catalogue(), key=lambda exercise: exercise["topic"]):
        exercises, page = list(group), f"catalogue/{re.sub(r'[^a-z]+', '-', topic.lower())}.md"
        files[page] = "\n".join([f"{NOTICE}\n# {topic}\n", *(_section(e, files) for e in exercises)])
        index += [f"\n## {topic}\n", "| exercise | asks |", "|---|---|"]
        index += [
            f"| [{e['name']}]({page}#{e['name']}) | {e['summary'].replace('|', chr(92) + '|')} |"
            for e in exercises
        ]
    return files | {"catalogue.md": "\n".join(index) + "\n"}


if __name__ == "__main__":
    for stale in DOCS.glob("catalogue/**/*.*"):
        stale.unlink()
    for name, text in pages().items():
        (DOCS / name).parent.mkdir(parents=True, exist_ok=True)
        (DOCS / name).write_text(text, encoding="utf-8")
