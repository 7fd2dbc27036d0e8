"""Where YAML would change, cut or refuse text that somebody typed as prose, and what cures each."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml

IN_QUOTES = "Put the text in single quotes, or on its own lines below a |"
_BACKSLASHES = "Use single quotes, in which a backslash is just a backslash"

_MATHS = re.compile(r"\$[^$]+\$")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9A-F]{2}|[a-zA-Z]+|.)", re.DOTALL)
_COMMAND = re.compile(r"\\(?!n|[uUx][0-9a-fA-F]{2})[a-zA-Z]{2,}|\\(?:nabla|neq|newline)")
_COMMENT = re.compile(r" #(?P<words>[^\r\n]*)")
_LAID_OUT = re.compile(r"\n[ \t]*(?:\|.*\||```|[-*] |\d+\. )")
_SIGN_FIRST = re.compile(r"(?:^\s*- +|^[\s-]*\w+: +|[\[,] *)(?P<sign>\{\{|[*&!%@`>|])(?![-+]?\s*$)")


def cure(problem: str, line: str) -> str:
    """What to do about a line that is not YAML."""
    if "escape" in problem or "hexdecimal" in problem:
        return f"{_BACKSLASHES}."
    if "tab" in problem or "\t" in line[: len(line) - len(line.lstrip())]:
        return "Indent with spaces."
    if first := _SIGN_FIRST.search(line):
        return f"YAML gives {first['sign']} a meaning of its own at the start of a text. {IN_QUOTES}."
    if re.search(r"[:-] +'.*\w'\w", line):
        return "Inside single quotes, write an apostrophe twice: 'Bayes'' rule'."
    if re.search(r"""^\s*(?:- +|(?:- +)?\w+: +)(?:".*"|'.*'|\[.*\]|\{.*\}) *[^\s#]""", line):
        return f"The text goes on after its first quotes or brackets close. {IN_QUOTES}."
    if re.search(r"\[.*[{\[]", line):
        return "Inside [ ], put an entry that holds a comma, a brace or a bracket in single quotes."
    return "Indent with spaces, and put text that holds a colon in single quotes, or below a |."


def start(node: yaml.Node) -> int:
    return int(node.start_mark.index)


def end(node: yaml.Node) -> int:
    return int(node.end_mark.index)


def changes(node: yaml.ScalarNode, text: str, *, is_sentence: bool) -> Iterator[str]:
    """How the value differs from what was typed. What is no sentence may well have a comment."""
    typed = text[start(node) : end(node)]
    if typed.startswith("!") or (typed.startswith("&") and f"*{typed.split()[0][1:]}" not in text):
        yield f"YAML takes {typed.split()[0]} for an instruction, and drops it. {IN_QUOTES}."
    if node.style == '"':
        in_maths = _ESCAPE.findall(" ".join(_MATHS.findall(typed)))
        commands = [each for each in in_maths if re.fullmatch(r"\\(?:n[a-z]+|[_0])", each)]
        for command in [*filter(_COMMAND.fullmatch, _ESCAPE.findall(typed)), *commands]:
            yield f"between double quotes, YAML would garble {command}. {_BACKSLASHES}."
        if re.search(r"\\\\\s", typed) and "\\\\\\\\" not in typed and in_maths:
            yield rf"between double quotes, YAML turns \\ into \. {_BACKSLASHES}."
    if not node.style and (comment := _COMMENT.match(text, end(node))):
        runs_on = is_sentence and not node.value.endswith((".", "?", "!"))
        if runs_on or comment["words"][:1].strip(" #"):
            yield (
                f"YAML takes “#{comment['words'][:30].rstrip()}” for a comment, and cuts the text there. "
                f"{IN_QUOTES}. If it is a comment, put two spaces before it."
            )
    if node.style != "|" and len(_LAID_OUT.findall(typed)) > len(_LAID_OUT.findall(f"\n{node.value}")) + 1:
        yield "YAML joins these lines into one, which spoils a table, a list or code. Put them below a |."
    if node.style in (">", "|") and not node.value and typed.strip() not in (">", "|"):
        yield f"YAML takes {typed.strip()} for the start of a block of text. {IN_QUOTES}."


def splits(node: yaml.SequenceNode, text: str) -> Iterator[str]:
    """Commas between [ and ] that part two entries, where they look meant to be inside one."""
    gaps = [text[end(one) : start(other)] for one, other in pairwise(node.value)]
    for entry, later, gap in zip(node.value, node.value[1:], gaps, strict=False):
        if node.flow_style and isinstance(entry, yaml.ScalarNode) and not entry.style:
            is_open = entry.value.count("(") > entry.value.count(")") or (
                entry.value.count("$") % 2 and not re.search(r"\$[\d.]+[^$]*$", entry.value)
            )
            in_number = gap == "," and re.search(r"\d,\d{3}\b", text[end(entry) - 1 : end(later)])
            if is_open or (in_number and set(gaps) != {","}):
                whole = text[start(entry) : end(later)]
                yield (
                    f"between [ and ], YAML splits “{whole}” at its comma. "
                    "Put that entry in single quotes, or give each entry a line that starts with -."
                )
