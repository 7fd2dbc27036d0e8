import pytest
from hypothesis import given
from hypothesis import strategies as st

from templates.plain import for_terminal, one_line, plain


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{2} x", "(1/2)x"),
        (r"\frac{1}{2}^2", "(1/2)^2"),
        (r"e^{-2x}", "e^(-2x)"),
        (r"\sqrt{x + 1} - \sqrt{2} y", "√(x + 1) - √2 y"),
        (r"\frac{\partial L}{\partial w_1}", "∂L/∂w_1"),
        (r"\begin{bmatrix} 1 & -2 \\ 3 & 4 \end{bmatrix}", "[1, -2; 3, 4]"),
        (r"\{A, B\} \not\in \unknown", "{A, B} ∉ unknown"),
    ],
)
def test_a_formula_on_one_line_keeps_its_meaning(tex, text):
    assert plain(f"${tex}$") == text


def test_a_prompt_leaves_out_tables_and_pictures():
    assert (
        one_line("Find *it*.\n\n| a |\n|---|\n| 1 |\n\n![A graph](g.svg)\n\nUse `x*y*z`.")
        == "Find it. Use `x*y*z`."
    )


def test_a_terminal_gets_a_line_for_each_row_of_a_matrix():
    assert for_terminal(r"$$A = \begin{bmatrix} 1 & -20 \\ 3 & 4 \end{bmatrix}$$", 60).splitlines() == [
        "    A = ⎡ 1  -20 ⎤",
        "        ⎣ 3    4 ⎦",
    ]


def test_a_wide_table_is_cut_into_slices_that_repeat_its_first_column():
    cells = [f"cell{number}" for number in range(12)]
    rows = [["x", *cells], ["--:"] * 13, ["y", *cells]]
    text = for_terminal("\n".join(f"| {' | '.join(row)} |" for row in rows), 40)
    assert max(map(len, text.splitlines())) <= 40
    assert [
        cell for line in text.splitlines() if line.startswith("  y") for cell in line.split()[1:]
    ] == cells


def test_a_picture_is_given_by_its_description():
    assert "Arrows: A → B; B → C." in for_terminal("![A graph. Arrows: A to B; B to C.](g.svg)", 60)


_PIECES = (
    r"$ $$ { } ^ _ & \\ \frac \sqrt [ ] \left( \right) \begin{cases} \end{cases} \text x 1 | ` - >".split()
)


@given(st.lists(st.sampled_from([*_PIECES, " ", "\n", "\n\n"]), max_size=14).map("".join))
def test_broken_markup_is_still_shown(text):
    for markdown in (text, f"${text}$", f"$${text}$$"):
        assert "\n" not in plain(markdown)
        assert all(line == line.rstrip() for line in for_terminal(markdown, 40).splitlines())
