"""Markdown with maths as plain text, for the comments of an answers file and for a terminal."""

from templates.plain.prose import for_terminal, one_line, plain, terminal_width
from templates.plain.steps import as_lines

__all__ = ["as_lines", "for_terminal", "one_line", "plain", "terminal_width"]
