"""The marking desk's screens. Questions and their boxes come from the page that students have."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.records.decisions import signed
from templates.documents.assets import modules
from templates.documents.page import HEADLINES, prose, stylesheet
from templates.documents.style import layouts
from templates.documents.view import PartView

_HERE = Path(__file__).parent


def _boxes(part: PartView) -> str:
    return layouts(None).call("entry.html.j2", "entry", part, "What the answer says")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"signed": signed, "boxes": _boxes, "headlines": HEADLINES}
    environment.filters["prose"] = lambda text: Markup(prose(text))
    return environment


def fill(screen: str, **values: Any) -> str:
    return _environment().get_template(f"{screen}.html.j2").render(values)


@cache
def assets() -> dict[str, tuple[str, str]]:
    """Each one's text and media type, by name."""
    styles = stylesheet() + (_HERE / "desk.css").read_text(encoding="utf-8")
    scripts = {name: (source, "text/javascript") for name, source in modules("desk.js", [_HERE]).items()}
    icon = (_HERE / "icon.svg").read_text(encoding="utf-8")
    return {"desk.css": (styles, "text/css"), "icon.svg": (icon, "image/svg+xml"), **scripts}
