"""Markdown with `$maths$` and figures, converted to HTML, LaTeX or Typst.

Formulas and figures are lifted out first, and a private-use character stands in for each. What remains is
mostly the same for every student, so pandoc converts it once.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import get_args

from grader.errors import AuthorError
from templates.documents.maths import Formula, for_mathjax, typeset
from templates.documents.pandoc import Target, pandoc
from templates.documents.reuse import Remembered
from templates.figures import Exhibit

_FIRST_FORMULA, _FIRST_FIGURE = 0xF0000, 0x100000
_MARK = re.compile("[\U000f0000-\U0010ffff]")
_FORMULA_MARK = re.compile("[\U000f0000-\U000fffff]")
_PUNCTUATED = re.compile("[(]?[\U000f0000-\U000fffff][.,;:?)]+")
_HEADINGS = re.compile("<thead>.*?</thead>")
_TOKEN = re.compile(
    r"""(?=[ `~\\!$])(?:
      (?P<code>^[ ]{0,3}(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?s:.*?)(?:^[ ]*(?P=fence)[`~]*[ ]*$|\Z)
      | (?P<ticks>`++)(?:[^\n]|\n(?!\n))+?(?<!`)(?P=ticks)(?!`))
    | (?P<command>\\[A-Za-z]{2,}) | \\.
    | !\[(?:\\.|[^\]\\])*+\]\((?P<figure>[^()\s]+)\)
    | \$\$(?P<displayed>(?:\\(?s:.)|[^$\\])++)\$\$
    | \$(?![\s$])(?P<inline>(?:\\.|[^$`\\\n]|\n(?!\n))++)(?<!\s)\$
    | (?P<dollar>\$))""",
    re.VERBOSE | re.MULTILINE,
)
_PRICE = re.compile(r"\$\d[\d,.]*(?:[;:)]|\s+[A-Za-z]{2}|(?<=[.,])\s|$)")
_PROSE = {target: Remembered(partial(pandoc, "prose", target)) for target in get_args(Target)}
_CODE = re.compile(r"<code>.*?</code>|\\begin\{verbatim\}.*?\\end\{verbatim\}|```.*?```", re.DOTALL)


@dataclass(frozen=True)
class Lifted:
    prose: str
    formulas: tuple[Formula, ...]
    figures: tuple[str, ...]
    faults: tuple[str, ...]
    """What would be printed wrongly in every format."""
    doubts: tuple[str, ...]
    """What an exercise should not contain, although we can print it."""

    def formulas_in(self, prose: str) -> list[Formula]:
        codes = map(ord, _MARK.findall(prose))
        return [self.formulas[code - _FIRST_FORMULA] for code in codes if code < _FIRST_FIGURE]

    def figures_in(self, prose: str) -> list[int]:
        return [code - _FIRST_FIGURE for code in map(ord, _MARK.findall(prose)) if code >= _FIRST_FIGURE]


def _excerpt(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:120]}…"


@lru_cache(maxsize=512)
def lift(markdown: str) -> Lifted:
    formulas: list[Formula] = []
    figures: list[str] = []
    faults: list[str] = []
    doubts: list[str] = []

    def stand_in(token: re.Match[str]) -> str:
        source, start = token.string, token.start()
        if token["figure"]:
            figures.append(token["figure"])
            return chr(_FIRST_FIGURE + len(figures) - 1)
        if tex := token["inline"] or token["displayed"]:
            formulas.append(formula := Formula(" ".join(tex.split()), displayed=not token["inline"]))
            if "|" in tex and source.startswith("|", source.rfind("\n", 0, start) + 1):
                doubts.append(rf"the | in {formula} ends a table's cell in Markdown: write \mid or \vert")
            if ("%" in tex or "#" in tex) and re.search(r"(?<!\\)[%#]", tex):
                faults.append(f"a % or # in {_excerpt(str(formula))} needs a backslash before it")
            return chr(_FIRST_FORMULA + len(formulas) - 1)
        if token["dollar"] and not _PRICE.match(source, start) and not faults:
            faults.append(
                f"the $ at {_excerpt(source[start:].splitlines()[0])!r} starts no formula: "
                r"leave no space just inside a pair of $ signs, and write \$ for a dollar"
            )
        if token["command"]:
            doubts.append(f"{token['command']} is outside $ signs, so it is printed as it stands")
        return token[0]

    prose = _TOKEN.sub(stand_in, _MARK.sub("\ufffd", markdown))
    return Lifted(prose, tuple(formulas), tuple(figures), tuple(faults), tuple(doubts))


@dataclass(frozen=True)
class Converted:
    text: str
    faults: tuple[str, ...]

    def checked(self, where: str) -> str:
        if self.faults:
            raise AuthorError(f"In {where}, {self.faults[0]}.")
        return self.text


def convert(
    texts: Iterable[str],
    figures: Mapping[str, Exhibit],
    target: Target,
    draw: Callable[[Exhibit], str],
    *,
    mathjax: bool = False,
) -> dict[str, Converted]:
    """Each text in the target's markup. With `mathjax`, formulas are left as TeX for the page to set."""
    texts = list(texts)
    return {
        text: _illustrated(converted, lift(text).figures, figures, draw) if "![" in text else converted
        for text, converted in zip(texts, _converter(target, mathjax)(texts), strict=True)
    }


@cache
def _converter(target: Target, mathjax: bool) -> Remembered[Converted]:
    return Remembered(partial(_without_figures, target, mathjax), most=1000)


def _without_figures(target: Target, mathjax: bool, texts: Sequence[str]) -> list[Converted]:
    lifted = list(map(lift, texts))
    maths = iter(typeset([formula for piece in lifted for formula in piece.formulas], target))
    converted = []
    for piece, prose in zip(lifted, _PROSE[target]([piece.prose for piece in lifted]), strict=True):
        fillings, faults = {}, list(piece.faults)
        headings = "".join(_HEADINGS.findall(prose))
        for code, formula in enumerate(piece.formulas, _FIRST_FORMULA):
            if not (filling := next(maths)):
                faults.append(f"{_excerpt(str(formula))} has an unknown command, or unbalanced braces")
            elif chr(code) in headings:
                filling = _named(filling)
            fillings[chr(code)] = for_mathjax(formula) if mathjax else filling
        if len(set(_MARK.findall(prose))) < len(fillings) + len(piece.figures):
            faults.append("a row of a table has more cells than its header, so some would be dropped")
        if any(_MARK.search(code) for code in _CODE.findall(prose)):
            faults.append("a line with maths is indented by four spaces, which makes it code")
        if target == "html" and not mathjax:  # Browsers would break a line between MathML and its full stop.
            prose = _PUNCTUATED.sub(r'<span style="white-space:nowrap">\g<0></span>', prose)
        converted.append(Converted(_filled(prose, _FORMULA_MARK, fillings), tuple(faults)))
    return converted


def _illustrated(
    converted: Converted, names: Sequence[str], figures: Mapping[str, Exhibit], draw: Callable[[Exhibit], str]
) -> Converted:
    drawn = {
        chr(code): draw(figures[name]) for code, name in enumerate(names, _FIRST_FIGURE) if name in figures
    }
    faults = (
        f"the picture {name} cannot be shown: write it as ![what it shows](file.png)"
        for name in names
        if name not in figures
    )
    return Converted(_filled(converted.text, _MARK, drawn), (*converted.faults, *faults))


def _named(mathml: str) -> str:
    """A screen reader announces a column by its heading's name, and MathML has none of its own."""
    words = re.sub("<[^>]*>", " ", mathml).replace('"', "&quot;").split()
    return mathml.replace("<math", f'<math aria-label="{" ".join(words)}"', 1)


def _filled(prose: str, marks: re.Pattern[str], fillings: Mapping[str, str]) -> str:
    return marks.sub(lambda mark: fillings.get(mark[0], ""), prose).strip()
