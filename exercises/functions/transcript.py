"""A function's public examples, laid out as at Python's prompt and narrow enough for paper."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from grader.records.functions import FunctionForm
from grader.sandbox.inside.values import as_python
from grader.sandbox.matching import is_condition, one_right_value

_WIDTH = 80


def transcript(form: FunctionForm, parameters: Sequence[str]) -> str:
    lines = []
    for case in form.examples:
        if not form.methods:
            lines += _call(form.name, case.arguments, parameters) + _result(case.expected)
            continue
        lines += _call(f"model = {form.name}", case.arguments[0], parameters)
        for (name, *call), expected in zip(case.arguments[1:], case.expected, strict=True):
            lines += _call(f"model.{name}", call[0], ()) if call else [f">>> model.{name}"]
            lines += [] if expected is None else _result(expected)
    return "\n".join(lines)


def _call(called: str, arguments: list[Any], parameters: Sequence[str]) -> list[str]:
    if len(line := f">>> {called}({as_python(arguments)[1:-1]})") <= _WIDTH:
        return [line]
    names = [f"{name}=" for name in parameters] or [""] * len(arguments)
    rows = [
        line
        for name, argument in zip(names, arguments, strict=False)
        for line in _laid_out(f"    {name}", argument, ",", _WIDTH - len("... "))
    ]
    return [f">>> {called}(", *(f"... {row}" for row in rows), "... )"]


def _result(expected: Any) -> list[str]:
    remark = "  # one of the right results" if is_condition(expected) else ""
    return _laid_out("", one_right_value(expected), remark, _WIDTH)


def _laid_out(before: str, data: Any, after: str, width: int) -> list[str]:
    """One line if it fits. Otherwise a container of containers has a line for each, under the first.

    >>> print(*_laid_out("x=", {"array": [[1, 2], [3, 4]], "of": "int"}, ",", width=24), sep="\\n")
    x=np.array([[1, 2],
                [3, 4]]),
    """
    text = as_python(data)
    if len(line := before + text + after) <= width:
        return [line]
    items = _items(data)
    if not any(isinstance(item, list | dict) for _, item in items):
        return wrap(line, width, subsequent_indent=" " * (len(before) + 1), break_on_hyphens=False)
    opening, _, closing = text.partition(", ".join(key + as_python(item) for key, item in items))
    lines = []
    for i, (key, item) in enumerate(items):
        start = " " * len(before + opening) if i else before + opening
        lines += _laid_out(start + key, item, "," if i + 1 < len(items) else closing + after, width)
    return lines


def _items(data: Any) -> list[tuple[str, Any]]:
    """What a stored container holds, each with the text of its key if it has one."""
    if isinstance(data, dict):
        if "dict" in data:
            return [(f"{as_python(key)}: ", item) for key, item in data["dict"]]
        data = data.get("array") or data.get("tuple")
    return [("", item) for item in data] if isinstance(data, list) else []
