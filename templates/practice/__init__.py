"""The practice page. It is the same on a static site and behind `practice --web`."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from templates.documents.assets import scripts
from templates.documents.page import stylesheet

CHECKER, NUMPY = "checker.js", "numpy.js"
"""Where the page looks for the runtime."""

_HERE = Path(__file__).parent
_GENERATOR = "Workings practice"


def practice_page(
    title: str, areas: list[dict[str, Any]], *, has_checker: bool = True, is_served: bool = False
) -> str:
    environment = Environment(loader=FileSystemLoader(_HERE), undefined=StrictUndefined, autoescape=True)
    return environment.get_template("page.html.j2").render(
        title=title,
        generator=_GENERATOR,
        icon=b64encode((_HERE / "icon.svg").read_bytes()).decode(),
        style=stylesheet() + (_HERE / "practice.css").read_text(encoding="utf-8"),
        site={"areas": areas, "hasChecker": has_checker, "isServed": is_served, "scripts": [CHECKER, NUMPY]},
        scripts=scripts("practice.js", _HERE),
    )


def is_practice_page(page: bytes) -> bool:
    return f'<meta name="generator" content="{_GENERATOR}">'.encode() in page
