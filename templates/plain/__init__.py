"""Markdown with maths as plain text, for the comments of an answers file and for a terminal."""

from templates.plain.prose import for_terminal, one_line, plain, terminal_width

__all__ = ["for_terminal", "one_line", "plain", "terminal_width"]
