"""LaTeX as the plain text that means the same."""

import re

from grader.errors import Unreadable
from grader.notation.limits import check_depth


def _words(text: str) -> list[str]:
    return text.split()


def _each(commands: str, plain: str) -> dict[str, str]:
    return dict.fromkeys(_words(commands), plain)


GREEK = dict(
    zip(
        _words(
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
            "phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
        ),
        "αβγδεζηθικλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ",
        strict=True,
    )
)
_SYMBOLS = {
    **GREEK,
    **{
        name: name
        for name in _words(
            "ln log lg exp sin cos tan sec csc cot sinh cosh tanh sech arctan max min arg { } % _ &"
        )
    },
    **dict(
        zip(
            _words(
                "times div pm prime infty prec lt gt lfloor rfloor lceil rceil langle rangle lbrace rbrace "
                "lbrack rbrack partial nabla ell varepsilon varphi vartheta therefore checkmark in cup"
            ),
            "×/±'∞<<>⌊⌋⌈⌉⟨⟩{}[]∂∇lεφθ∴✓∈∪",
            strict=True,
        )
    ),
    **_each("left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr", ""),
    **_each("( ) [ ] ! displaystyle textstyle limits rm bf hline toprule midrule bottomrule", ""),
    **_each(", ; : quad qquad", " "),
    **_each("cdot ast", "*"),
    **_each("approx simeq sim cong approxeq", "≈"),
    **_each("mid vert lvert rvert", "|"),
    **_each("| Vert lVert rVert", "||"),
    **_each("emptyset varnothing empty", "∅"),
    **_each("top intercal", "T"),
    **_each("dots ldots cdots", "..."),
    **_each("ne neq", "≠"),
    **_each("le leq leqslant", "≤"),
    **_each("ge geq geqslant", "≥"),
    **_each("to rightarrow Rightarrow implies", "→"),
    **_each("perp bot indep", "⊥"),
    **_each("neg lnot", "¬"),
    **_each("wedge land", "∧"),
    **_each("vee lor", "∨"),
    " ": " ",
}
_STYLES = _words(
    "mathrm mathbf mathit mathsf mathtt mathcal mathbb boldsymbol bm vec operatorname underline "
    "text textrm textbf textit texttt textnormal mbox ensuremath num"
)
_FRACTIONS = frozenset({"frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"})
_MATRICES = frozenset({"matrix", "bmatrix", "pmatrix", "Bmatrix", "smallmatrix", "array", "tabular"})
_DISPLAYS = frozenset({"equation", "displaymath", "math", "align", "aligned"})

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_THIN_SPACE_IN_NUMBER = re.compile(r"(?<=\d)\\,(?=\d{3}(?!\d))")
_ROW_SPACING = re.compile(r"(?<=\\\\)\[[\d.]+(?:pt|mm|em|ex)\]")
_MIXED_NUMBER = re.compile(r"(?<![\w.,^])(\d+) *\\[dt]?frac *(?:\{(\d+)\} *\{(\d+)\}|(\d)(\d))")
_RECURRING = re.compile(r"(?<![\d.,])(\d{1,9}\.\d{0,9})\\(?:overline|bar)\{(\d{1,9})\}(?!\d)")


def _recurring(match: re.Match[str]) -> str:
    start, period = match.groups()
    places = len(start.partition(".")[2])
    return f"({start} + {period}/{'9' * len(period)}{'0' * places})"


def plain(text: str) -> str:
    r"""Translate the commands that we know. Others are left for the grammar to name.

    >>> plain(r"$\dfrac{1}{\sqrt[3]{x}} \cdot \mathrm{e}$")
    '((1)/(root(x, 3))) * e'
    """
    text = _ROW_SPACING.sub("", _THIN_SPACE_IN_NUMBER.sub("", text))
    text = _RECURRING.sub(_recurring, text)
    # Whether this is a sum or a product is for the grammar to decide, as it does for "1 1/2".
    text = _MIXED_NUMBER.sub(lambda m: f"{m[1]} {m[2] or m[4]}/{m[3] or m[5]}", text)
    return _Translator(text).until(None, 0).strip()


class _Translator:
    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.findall(text)[::-1]
        self.open_matrices = 0

    def until(self, closer: str | None, depth: int) -> str:
        pieces: list[str] = []
        while self.tokens:
            token = self.tokens.pop()
            if token == closer:
                return "".join(pieces)
            if token == "\\over":
                check_depth(depth)
                return f"(({''.join(pieces)})/({self.until(closer, depth + 1)}))"
            pieces.append(self.translate(token, depth))
        if closer:
            raise Unreadable(f'A bracket is left open: a "{closer}" is missing.')
        return "".join(pieces)

    def next_is(self, token: str) -> bool:
        """Pass any spaces, and take the token if it comes next."""
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def argument(self, command: str, depth: int) -> str:
        if self.next_is("{"):
            return self.until("}", depth + 1)
        if not self.tokens:
            raise Unreadable(f"Something is missing after \\{command}.")
        return self.translate(self.tokens.pop(), depth + 1)

    def translate(self, token: str, depth: int) -> str:
        check_depth(depth)
        if token == "{":
            return "{" + self.until("}", depth + 1) + "}"
        if token in ("$", "~") or (token == "\n" and self.open_matrices):
            return " "
        if token == "&" and not self.open_matrices and self.tokens[-1:] in (["="], ["\\approx"]):
            return ""
        return self.command(token[1:], depth) if token[0] == "\\" else token

    def command(self, name: str, depth: int) -> str:
        if name in _FRACTIONS:
            return f"(({self.argument(name, depth)})/({self.argument(name, depth)}))"
        if name == "binom":
            return f"binomial({self.argument(name, depth)}, {self.argument(name, depth)})"
        if name == "sqrt":
            if self.next_is("["):
                index = self.until("]", depth + 1)
                return f"root({self.argument(name, depth)}, {index})"
            if self.next_is("("):
                return "sqrt("
            return f"sqrt({self.argument(name, depth)})"
        if name in ("boxed", "fbox"):
            return f" {self.argument(name, depth)} "
        if name in _STYLES:
            return self.argument(name, depth)
        if name in ("hat", "widehat"):
            return self.argument(name, depth) + "\N{COMBINING CIRCUMFLEX ACCENT}"
        if name in ("begin", "end"):
            return self.environment(name, depth)
        if name in ("color", "hspace"):
            self.argument(name, depth)
            return " "
        if name in ("\\", "cr"):
            return ";" if self.open_matrices else "\n"
        symbol = _SYMBOLS.get(name, f"\\{name}")
        runs_on = len(symbol) > 1 and symbol[-1].isalpha() and self.tokens and self.tokens[-1].isalnum()
        return f"{symbol} " if runs_on else symbol

    def environment(self, edge: str, depth: int) -> str:
        name = self.argument(edge, depth).rstrip("*")
        if name in _DISPLAYS:
            return ""
        if name not in _MATRICES:
            raise Unreadable(f"The LaTeX environment {name[:20]!r} cannot be read. Use bmatrix for a matrix.")
        if edge == "end":
            self.open_matrices -= 1
            return "]"
        self.open_matrices += 1
        if name in ("array", "tabular"):
            self.argument(edge, depth)  # how the columns are aligned
        return "["
