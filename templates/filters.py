"""What question templates can call. Filters give LaTeX, for use between `$` signs, unless they say not."""

from collections.abc import Callable, Iterable
from typing import Any

from exercises import printing
from exercises.parts.basic import numbered


def math(value: Any) -> str:
    """Markdown: a number, or LaTeX, between `$` signs."""
    return f"${value if isinstance(value, str) else printing.num(value)}$"


def name(value: object) -> str:
    """Markdown: a name as a symbol."""
    return math(printing.sym(value))


def table(header: Iterable[Any] | None, rows: Iterable[Iterable[Any]], labels: Iterable[Any] = ()) -> str:
    """A Markdown table. A cell is Markdown or a number; `labels` go in a first column of their own."""
    body = [list(row) for row in rows]
    if labels := list(labels):
        body = [[label, *row] for label, row in zip(labels, body, strict=True)]
    head = [""] * len(body[0]) if header is None else list(header)
    if any(len(row) != len(head) for row in body):
        raise ValueError(f"a table has {len(head)} headings but a row of another length")
    is_words = [
        any(isinstance(row[i], str) and row[i][:1].isalpha() for row in body) for i in range(len(head))
    ]
    lines = [head, [":--" if words else ":-:" for words in is_words], *body]
    cells = [[cell if isinstance(cell, str) else math(cell) for cell in line] for line in lines]
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in cells) + "\n\n"


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        printing.added,
        printing.braces,
        printing.bracketed,
        printing.by,
        printing.carried,
        printing.dec,
        printing.equals,
        printing.frac,
        printing.listing,
        printing.mat,
        printing.members,
        printing.num,
        printing.result,
        printing.sym,
        printing.syms,
        printing.text,
        printing.vec,
        math,
        name,
    )
}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "table": table,
    "numbered": numbered,
    "independence": printing.independence,
    "zip": lambda *lists: list(zip(*lists, strict=True)),
}
