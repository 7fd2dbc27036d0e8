"""YAML as an instructor means it: `0.1` and `no` stay text until an option's type says what they are."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import yaml
from pydantic import ValidationError

from grader.errors import WorkingsError, suggest
from grader.files import decode
from workings.support.yaml_traps import IN_QUOTES, changes, cure, end, splits, start

Place: TypeAlias = tuple[str | int, ...]

LARGEST_FILE = 1_000_000
MOST_VALUES = 100_000
_DEEPEST = 30
_TOO_LARGE = f"the file holds over {MOST_VALUES:,} values or {_DEEPEST} levels."
_SENTENCES = frozenset({"text", "options", "solution", "feedback", "prompt", "instructions"})
_PROSE = _SENTENCES | {"title", "answer", "also"}
"""The settings whose text must arrive as it was typed."""


@dataclass
class YamlFile:
    source: str
    text: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def where(self, place: Sequence[str | int]) -> str:
        """The line of the deepest known step of `place`. pydantic adds steps of its own for unions."""
        known: Place = ()
        for step in place:
            if (*known, step) in self.lines:
                known = (*known, step)
        return f"{self.source}, line {self.lines.get(known, 1)}"

    def error(self, place: Sequence[str | int], message: str) -> WorkingsError:
        return WorkingsError(f"{self.where(place)}: {message}")


def load_yaml(path: Path) -> YamlFile:
    if path.stat().st_size > LARGEST_FILE:
        raise WorkingsError(f"{path} is over 1 MB, which is too large for an assignment file or a bank.")
    return read_yaml(decode(path.read_bytes()), str(path))


def read_yaml(text: str, source: str) -> YamlFile:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    document = YamlFile(source, text)
    try:
        _check_depth(document)
        # Unlike PyYAML's own parser, libyaml reads `{prompt: Why?}` and a tab after a value.
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _not_yaml(error, document) from None
    except (yaml.YAMLError, UnicodeError):
        raise WorkingsError(f"{source} is not a YAML text file.") from None
    if root is not None:
        document.lines[()] = root.start_mark.line + 1
        document.data = _value(root, (), document)
    return document


def _not_yaml(error: yaml.MarkedYAMLError, document: YamlFile) -> WorkingsError:
    problem, lines = error.problem or "", document.text.splitlines() or [""]
    # A quote or bracket that is left open is noticed only later on.
    is_open = re.search("quoted|flow|simple key", error.context or "") and "escape" not in problem
    mark = error.context_mark if is_open else error.problem_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    return WorkingsError(f"{document.source}, line {at + 1}: {problem}. {cure(problem, lines[at])}")


def _check_depth(document: YamlFile) -> None:
    """libyaml has no guard of its own, and would overflow the stack."""
    depth = 0
    for event in yaml.parse(document.text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            raise document.error((), _TOO_LARGE)


def _value(node: yaml.Node, place: Place, document: YamlFile) -> Any:
    # Aliases can make a short file unfold without end.
    if len(document.lines) > MOST_VALUES or len(place) > _DEEPEST:
        raise document.error(place, _TOO_LARGE)
    typed = document.text[start(node) : end(node)]
    _refuse_traps(node, place, document)
    if isinstance(node, yaml.ScalarNode):
        if not node.style and node.value in ("", "~", "null"):
            return None
        is_integer = not node.style and re.fullmatch(r"0|-?[1-9][0-9]{0,17}", node.value)
        return int(node.value) if is_integer else node.value
    if isinstance(node, yaml.SequenceNode):
        document.lines.update({(*place, i): item.start_mark.line + 1 for i, item in enumerate(node.value)})
        return [_value(item, (*place, i), document) for i, item in enumerate(node.value)]
    if re.fullmatch(r"\{\{[^{}]*\}\}", typed):  # To YAML, a mapping whose only key is a mapping.
        return typed
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        name = key.value if isinstance(key, yaml.ScalarNode) else document.text[start(key) : end(key)]
        document.lines[(*place, name)] = key.start_mark.line + 1
        if name in mapping:
            raise document.error((*place, name), f"{name!r} is given twice. Keep one.")
        has_colon = ":" in document.text[end(key) : start(item)]
        if mapping and not has_colon and end(key) <= start(item) and _is_prose([*place, *mapping]):
            cut = f"in {{ }}, YAML ends the text at the comma before “{name}”. Put it in single quotes."
            raise document.error((*place, name), cut)
        mapping[name] = _value(item, (*place, name), document)
    return mapping


def _is_prose(place: Sequence[str | int]) -> bool:
    return "with" not in place and not _PROSE.isdisjoint(place)


def _refuse_traps(node: yaml.Node, place: Place, document: YamlFile) -> None:
    traps: Iterable[str] = ()
    if _is_prose(place) and isinstance(node, yaml.ScalarNode):
        traps = changes(node, document.text, is_sentence=not _SENTENCES.isdisjoint(place))
    elif _is_prose(place) and isinstance(node, yaml.SequenceNode):
        traps = splits(node, document.text)
    for trap in traps:
        raise document.error(place, trap)


def explained(error: ValidationError, schema: dict[str, Any], noun: str) -> tuple[Place, str]:
    """The place of a validation error's first problem, and the problem in an instructor's words."""
    problems = error.errors()
    first = min(problems, key=lambda problem: problem["type"] != "extra_forbidden")
    place = first["loc"]
    if first["type"] == "extra_forbidden":
        return place, f"there is no {noun} {place[-1]!r}. {suggest(str(place[-1]), _names_at(place, schema))}"
    name = next(
        (step for step in reversed(place) if str(step) in _all_names(schema)), place[0] if place else ""
    )
    if first["type"] == "missing" and isinstance(place[-1], str):
        return place, f"{name!r} is missing."
    if first["type"] == "string_type" and _is_prose(place):
        reading: dict[type, str] = {dict: "“a: b” or “{a, b}” as settings", list: "“[a, b]” as a list"}
        read = reading.get(type(first["input"]), "null, ~, # and an empty line as nothing")
        return place, f"{name}: it should be text, but YAML reads {read}. {IN_QUOTES}."
    alternatives = [problem for problem in problems if problem["input"] == first["input"]]
    causes = dict.fromkeys(_cause(problem["msg"]) for problem in alternatives)
    choices = [
        c for p in alternatives for c in re.findall(r"'([^']+)'", p.get("ctx", {}).get("expected", ""))
    ]
    nearest = f" {suggest(first['input'], choices)}" if choices and isinstance(first["input"], str) else ""
    problem = ", or ".join(causes)
    return (
        place,
        f"{name}: {problem}{'' if problem.endswith('?') else '.'}{nearest if 'mean' in nearest else ''}",
    )


def _cause(message: str) -> str:
    message = re.sub(r"^Value error, | after validation| or instance of \w+|, unable to .*", "", message)
    message = re.sub(r"^(Input|List|Tuple|Value) ", "it ", message.replace("a valid ", "a "))
    words = {"a tuple": "a list", "a dictionary": "a list of name: value", "a boolean": "true or false"}
    words |= {"a integer": "a whole number", "a string": "text", "Field required": "an entry is missing"}
    return re.sub("|".join(words), lambda found: words[found[0]], message).rstrip(".")


def _all_names(schema: dict[str, Any]) -> set[str]:
    return {
        name for model in (schema, *schema.get("$defs", {}).values()) for name in model.get("properties", {})
    }


def _names_at(place: Place, schema: dict[str, Any]) -> set[str]:
    if len(place) == 1:
        return set(schema.get("properties", {}))
    return {name for model in schema.get("$defs", {}).values() for name in model.get("properties", {})}
