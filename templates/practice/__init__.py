"""The practice page: its layouts, and the files that they link to."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from templates.documents.style import BUILT_IN as SHEETS

_HERE = Path(__file__).parent
_ENVIRONMENT = Environment(
    loader=FileSystemLoader([_HERE, SHEETS]),
    undefined=StrictUndefined,
    # The sheets' answer boxes are given finished markup, and escape the rest themselves.
    autoescape=lambda name: name != "entry.html.j2",
    trim_blocks=True,
    lstrip_blocks=True,
)

ASSETS = {
    "content.css": (SHEETS / "content.css", "text/css"),
    "entry.js": (_HERE / "entry.js", "text/javascript"),
    "practice.css": (_HERE / "practice.css", "text/css"),
    "practice.js": (_HERE / "practice.js", "text/javascript"),
    "icon.svg": (_HERE / "icon.svg", "image/svg+xml"),
}


def fill(name: str, /, **values: Any) -> str:
    return _ENVIRONMENT.get_template(name).render(values)
