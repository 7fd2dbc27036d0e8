"""Markdown with maths as plain text, for the comments of an answers file and for a terminal."""

import re
from textwrap import indent

_SYMBOLS = dict(
    pair.split("=")
    for pair in """
    alpha=α beta=β gamma=γ delta=δ Delta=Δ epsilon=ε eta=η theta=θ lambda=λ mu=μ pi=π sigma=σ tau=τ phi=φ
    psi=ψ ell=ℓ sum=Σ prod=Π nabla=∇ partial=∂ infty=∞ times=× cdot=· mid=| perp=⊥ top=T approx=≈ le=≤ leq=≤
    ge=≥ geq=≥ ne=≠ neq=≠ to=→ rightarrow=→ leftarrow=← Rightarrow=⇒ in=∈ cap=∩ cup=∪ emptyset=∅ pm=± neg=¬
    lnot=¬ land=∧ wedge=∧ lor=∨ vee=∨ oplus=⊕ odot=⊙ propto=∝ lVert=‖ rVert=‖ lvert=| rvert=| lfloor=⌊
    rfloor=⌋ lceil=⌈ rceil=⌉ dots=… ldots=… cdots=… setminus=∖ left= right= displaystyle= quad= qquad=
    """.split()
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_GROUP = r"\{([^{}]*)\}"
_MATHS = re.compile(r"(?<!\\)\$\$?(.+?)(?<!\\)\$\$?", re.DOTALL)


def _tight(text: str) -> str:
    return text if re.fullmatch(r"[\w.∞∂]+", text := text.strip()) else f"({text})"


def _innermost(found: re.Match[str]) -> str:
    command, first, second = found[1] or "", found[2], found[3]
    if command.endswith("frac"):
        return f"{_tight(first)}/{_tight(second)}" if second is not None else found[0]
    rest = "" if second is None else f"{{{second}}}"
    if command in ("_", "^"):
        return command + _tight(first) + rest
    if command == "√":
        return f"√{_tight(first)}{rest}"
    return (f"{first}\N{COMBINING CIRCUMFLEX ACCENT}" if command == r"\hat" else first) + rest


def _maths(tex: str) -> str:
    tex = re.sub(r"\\begin\{[bp]matrix\}\s*(.*?)\s*\\end\{[bp]matrix\}", r"[\1]", tex, flags=re.DOTALL)
    tex = re.sub(r"\\(begin|end)\{\w+\}", "", tex)
    tex = re.sub(r"\s*\\\\\s*", "; ", tex).replace(r"\|", "‖")
    tex = re.sub(r"\s*(?<!\\)&\s*", " ", tex).replace(r"\{", "⦃").replace(r"\}", "⦄")
    tex = re.sub(r"\\sqrt(?:\[(\w+)\])?", lambda root: (root[1] or "").translate(_RAISED) + "√", tex)
    tex = re.sub(
        r"\\([lr]Vert|[lr]vert)\b ?", lambda bar: _SYMBOLS[bar[1]], re.sub(r" (?=\\r[Vv]ert)", "", tex)
    )
    tex = re.sub(r"\\([A-Za-z]+)", lambda word: _SYMBOLS.get(word[1], word[0]), tex)
    pattern = re.compile(
        rf"(\\(?:[dt]?frac|text\w*|math\w+|operatorname|hat|bar)|[_^√])?{_GROUP}(?:{_GROUP})?"
    )
    while (simpler := pattern.sub(_innermost, tex)) != tex:
        tex = simpler
    tex = re.sub(r"\\[,;: ]", " ", tex).replace(r"\!", "").replace("\\", "")
    return re.sub(r" +", " ", tex).replace("⦃", "{").replace("⦄", "}").strip()


def _words(markdown: str) -> str:
    markdown = re.sub(r"!\[((?:\\.|[^\]\\])*)\]\([^)]*\)", r"[Picture: \1]", markdown)
    markdown = re.sub(r"(?<![\\\w])(\*\*?)(?=\S)(.+?)(?<=[^\s\\])\1(?!\w)", r"\2", markdown)
    return re.sub(r"\\(\W|_)", r"\1", markdown)


def plain(markdown: str) -> str:
    r"""
    >>> plain(r"Find *just* $P(X_{1} \mid \text{rain}) \times \frac{1}{\sqrt{2}} + \lVert x \rVert_\infty$.")
    'Find just P(X_1 | rain) × 1/(√2) + ‖x‖_∞.'
    """
    pieces = _MATHS.split(markdown)
    return "".join(_maths(piece) if i % 2 else _words(piece) for i, piece in enumerate(pieces))


def one_line(markdown: str) -> str:
    """A prompt without its tables and pictures, which only the sheet can show."""
    lines = [line for line in markdown.splitlines() if not line.startswith(("|", "![", "```"))]
    return " ".join(plain(" ".join(lines)).split())


def for_terminal(markdown: str) -> str:
    """Plain text with the columns of each table lined up, and code left as it is."""
    pieces = re.split(r"(?ms)^```\w*\n(.*?)^```$", markdown)
    return "".join(
        indent(piece, "    ") if i % 2 else "\n\n".join(map(_paragraph, piece.split("\n\n")))
        for i, piece in enumerate(pieces)
    )


def _paragraph(markdown: str) -> str:
    if not markdown.startswith("| "):
        return plain(markdown)
    header, _, *body = [
        [plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in markdown.splitlines()
    ]
    widths = [max(map(len, column)) for column in zip(header, *body, strict=False)]
    rows = [header, ["─" * width for width in widths], *body] if any(header) else body
    return "\n".join("  " + "  ".join(map(str.rjust, row, widths)) for row in rows)
