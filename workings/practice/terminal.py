"""Practice on a terminal, or from piped answers."""

import sys
from contextlib import suppress
from textwrap import fill, indent
from typing import Any

import click

from grader.page.tries import Feedback, PracticePart
from templates.documents.view import PartView
from templates.plain import for_terminal, terminal_width
from workings.practice.question import PracticeQuestion, viewed
from workings.practice.session import Practice
from workings.support.printable import counted, printable

_COMMANDS = {
    "pass": "give up this part",
    "solution": "give up the rest, and see the worked solution",
    "skip": "another question, without the solution",
    "again": "the same exercise with new numbers",
    "progress": "your score in each topic",
    "help": "this list",
    "quit": "stop (so do Ctrl-C and Ctrl-D)",
}
_ALIASES = {"?": "help", "exit": "quit", "next": "skip"}
_LEAVING = ("skip", "again", "quit")
_SIGNS = {
    "correct": ("✓", "green"),
    "incorrect": ("✗", "red"),
    "partial": ("~", "yellow"),
    "retry": ("!", "yellow"),
    "unmarked": ("•", "blue"),
}
_LONGEST_LINE = 100_000
"""Far past the grader's limit, which is the one that a student is told of."""
_BAR = 10


def _say(text: str, margin: str = "", **style: Any) -> None:
    wrapped = fill(
        printable(text),
        terminal_width(),
        initial_indent=margin,
        subsequent_indent=margin,
        break_on_hyphens=False,
    )
    click.secho(wrapped, **style)


def _show(markdown: str, label: str = "") -> None:
    """Markdown after a blank line, hanging from its part's label."""
    if not markdown:
        return
    lead = label and f"{label} "
    text = indent(printable(for_terminal(markdown, terminal_width() - len(lead))), " " * len(lead))
    click.echo("\n" + click.style(lead, bold=True) + text[len(lead) :])


def _heading(text: str) -> None:
    click.secho("\n" + f"── {printable(text)} ".ljust(terminal_width(), "─"), bold=True, fg="cyan")


def _tell(feedback: Feedback, margin: str) -> None:
    sign, colour = _SIGNS[feedback.tone]
    _say(f"{sign} {feedback.headline}", margin, fg=colour, bold=True)
    if feedback.read_as:
        _say(f"Read as: {feedback.read_as}", margin + "  ")
    if feedback.message:
        _say(feedback.message, margin + "  ")
    if feedback.again:
        _say(f"{feedback.invitation} Or type pass.", margin + "  ", dim=True)


def _command(line: str, part: PracticePart | None) -> str | None:
    """The command that a line is, unless the word could be meant as the answer. `:skip` always is one."""
    word = line.strip().lower().removeprefix(":")
    word = _ALIASES.get(word, word)
    if word not in _COMMANDS:
        return None
    return None if part and ":" not in line and not part.kind.by_hand and part.read(line).read_as else word


def _runs_on(text: str) -> bool:
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}")) or text.rstrip().endswith((",", ";"))


class _Sitting:
    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self._is_typed = sys.stdin.isatty()
        self._held: list[str] = []

    def run(self) -> None:
        _say("Type an answer and press Enter. You can also type skip, solution, help or quit.", dim=True)
        same = None
        while True:
            question = self._practice.question(exercise=same)
            command = self._ask(question) or self._solve(question)
            if command == "quit":
                return
            same = question.exercise.name if command == "again" else None

    def _ask(self, question: PracticeQuestion) -> str | None:
        """Put each part. The result is the command, if any, with which the student left the question."""
        shown = viewed(question.text)
        _heading(f"{shown.title or question.exercise.title} · {question.exercise.topic}")
        _show(shown.stem)
        if question.advice:
            click.echo()
            _say(question.advice, dim=True)
        for part, text in zip(question.parts, shown.parts, strict=True):
            if part.is_open:
                _show(_with_options(text), part.label)
                _say(f"Answer with {text.hint or part.kind.hint()}.", _margin(part), dim=True)
            while part.is_open:
                line, command = self._reply(f"{_margin(part)}> ", part)
                if command in _LEAVING:
                    return command
                if command:
                    (question if command == "solution" else part).give_up()
                elif line.strip():
                    _tell(part.answer(line), _margin(part))
        return None

    def _solve(self, question: PracticeQuestion) -> str | None:
        solution = viewed(question.solution)
        _heading("Worked solution")
        _show(solution.working)
        for part, text in zip(question.parts, solution.parts, strict=True):
            _show(f"{text.working}\n\nAnswer: {text.answer}", part.label)
        _show(solution.parts[-1].meaning)
        click.echo()
        _say(f"{question.result} ({question.exercise.name}, seed {question.seed})".strip(), bold=True)
        _say("Press Enter for the next question, or type again or quit.", dim=True)
        line, command = self._reply("> ", None)
        if line.strip() and not command and not self._is_typed:
            self._held.append(line)  # A script need not press Enter: this answers the next question.
        return command

    def _reply(self, prompt: str, part: PracticePart | None) -> tuple[str, str | None]:
        """An answer, or a command that bears on the question."""
        while (command := _command(line := self._line(prompt), part)) in ("help", "progress"):
            if command == "progress":
                _show_progress(self._practice, list(self._practice.topics))
                continue
            for word, meaning in _COMMANDS.items():
                click.echo(f"  {word:<10}{meaning}")
        if part and not command and (part.kind.entry().multiline or part.kind.entry().rows):
            while _runs_on(line) and (more := self._line(prompt.replace(">", "…"))).strip():
                if (command := _command(more, part)) in (*_LEAVING, "pass", "solution"):
                    return more, command
                line += f"\n{more}"
            return line, None
        return line, command

    def _line(self, prompt: str) -> str:
        if self._is_typed:
            return input(prompt)
        if not (line := self._held.pop() if self._held else sys.stdin.readline(_LONGEST_LINE)):
            raise EOFError
        rest = line
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        line = line.lstrip("\ufeff").rstrip("\r\n")
        click.echo(prompt + printable(line[:200]))
        return line


def _margin(part: PracticePart) -> str:
    return " " * (len(part.label) + 1) if part.label else ""


def _with_options(part: PartView) -> str:
    return "\n\n".join([part.prompt, *(f"{letter}. {option}" for letter, option in part.options)]).strip()


def _show_progress(practice: Practice, topics: list[str]) -> None:
    standing = practice.standing()
    for topic in topics:
        tally, name = standing.topic(topic), printable(topic).ljust(max(map(len, topics)))
        if tally.percent is None:
            click.echo(f"  {name}  not tried")
        else:
            bar = ("█" * round(tally.percent * _BAR / 100)).ljust(_BAR, "░")
            click.echo(
                f"  {name}  {bar} {tally.percent:>3}% of the last {counted(len(tally.recent), 'part')}"
            )


def in_terminal(practice: Practice) -> None:
    """Ask questions until the student stops or the input ends."""
    if reconfigure := getattr(sys.stdin, "reconfigure", None):
        with suppress(OSError):
            reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (It gives `input` the arrow keys, to mend an earlier try.)
    with suppress(EOFError, KeyboardInterrupt):
        _Sitting(practice).run()
    click.echo()
    if credits := [credit for topic in practice.credits.values() for credit in topic]:
        right = sum(credit == 1 for credit in credits)
        _say(f"In all, {right} of {counted(len(credits), 'part')} right at the first try.", bold=True)
        _show_progress(practice, list(practice.credits))
