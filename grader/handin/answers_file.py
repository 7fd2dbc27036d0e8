"""`answers.txt`: writing it, and reading it back as students really save it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from string import ascii_lowercase
from types import MappingProxyType

from grader.handin.labels import Label, Labels
from grader.records.codes import plain_code
from grader.records.key import PublicPart

BY_HAND = "text"
"""The kind of answer that a person marks."""

INDENT = "    "

_MOST_CODES = 5
_MOST_WRAPS = 12
_LINE_END = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]")
_HEADER = re.compile(
    r"[*_]*(?:(?P<sheet>sheet(?: code)?)|(?P<student>student(?: id| number)?)"
    r"|(?:student )?name|id|date|e-?mail)[*_]*\s*[:=：][*_]*(?P<value>.*)",
    re.IGNORECASE,
)
_RULE = re.compile(r"([-=_*~—–])\1{2,}|```\w*")
_TITLE = re.compile(r"[^\W\d][^=\d]{3,}(\w\d|[(\[][\d.]+ (marks?|points?|pts)[)\]])?")
_REMARK = re.compile(r"\s#(?!\d)")
"""`epoch #5` has none. Nor has `a \\#b`, which is how the page saves whatever else is typed in a box."""
_ESCAPED_HASH = re.compile(r"(?<!\S)\\#")


@dataclass(frozen=True)
class Stray:
    """A line that belongs to no part."""

    line: int
    text: str


@dataclass(frozen=True)
class AnswersFile:
    student: str = ""
    codes: tuple[str, ...] = ()
    """Each sheet code that the file carries: normally one."""
    answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each label that appears, the different texts given for it: none where it is blank."""
    strays: tuple[Stray, ...] = ()


def answers_text(
    student_id: str, code: str, parts: Sequence[PublicPart], answers: Mapping[str, str] = MappingProxyType({})
) -> str:
    """An answers file for the typed ones among `parts`, filled in with `answers` by label."""
    lines = [f"student: {_one_line(student_id)}", f"sheet: {code}"]
    for part in parts:
        if not part.is_code:
            answer = f"\n{INDENT}".join(_LINE_END.split(answers.get(part.label, "").strip()))
            lines += ["", f"# {_comment(part)}", f"{part.label}: {answer}"]
    return "\n".join(lines) + "\n"


def read_answers(text: str, parts: Sequence[PublicPart] = ()) -> AnswersFile:
    """Sort a file's lines among `parts`. With no parts, this still finds its student and sheet code."""
    return _Reader(_LINE_END.split(_INVISIBLE.sub("", text)), parts).read()


def is_header(line: str) -> bool:
    """Whether a line gives the student, the sheet code, a name or a date."""
    return bool(_HEADER.fullmatch(line.strip()))


def _letters(text: str) -> str:
    """What is left of a text however it was wrapped, printed or corrected."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).casefold()


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _prompt(part: PublicPart) -> str:
    return _one_line(part.prompt).rstrip(".:")


def _comment(part: PublicPart) -> str:
    prompt = _prompt(part)
    joint = " " if prompt.endswith(("?", "!", "=")) else ": "
    return f"{prompt}{joint if prompt else ''}{_one_line(part.kind.hint())}"


class _Answer:
    """The lines under one label."""

    def __init__(self, part: PublicPart, label: Label, indent: int) -> None:
        self.part, self.label, self.indent = part, label, indent
        self.is_prose = part.by_hand
        self._lines: list[str] = []
        self._open_brackets = 0
        self.add(label.rest)

    @property
    def is_empty(self) -> bool:
        return not self._lines

    @property
    def text(self) -> str:
        return "\n".join(self._lines).strip()

    def add(self, line: str) -> None:
        if not self.is_prose and not line.startswith("#"):
            line = _REMARK.split(line, maxsplit=1)[0].rstrip()
        if not self.is_prose:
            line = _ESCAPED_HASH.sub("#", line)
        if line or (self.is_prose and self._lines):
            self._lines.append(line)
            self._open_brackets += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))

    def takes(self, line: str, after_gap: bool) -> bool:
        """Whether a line that is not indented reads as more of this answer."""
        if self.is_empty or self.is_prose or self._open_brackets > 0:
            return True
        if self._lines[-1].endswith(tuple("=≈+-−*×/,;\\")) or line.startswith(("=", "≈")):
            return True
        entry = self.part.kind.entry()
        is_tall = self.part.kind.tall or entry.multiline or entry.columns
        return bool(is_tall) and not after_gap


class _Reader:
    def __init__(self, lines: Sequence[str], parts: Sequence[PublicPart]) -> None:
        self._lines = list(lines)
        self._parts = {part.label: part for part in parts if not part.is_code}
        self._labels = Labels(self._parts)
        self._comments = {_comment(part) for part in self._parts.values()}
        # As we write them. A look-alike of one of these, inside another answer, is no label.
        self._intact = {line.partition(":")[0] for line in lines if ":" in line} & self._parts.keys()
        self._student = ""
        self._codes: dict[str, str] = {}
        self._answers: list[_Answer] = []
        self._open: _Answer | None = None
        self._question = ""
        self._strays: list[Stray] = []
        self._edited_comments: dict[str, int] = {}
        self._titles: list[tuple[str, Stray]] = []
        self._answer_lines: list[tuple[str, Stray]] = []

    def read(self) -> AnswersFile:
        after_gap = False
        for number, raw in enumerate(self._lines, 1):
            if line := raw.strip():
                if line[0] == "#" and line[2:] not in self._comments:
                    line = self._unwrapped(line, number)
                indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
                self._place(number, line, indent, after_gap)
            elif self._open:
                self._open.add("")
            after_gap = not line
        texts: dict[str, dict[str, str]] = {}
        for answer in self._answers:
            given = texts.setdefault(answer.part.label, {})
            if text := answer.text:
                given.setdefault(_one_line(text), text)
        blank = [part for part in self._parts.values() if not texts.get(part.label)]
        unfinished = {part.label.rstrip(ascii_lowercase) for part in blank}
        hidden = [
            *self._answers_in_comments(blank),
            *self._answers_run_together([part.label for part in blank if part.label not in texts]),
            *(title for question, title in self._titles if question in unfinished),
        ]
        return AnswersFile(
            self._student,
            tuple(self._codes.values()),
            {label: tuple(given.values()) for label, given in texts.items()},
            tuple(sorted(self._strays + hidden, key=lambda stray: stray.line)),
        )

    def _unwrapped(self, line: str, number: int) -> str:
        """One of our comments, whole, if it was wrapped here. Its other lines are used up."""
        following = [more.strip() for more in self._lines[number : number + _MOST_WRAPS]]
        rest = list(takewhile(lambda more: more and not more.startswith("#"), following))
        if not rest:
            return line
        letters, used = _letters(line), 0
        while letters not in self._by_letters and rest:
            letters += _letters(rest.pop(0))
            used += 1
        if not (ours := self._by_letters.get(letters)):
            return line
        used += bool(rest and not _letters(rest[0]) and ours.endswith(rest[0]))
        self._lines[number : number + used] = [""] * used
        return f"# {ours}" if used else line

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {_letters(comment): comment for comment in self._comments}

    def _place(self, number: int, line: str, indent: int, after_gap: bool) -> None:
        answer = self._open
        indented = answer is not None and indent >= answer.indent + len(INDENT)
        in_prose = answer is not None and answer.is_prose and indented
        is_ours = _one_line(line.lstrip("#")) in self._comments
        if line.startswith("#"):
            if answer and in_prose and not is_ours:
                answer.add(line)
                return
            if not is_ours:
                self._edited_comments.setdefault(line, number)
            if is_ours or after_gap:
                self._open = None
            return
        continues = answer is not None and (indent > answer.indent or answer.takes(line, after_gap))
        header = _HEADER.fullmatch(line)
        if is_ours and not continues:
            self._open = None
        elif header and not indented and (header["sheet"] or not (answer and answer.is_prose)):
            self._read_header(header)
        elif _RULE.fullmatch(line) and not in_prose:
            pass
        elif (label := self._labels.at_start(line, self._question)) and not (
            answer and continues and self._is_look_alike(label, answer, indented, number)
        ):
            self._start(label, Stray(number, line), indent)
        elif answer and continues:
            answer.add(line)
            self._answer_lines.append((self._question, Stray(number, line)))
        else:
            self._strays.append(Stray(number, line))
            self._open = None

    def _read_header(self, header: re.Match[str]) -> None:
        value = header["value"].strip()
        if header["student"]:
            self._student = self._student or value
        elif header["sheet"] and len(self._codes) < _MOST_CODES:
            code = value.partition("#")[0].strip()[:40]
            if plain_code(code):
                self._codes.setdefault(plain_code(code), code)
        self._open = None

    def _start(self, label: Label, line: Stray, indent: int) -> None:
        self._question = label.question
        self._open = None
        if label.part:
            self._open = _Answer(self._parts[label.part], label, indent)
            self._answers.append(self._open)
            self._answer_lines.append((label.question, line))
        elif not self._labels.has_question(label.question):
            self._strays.append(line)
        elif not label.letter and _TITLE.fullmatch(label.rest):
            self._titles.append((label.question, line))  # or an answer, if the question has a blank part
        elif label.rest:
            self._strays.append(line)

    def _is_look_alike(self, label: Label, answer: _Answer, indented: bool, number: int) -> bool:
        """Whether a line that starts like a label is more of the answer above it: a table's row, say."""
        as_we_write = answer.part.label in self._intact
        if not label.numbered:
            return as_we_write or (answer.label.numbered and not label.rest and answer.is_empty)
        if label.part in self._intact and (indented or (answer.is_prose and label.end != ":")):
            return True
        if not label.part:
            if self._heads_a_question(label, number):
                return indented and as_we_write
            return indented or answer.is_prose or not label.is_certain
        if label.is_certain:
            return False
        could_be_a_value = label.letter in ("", "e", *answer.part.form.get("variables", ()))
        return could_be_a_value and label.end != answer.label.end

    def _heads_a_question(self, label: Label, number: int) -> bool:
        if not self._labels.has_question(label.question) or (label.rest and not _TITLE.fullmatch(label.rest)):
            return False
        following = next(filter(None, map(str.strip, self._lines[number : number + 3])), "")
        first = self._labels.at_start(following, label.question)
        has_a_part = bool(first and first.part and first.question == label.question)
        if label.rest:
            return has_a_part and all(answer.label.question != label.question for answer in self._answers)
        return label.is_certain or has_a_part

    def _answers_run_together(self, absent: Sequence[str]) -> list[Stray]:
        """The lines in whose middle is the label of a part that starts no line."""
        patterns: dict[str, list[str]] = {}
        for label in absent:
            question = label.rstrip(ascii_lowercase)
            letter = label.removeprefix(question)
            whole = rf"{question}\.? ?\(?{letter}[:).=]" if letter else rf"{question}:(?!\d)"
            patterns.setdefault("", []).append(rf"(?:q|question ?)?{whole}")
            if letter:
                patterns.setdefault(question, []).append(rf"\({letter}\)")
        found = {key: re.compile(rf"\S\s+(?:{'|'.join(each)})", re.I) for key, each in patterns.items()}
        return [
            line
            for question, line in self._answer_lines
            if any(found[key].search(line.text) for key in found.keys() & {"", question})
        ]

    def _answers_in_comments(self, blank: Sequence[PublicPart]) -> list[Stray]:
        """The comments into which a student may have typed the answer to a blank part."""
        if not blank:
            return []
        labels = {part.label for part in blank}
        whole = tuple(_comment(part) for part in blank)
        prompts = tuple(filter(None, map(_prompt, blank)))
        hints = tuple(_one_line(part.kind.hint()) for part in self._parts.values())

        def may_answer(text: str) -> bool:
            label = self._labels.at_start(text, "")
            return (
                bool(label and label.rest and label.part in labels)
                or text.startswith(whole)
                or (text.startswith(prompts) and not text.endswith(hints))
            )

        comments = self._edited_comments.items()
        return [Stray(number, line) for line, number in comments if may_answer(_one_line(line.lstrip("#")))]
