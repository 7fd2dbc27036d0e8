"""A made-up sheet with one of everything that a layout must print."""

from dataclasses import replace
from fractions import Fraction

from templates.content import PartText, QuestionText, SheetText
from templates.figures import FIGURES

NAME = "Zoë O'Brien_#1 & 李明"
NUMBER = {"kind": "number"}
GRAPH = FIGURES["graph"]([("D", "G"), ("I", "G"), ("I", "X1"), ("G", "T′")], shaded=["G"])
PICTURES = [
    GRAPH,
    FIGURES["tree"](("Wind & rain", {"<5%": "Yes", "Strong": ("x_1 <= 2.5", {True: "+", False: "No"})})),
    FIGURES["layers"]([["x1", "x2"], ["σ"]], {("x1", "σ"): Fraction(-1, 2), ("x2", "σ"): "w_2"}, {"σ": 1}),
    FIGURES["plot"]({"+": [(1, 2, "A")], "−": [(3, 1, "B")]}, {"fit": [(0, 0), (4, 3)]}, "x_1", "mean error"),
]
TABLE = "| $I$ | $P(S \\mid I)$ |\n|:--|:-:|\n| low | $0.95$ |\n| high | $-0.2$ |"
BARE_TABLE = "| | |\n|--:|--:|\n| - | 1. |\n| [a] | = |"
CHAIN = " = ".join(r"-\frac{9}{14}\log_2\frac{9}{14} - \frac{5}{14}\log_2\frac{5}{14}" for _ in range(5))
MATHS = r"""
$\|x\|_2$, $\lVert x \rVert_\infty + \left\| x \right\|_2^2 + |a|^2$, $A \perp\!\!\!\perp B \mid C$,
$A \not\perp \{B, C\}$, $2 \log_2 3 + \bigl(\hat y\bigr) \times 5\%$, $\operatorname{Gain}(S, \text{a\_b})$
and $\frac{\partial E}{\partial w_1} \cap T'$ cost \$5.

$$\begin{aligned} a &= \begin{bmatrix} 1 & -2 \\ 3 & 4 \end{bmatrix}^\top \mathbf{x} \\
&\approx \left\lfloor \frac{a}{b} \right\rfloor \end{aligned}$$

$$f(x) = \begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}$$
"""


def shown(figure):
    return f"![a picture]({figure.name})"


def part(label, form=NUMBER, prompt="Find $x$.", **more):
    return PartText(label, Fraction(1), prompt, form, **more)


def question(number, stem, *parts, **more):
    figures = {figure.name: figure for figure in PICTURES if figure.name in stem}
    return QuestionText(number, "A title", stem, parts or (part(str(number)),), figures=figures, **more)


def sheet_of(*questions, **changes):
    return replace(SheetText("Problem set 3", "ada", NAME, "7K3M-Q2", questions), **changes)


SHEET = sheet_of(
    question(
        1,
        "\n\n".join(["A network and its tables.", shown(GRAPH), *[TABLE] * 4, BARE_TABLE]),
        part("1a", {"kind": "number", "cancels": True}),
        part("1b", {"kind": "boolean"}, "Is $D \\perp I \\mid G$?"),
        part("1c", {"kind": "matrix", "rows": ["low", "<b>"], "columns": ["s0", "s1"]}, "Fill in the table."),
        part("1d", {"kind": "vector", "entries": ["w1", "w2"], "tolerance": "1/20"}),
    ),
    question(2, f"{MATHS}\n$${CHAIN}$$", part("2", {"kind": "text"}, "Explain why.")),
    question(
        3,
        "\n\n".join(map(shown, PICTURES[1:]))
        + "\n\n- one\n- two <i>\n\n```python\ndef f(x):\n    return '$x$'\n```",
        part("3a", {"kind": "function"}, "Write `f`."),
        part(
            "3b", {"kind": "choice", "options": ["p", "q"], "lettered": True}, options=(r"$\frac{1}{2}$", "q")
        ),
    ),
    instructions="Due on **Friday**. See [the notes](https://example.org/a_b#c).",
)
SOLUTION = replace(
    SHEET,
    is_solution=True,
    questions=tuple(
        replace(
            asked,
            working="First, some working.",
            parts=tuple(replace(one, working=f"So\n\n$${CHAIN}$$", answer="$0.9403$") for one in asked.parts),
        )
        for asked in SHEET.questions
    ),
)
