"""TeX formulas in each format. pandoc converts them; here we mend what it is known to get wrong."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from html import escape
from typing import NamedTuple, get_args

from templates.documents.pandoc import Target, pandoc
from templates.documents.reuse import ByShape, Remembered

_LONG = 22
"""The `length` above which a formula may be too wide for its line."""
_UNPRINTED = re.compile(
    r"\\(?:left|right|[dt]?frac|text|math[a-z]+|operatorname)(?![a-z])|\\(?:begin|end)\{\w+\}|[{}^_ ]"
)
_SPACED = re.compile(
    r"[=+<>&-]|\\(?:times|cdot|approx|mid|perp|quad|qquad|[lg]eq?|\w*arrow|log|ln|exp|max|min|tanh|sum|prod)"
)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_OPENS = frozenset(["{", "(", "[", r"\{", r"\left", r"\begin"])
_CLOSES = frozenset(["}", ")", "]", r"\}", r"\right", r"\end"])
_INDEPENDENT = re.compile(r"\\perp\s*(?:\\!\s*)+\\perp(?![A-Za-z])")
_FUNCTION = re.compile(r"\\(?:log|ln|exp|tanh|sin|cos|max|min)(?![A-Za-z])(?:_(?:\w|\{[^{}]*\}))?+")
_DOUBLE_TACK = '<mo rspace="0">⊥</mo><mo lspace="0" style="margin-left:-0.55em">⊥</mo>'
_TYPST_SYMBOL = re.compile(r'"(?:\\.|[^"\\])*"|[a-z][a-z.]+|\\.|∥')
_TYPST_SYMBOLS = {
    # The bars of a norm are not relations: those are spaced, and take their subscript underneath.
    "parallel": ' class("normal", bar.v.double)',
    "∥": ' class("normal", bar.v.double)',
    r"\|": ' class("normal", bar.v)',
    # Names from an earlier or a later Typst than ours.
    "ident": "≡",
    "tilde.eqq": "≅",
    "tack.tt": "⫫",
    "tack.rr": "⊨",
}
_WIDE = {
    "html": ('<span class="wide">', " ", "</span>"),
    "latex": (r"\begin{wide}\exhibit{", "}\n\\exhibit{", r"}\end{wide}"),
    "typst": ("#wide(", ", ", ");"),
}


class Formula(NamedTuple):
    tex: str
    displayed: bool = False

    def __str__(self) -> str:
        return f"$${self.tex}$$" if self.displayed else f"${self.tex}$"


def for_mathjax(formula: Formula) -> str:
    return (r"\[{}\]" if formula.displayed else r"\({}\)").format(escape(formula.tex, quote=False))


def typeset(formulas: Sequence[Formula], target: Target) -> list[str]:
    """Each formula in the target's markup, or nothing where it is not TeX that pandoc can read."""
    return _TYPESETTERS[target]([_style(formula) + formula.tex for formula in formulas])


def _style(formula: Formula) -> str:
    """In the line, displayed, or displayed and perhaps too wide."""
    return "I" if not formula.displayed else "W" if length(formula.tex) > _LONG else "D"


def _typeset(target: Target, styled: Sequence[str]) -> list[str]:
    reader: Target = "html" if target == "html" else "typst"
    formulas = [(Formula(text[1:], displayed=text[0] != "I"), text[0] == "W") for text in styled]
    requests = [_requests(formula, wide, reader) for formula, wide in formulas]
    replies = iter(_READERS[reader]([request for group in requests for request in group]))
    return [
        _assemble(formula, wide, [next(replies) for _ in group], target)
        for (formula, wide), group in zip(formulas, requests, strict=True)
    ]


_READERS = {reader: Remembered(partial(pandoc, "formulas", reader)) for reader in get_args(Target)}
_TYPESETTERS = {target: ByShape(partial(_typeset, target)) for target in get_args(Target)}


def steps(tex: str) -> list[str]:
    r"""A chain of equations, cut where a line may break.

    >>> steps(r"P(A = 1) = \frac{1}{3} \approx 0.333")
    ['P(A = 1) ', '= \\frac{1}{3} ', '\\approx 0.333']
    """
    pieces, depth, before = [""], 0, ""
    for token in _TOKEN.findall(tex):
        depth += (token in _OPENS) - (token in _CLOSES)
        if depth < 0 or (depth == 0 and token in ("&", r"\\", r"\displaystyle")):
            return [tex]
        relation = token in ("=", r"\approx", r"\Rightarrow") and before not in (r"\not", ":", "^", "_")
        # A lone letter stays with its value.
        if depth == 0 and len(pieces[-1].strip()) > 1 and relation:
            pieces.append("")
        pieces[-1] += token
        if depth == 0 and token in (r"\quad", r"\qquad"):
            pieces.append("")
        before = token if token.strip() else before
    return [piece for piece in pieces if piece.strip()] if depth == 0 else [tex]


@lru_cache(maxsize=4096)
def length(tex: str) -> float:
    """A generous guess at the width of a formula's longest line, in ems."""
    if tex.count(r"\begin") == 1 and tex.startswith(r"\begin") and tex.endswith("}") and r"\\" in tex:
        # Aligned columns can be as wide as two of the lines.
        return sum(sorted(map(length, tex.split(r"\\")))[-2:])
    glyphs = "".join(token[-1] for token in _TOKEN.findall(_UNPRINTED.sub(" ", tex)) if token != " ")
    return 0.56 * len(glyphs) + 0.8 * len(_SPACED.findall(tex)) + 0.3 * sum(map(str.isupper, glyphs))


def _requests(formula: Formula, wide: bool, reader: Target) -> tuple[str, ...]:
    if not formula.displayed and _NUMBER.fullmatch(formula.tex):
        return ()
    tex = _before_mathml(formula.tex) if reader == "html" else _before_typst(formula.tex)
    if wide:
        return tuple(f"D{step}" for step in steps(tex))
    return (("D" if formula.displayed else "I") + tex,)


def _before_mathml(tex: str) -> str:
    def spaced(function: re.Match[str]) -> str:
        """Browsers put no space around the name of a function."""
        before = re.search(r"(?<![\\A-Za-z])[A-Za-z]\s*$|[\d})]\s*$", tex[: function.start()])
        after = re.match(r"\s*(?!\\left|\\big|\\[,;!])[\\A-Za-z\d]", tex[function.end() :])
        return (r"\," if before else "") + function[0] + (r"\," if after else "")

    return _FUNCTION.sub(spaced, tex)


def _before_typst(tex: str) -> str:
    tex = _INDEPENDENT.sub("⫫", tex)
    # Older pandocs write a thick space as none at all, and then the vector (1, 25) looks like a decimal.
    tex = re.sub(r"(?<!\\)\\;", r"\\:", tex)
    tex = re.sub(r"(?<!\\)\\(?:!|(?:[bB]igg?[lr]?|hline|boxed)(?![A-Za-z]))", " ", tex)
    tex = re.sub(r"\\begin\{cases\}.*?\\end\{cases\}", lambda cases: cases[0].replace(" &", r" &\quad "), tex)
    # An array is written as bare rows, which would swallow whatever stands beside it.
    tex = re.sub(r"\\begin\{array\}\{[^{}]*\}", r"\\begin{matrix}", tex).replace(
        r"\end{array}", r"\end{matrix}"
    )
    tex = tex.replace(r"\begin{vmatrix}", r"\left|\begin{matrix}").replace(
        r"\end{vmatrix}", r"\end{matrix}\right|"
    )
    return tex.replace(r"\parallel", r"\mathrel{‖}")


def _assemble(formula: Formula, wide: bool, replies: Sequence[str], target: Target) -> str:
    if not replies:
        return str(formula) if target == "latex" else _plain_number(formula.tex, target)
    # pandoc only warns of TeX that it cannot read, and prints it as text.
    if not all("<math" in reply if target == "html" else reply.startswith("$") for reply in replies):
        return ""
    if target == "html":
        pieces = [_after_mathml(reply, wide) for reply in replies]
    elif target == "typst" and wide and len(replies) == 1 and r"\begin" in formula.tex:
        return f"#shrunk({_after_typst(replies[0], wide=False)});"
    elif target == "typst":
        pieces = [_after_typst(reply, wide) for reply in replies]
    elif wide:
        pieces = [rf"$\displaystyle {step}$" for step in steps(formula.tex)]
    else:
        pieces = [rf"\[{formula.tex}\]" if formula.displayed else str(formula)]
    before, between, after = _WIDE[target] if wide else ("", "", "")
    return before + between.join(pieces) + after


def _plain_number(tex: str, target: Target) -> str:
    """Most formulas on a sheet are bare numbers, which are far quicker to set as text."""
    number = tex.replace("-", "−")
    return number if target == "html" else f'#"{number}";'


def _after_mathml(reply: str, wide: bool) -> str:
    reply = re.sub(
        r'<annotation.*</annotation>|</?semantics>| xmlns="[^"]*"| display="inline"',
        "",
        reply,
        flags=re.DOTALL,
    )
    reply = re.sub(r'(<mo stretchy="\w+") form="\w+">[∥‖]', r'\1 lspace="0" rspace="0">‖', reply)
    # A font's prime is already raised, and as a superscript it all but vanishes.
    reply = re.sub(
        r"<msup>(<mi>.</mi>)<m[oi]>([′″])</m[oi]></msup>", r"<mrow>\1<mtext>\2</mtext></mrow>", reply
    )
    reply = re.sub(r"<mo>[⊥⟂]</mo>(?:<mspace[^>]*></mspace>)+<mo>[⊥⟂]</mo>", _DOUBLE_TACK, reply)
    return reply.replace('display="block"', 'displaystyle="true"') if wide else reply


def _after_typst(reply: str, wide: bool) -> str:
    reply = _TYPST_SYMBOL.sub(lambda found: _TYPST_SYMBOLS.get(found[0], found[0]), reply)
    if wide:
        return f"${reply[1:-1].strip()}$"
    # In a line of text, a matrix's entries would be as small as subscripts.
    return f"$display(#{reply}.body)$" if "mat(" in reply and not reply.startswith("$ ") else reply
