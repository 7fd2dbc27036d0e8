"""YAML as an instructor means it: `0.1` and `no` stay text until an option's type says what they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import yaml
from pydantic import ValidationError

from grader.errors import WorkingsError, suggest

Place: TypeAlias = tuple[str | int, ...]

MOST_VALUES = 100_000
_DEEPEST = 30


@dataclass
class YamlFile:
    source: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Sequence[str | int], message: str) -> WorkingsError:
        """An error at the deepest known step of `place`. pydantic adds steps of its own for unions."""
        known: Place = ()
        for step in place:
            if (*known, step) in self.lines:
                known = (*known, step)
        return WorkingsError(f"{self.source}, line {self.lines.get(known, 1)}: {message}")


def read_yaml(text: str, source: str) -> YamlFile:
    document = YamlFile(source)
    try:
        root = yaml.compose(text.replace("\N{NO-BREAK SPACE}", " "), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        advice = "Indent with spaces, and put text that holds a colon in quotes."
        raise WorkingsError(
            f"{source}, line {mark.line + 1 if mark else 1}: {error.problem}. {advice}"
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise WorkingsError(f"{source} is not a YAML text file.") from None
    if root is not None:
        document.lines[()] = root.start_mark.line + 1
        document.data = _value(root, (), document)
    return document


def _value(node: yaml.Node, place: Place, document: YamlFile) -> Any:
    # Aliases can make a short file unfold without end.
    if len(document.lines) > MOST_VALUES or len(place) > _DEEPEST:
        raise document.error(place, f"the file holds over {MOST_VALUES:,} values or {_DEEPEST} levels.")
    if isinstance(node, yaml.ScalarNode):
        if node.style is None and node.value in ("", "~", "null"):
            return None
        is_integer = node.style is None and re.fullmatch(r"0|-?[1-9][0-9]{0,17}", node.value)
        return int(node.value) if is_integer else node.value
    if isinstance(node, yaml.SequenceNode):
        document.lines.update({(*place, i): item.start_mark.line + 1 for i, item in enumerate(node.value)})
        return [_value(item, (*place, i), document) for i, item in enumerate(node.value)]
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        name = key.value if isinstance(key, yaml.ScalarNode) else "?"
        document.lines[(*place, name)] = key.start_mark.line + 1
        if name in mapping:
            raise document.error((*place, name), f"{name!r} is given twice. Keep one.")
        mapping[name] = _value(item, (*place, name), document)
    return mapping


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
