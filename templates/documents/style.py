"""The layouts, and an instructor's changes to them."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
)
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from grader.errors import WorkingsError, suggest
from grader.files import decode
from templates.documents.assets import base64, checker_name, maths_font, scripts

BUILT_IN = Path(__file__).parent.parent / "layout"
_EXPECTED = {
    "accent": 'a colour such as "#1f3a5f"',
    "paper": '"a4", "a5" or "letter"',
    "font": "a font's name, in quotes",
    "font_size": "10, 11 or 12",
    "header": "text, in quotes",
}


class Style(BaseModel):
    """`style.toml`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    accent: str = Field(default="#1f3a5f", pattern="^#[0-9A-Fa-f]{6}$")
    paper: Annotated[Literal["a4", "a5", "letter"], BeforeValidator(lambda name: str(name).lower())] = "a4"
    font: str = Field(default="", pattern=r"^[\w .+-]*$")
    font_size: Literal[10, 11, 12] = 11
    header: str = ""


def _read_style(path: Path) -> Style:
    try:
        return Style.model_validate(tomllib.loads(decode(path.read_bytes())))
    except tomllib.TOMLDecodeError as error:
        raise WorkingsError(f'{path}: {error}. Write each setting like this: paper = "letter"') from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        if name in _EXPECTED:
            raise WorkingsError(f"{path}: {name} must be {_EXPECTED[name]}.") from None
        raise WorkingsError(f"{path}: there is no setting {name!r}. {suggest(name, _EXPECTED)}") from None


class Layouts:
    """Ours, behind any of the same name in `overrides`. Ours are always there as `workings/NAME`."""

    def __init__(self, overrides: Path | None) -> None:
        def own(name: str) -> tuple[str, str, None] | None:
            if overrides and (path := overrides / name).is_file():
                return decode(path.read_bytes()), str(path), None
            return None

        built_in = FileSystemLoader(BUILT_IN)
        loader = ChoiceLoader([PrefixLoader({"workings": built_in}), FunctionLoader(own), built_in])
        environment = self._environment = Environment(
            loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
        )
        self._overrides = overrides
        self.style = _read_style(overrides / "style.toml") if overrides and own("style.toml") else Style()
        # TeX, Typst and CSS are full of Jinja's delimiters, so their files are included as they stand.
        self.source: Callable[[str], str] = cache(
            lambda name: loader.get_source(environment, name)[0].strip()
        )
        environment.globals.update(
            source=self.source,
            style=self.style,
            scripts=scripts,
            maths_font=maths_font,
            checker_name=checker_name,
            base64=base64,
        )

    def is_replaced(self, name: str) -> bool:
        return self._overrides is not None and (self._overrides / name).is_file()

    def call(self, name: str, macro: str, *arguments: Any) -> str:
        return str(getattr(self._environment.get_template(name).module, macro)(*arguments))

    def fill(self, name: str, **values: Any) -> str:
        try:
            return self._environment.get_template(name).render(values) + "\n"
        except TemplateSyntaxError as error:
            raise WorkingsError(f"{error.filename}, line {error.lineno}: {error.message}") from None
        except TemplateError as error:
            raise WorkingsError(f"The layout {name} in {self._overrides} failed: {error}.") from None
        except RecursionError:
            raise WorkingsError(f'The layout {name} extends itself. Extend "workings/{name}".') from None


@cache
def layouts(overrides: Path | None) -> Layouts:
    return Layouts(overrides)
