"""A sheet in each format. A format is a function from a sheet to its files."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape
from mimetypes import guess_type
from operator import methodcaller
from pathlib import Path
from typing import Literal

from exercises import printing
from grader.errors import AuthorError, WorkingsError, suggest
from templates.content import QuestionText, SheetText
from templates.documents.latex import declarations
from templates.documents.markdown import convert, lift
from templates.documents.pandoc import Target, find_pandoc
from templates.documents.pdf import check_font, compile_pdf, typst_text
from templates.documents.sizes import Page, has_level_rows
from templates.documents.stored_views import SOLUTION_VIEWS, question_views, views_json
from templates.documents.style import layouts
from templates.documents.view import QuestionView, SheetView, how_to_answer, passages, view
from templates.figures import Exhibit, Picture
from templates.figures.tikz import latex_text

NAMELESS_PAGE = "page.html"
"""The HTML sheet without the student's name, from which the class page is made."""


def _html_image(figure: Exhibit, source: str) -> str:
    width = round(figure.frame[2] * 1.5)
    return f'<img src="{escape(source)}" alt="{escape(figure.alt)}" width="{width}" style="max-width:100%">'


def data_url(figure: Exhibit) -> str:
    return f"data:{guess_type(figure.name)[0]};base64,{b64encode(figure.content).decode()}"


_WRITERS: dict[Target, tuple[Callable[[str], str], Callable[[Exhibit], str]]] = {
    "html": (escape, methodcaller("html")),
    "latex": (latex_text, methodcaller("tikz")),
    "typst": (typst_text, methodcaller("typst")),
}


def _figures(sheet: SheetText) -> dict[str, Exhibit]:
    owners = (sheet.figures, *(question.figures for question in sheet.questions))
    return {name: figure for figures in owners for name, figure in figures.items()}


def _view(sheet: SheetText, target: Target, overrides: Path | None) -> SheetView:
    plain, draw = _WRITERS[target]
    own = layouts(overrides)
    rules = how_to_answer(sheet, own, boxes=target == "html")
    places = {text: where for where, text in [*passages(sheet), ("how-to-answer.md.j2", rules)]}
    figures = _figures(sheet)
    converted = convert(places, figures, target, draw)

    def markup(text: str) -> str:
        written = converted[text].checked(places[text])
        return _unmeasured(written, text, figures, Page.of(own)) if target == "typst" else written

    return view(sheet, own.style.header, rules, markup, plain)


def _unmeasured(typst: str, markdown: str, figures: Mapping[str, Exhibit], page: Page) -> str:
    """Tell the macros what they need not measure."""
    if "#gallery[" in typst and page.holds_each(markdown, figures):
        typst = typst.replace(
            "#gallery[", f"#gallery(fits: true, level: {has_level_rows(markdown)})[".lower()
        )
    if "#wide(" in typst and page.holds_each_step(markdown):
        typst = typst.replace("#wide(", "#wide(fits: true, ")
    return typst


def _stem(sheet: SheetText) -> str:
    return "solution" if sheet.is_solution else "sheet"


def _markdown(sheet: SheetText, overrides: Path | None) -> dict[str, bytes]:
    def checked(text: str) -> str:
        if faults := lift(text).faults:
            raise AuthorError(
                f"In {next(where for where, found in passages(sheet) if found == text)}, {faults[0]}."
            )
        return text

    own = layouts(overrides)
    shown = view(sheet, own.style.header, how_to_answer(sheet, own, boxes=False), checked, printing.text)
    text = own.fill("sheet.md.j2", sheet=shown)
    pictures = {name: figure.content for name, figure in _figures(sheet).items() if name in text}
    return {f"{_stem(sheet)}.md": text.encode(), **pictures}


def _latex(sheet: SheetText, overrides: Path | None) -> dict[str, bytes]:
    shown = _view(sheet, "latex", overrides)
    draft = layouts(overrides).fill("sheet.tex.j2", sheet=shown, characters="", links=False)
    links = r"\href{" in draft or r"\url{" in draft
    text = layouts(overrides).fill("sheet.tex.j2", sheet=shown, characters=declarations(draft), links=links)
    files = {name: each.content for name, each in _figures(sheet).items() if isinstance(each, Picture)}
    return {f"{_stem(sheet)}.tex": text.encode(), **{name: files[name] for name in files if name in text}}


def _html(sheet: SheetText, overrides: Path | None) -> dict[str, bytes]:
    shown = _view(sheet, "html", overrides)
    pages = {f"{_stem(sheet)}.html": shown}
    if not sheet.is_solution:
        pages[f"private/{NAMELESS_PAGE}"] = replace(shown, student_name="")
    files = {name: layouts(overrides).fill("sheet.html.j2", sheet=page) for name, page in pages.items()}
    stored = SOLUTION_VIEWS if sheet.is_solution else f"private/{question_views(sheet.code)}"
    return {name: text.encode() for name, text in files.items()} | {stored: views_json(shown)}


def question_view(question: QuestionText) -> QuestionView:
    """A question, or its solution, in HTML: what `page.question_html` shows."""
    return _view(SheetText("", "", "", "", (question,)), "html", None).questions[0]


def _pdf(sheet: SheetText, overrides: Path | None) -> dict[str, bytes]:
    own = layouts(overrides)

    check_font(own.style.font, overrides)
    fitting = set(Page.of(own).fitting(sheet))
    source = own.fill(
        "sheet.typ.j2", sheet=_view(sheet, "typst", overrides), fitting=fitting, paper_code=sheet.paper_code
    )
    return {f"{_stem(sheet)}.pdf": compile_pdf(source, overrides)}


FORMATS = {"md": _markdown, "tex": _latex, "html": _html, "pdf": _pdf}


def require(formats: Iterable[str]) -> None:
    """Raise now if one of these formats does not exist or cannot be made on this machine."""
    for name in formats:
        if name not in FORMATS:
            raise WorkingsError(f"There is no format {name!r}. {suggest(name, FORMATS)}")
        if name != "md":
            find_pandoc()


def render(sheet: SheetText, formats: Sequence[str], overrides: Path | None = None) -> dict[str, bytes]:
    """The sheet's files, by name. One whose name starts with `private/` is not for the student's folder."""
    require(formats)
    folder = overrides.absolute() if overrides and overrides.is_dir() else None
    return {name: data for kind in formats for name, data in FORMATS[kind](sheet, folder).items()}


def fragment(
    markdown: str,
    figures: Mapping[str, Exhibit],
    math: Literal["mathml", "tex"] = "mathml",
    image: Callable[[Exhibit], str] | None = None,
) -> str:
    r"""HTML for another page. `math="tex"` leaves formulas in `\( \)` and `\[ \]`.

    Figures are within it, unless `image` gives each one's address, as `data_url` does.
    """
    draw = (lambda figure: _html_image(figure, image(figure))) if image else methodcaller("html")
    return convert([markdown], figures, "html", draw, mathjax=math == "tex")[markdown].checked("the text")


def fragment_css() -> str:
    """The styles for the tables, figures and MathML of a `fragment`."""
    return layouts(None).source("content.css")


def problems(sheet: SheetText) -> list[str]:
    """What would be printed wrongly in some format."""
    places = {text: where for where, text in passages(sheet)}
    found = [
        f"In {places[text]}, {fault}."
        for text, converted in convert(places, _figures(sheet), "typst", methodcaller("typst")).items()
        for fault in (*converted.faults, *lift(text).doubts)
    ]
    try:
        if not found:
            _pdf(sheet, None)
    except AuthorError as error:
        found.append(str(error))
    return list(dict.fromkeys(found))
