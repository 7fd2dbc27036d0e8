"""The students' guide to typing answers, whose examples are tested."""

from pathlib import Path

_TEXT = (Path(__file__).parents[1] / "docs" / "typing-answers.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in _TEXT.split("\n## ")[1:])
