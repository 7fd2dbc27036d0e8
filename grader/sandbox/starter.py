"""The Python files that a student is handed, and a `functions.py` that earns full marks."""

import json
from collections.abc import Sequence
from textwrap import fill, indent

from grader.records.functions import Case, FunctionAnswer, FunctionForm, stored_as
from grader.records.key import Part, PublicPart
from grader.sandbox.inside.values import as_python, steps_as_python
from grader.sandbox.matching import RELATIVE, is_condition

CODE_FILE = "functions.py"
TESTS_FILE = "test_functions.py"

# It runs on a student's own Python, which may be as old as 3.9.
_TESTS_OPENING = f'''"""The public examples: run `pytest`. Marks come from other, harder cases."""

from collections import deque
from collections.abc import Iterator, ValuesView

import numpy as np

import functions


def agrees(result, expected, tolerance):
    """Lists, tuples and arrays are all fine where the shape and the values are right."""
    if isinstance(result, (np.ndarray, np.generic)):
        result = result.tolist()
    if isinstance(result, (range, deque, Iterator, ValuesView)):
        result = list(result)
    if isinstance(expected, dict):
        same_keys = isinstance(result, dict) and result.keys() == expected.keys()
        return same_keys and all(agrees(result[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, set):
        return len(result) == len(expected) and set(result) == expected
    if isinstance(expected, (list, tuple, np.ndarray)):
        same_length = isinstance(result, (list, tuple)) and len(result) == len(expected)
        return same_length and all(agrees(a, b, tolerance) for a, b in zip(result, expected))
    if isinstance(expected, (str, type(None))) or isinstance(result, (str, list, tuple, type(None))):
        return isinstance(result, type(expected)) and result == expected
    return result == expected or abs(float(result) - expected) <= {RELATIVE} * abs(expected) + tolerance
'''
_BESIDE_DATA = '''def setup_function():
    """Data files are opened by their names, so work in the folder that has them."""
    import os

    os.chdir(os.path.dirname(os.path.abspath(__file__)))
'''


def _heading(student_id: str, sheet_code: str) -> str:
    # A second line could declare an encoding, so the id comes third. It stays on one line whatever it holds.
    student = student_id if student_id.isprintable() else json.dumps(student_id)
    return f"# Keep these lines: they say which sheet this is.\n# sheet: {sheet_code}\n# student: {student}\n"


def _documented(opening: str, doc: str, body: str = "raise NotImplementedError\n") -> str:
    doc = doc.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    doc += "\n" if "\n" in doc or doc.endswith('"') else ""
    return f"{opening}:\n" + indent(f'"""{doc}"""\n{body}' if doc else body, "    ")


def _stub(part: PublicPart, form: FunctionForm) -> str:
    notes = [f"Question {part.label}"]
    if forbidden := form.forbidden_and_importable:
        notes.append(f"Calling {' or '.join(forbidden)} earns nothing.")
    if form.data:
        notes.append(f"It can open {' and '.join(file.name for file in form.data)}.")
    comments = "".join(fill(note, 88, initial_indent="# ", subsequent_indent="# ") + "\n" for note in notes)
    if not form.methods:
        return comments + _documented(f"def {form.signature}", form.doc)
    methods = "".join("\n" + _documented(f"def {method.signature}", method.doc) for method in form.methods)
    return comments + _documented(f"class {form.signature}", form.doc, methods)


def _test(form: FunctionForm, number: int, case: Case) -> str:
    lines = _class_checks(form, case) if form.methods else _function_checks(form, case)
    return f"def test_{form.name}_{number}():\n" + "".join(f"    {line}\n" for line in lines)


def _class_checks(form: FunctionForm, case: Case) -> list[str]:
    making, *steps = steps_as_python(f"functions.{form.name}", case.arguments)
    return [making] + [
        step if expected is None else f"assert agrees({step}, {as_python(expected)}, {form.tolerance})"
        for step, expected in zip(steps, case.expected, strict=True)
    ]


def _function_checks(form: FunctionForm, case: Case) -> list[str]:
    lines = [f"result = functions.{form.name}({as_python(case.arguments)[1:-1]})"]
    if not is_condition(case.expected):
        lines.append(f"assert agrees(result, {as_python(case.expected)}, {form.tolerance})")
    elif "any" in case.expected:
        right = as_python(case.expected["any"])
        lines.append(f"assert any(agrees(result, right, {form.tolerance}) for right in {right})")
    else:
        lines += [
            "order = list(result)",
            f"assert sorted(order) == sorted({as_python(case.expected['order'])})",
            f"assert all(order.index(a) < order.index(b) for a, b in {as_python(case.expected['before'])})",
        ]
    return lines


def starter_files(parts: Sequence[PublicPart], student_id: str, sheet_code: str) -> dict[str, str]:
    """`functions.py` and `test_functions.py` by name, or nothing if no part asks for code."""
    forms: dict[str, tuple[PublicPart, FunctionForm]] = {}
    for part in parts:
        if part.is_code:
            form = stored_as(FunctionForm, part.form, part)
            forms.setdefault(form.name, (part, form))
    if not forms:
        return {}
    allowed = set.intersection(*(set(form.allow_imports) for _, form in forms.values()))
    imports = ", ".join(["the standard library", *sorted(allowed)])
    versions = max(form.versions for _, form in forms.values())
    opening = (
        f"{_heading(student_id, sheet_code)}#\n"
        "# Replace each `raise NotImplementedError` with your code, and return the result.\n"
        f"# You may import {imports} and numpy, and add functions of your own to this file.\n"
        + (f"# This sheet was made with {versions}. Write code that runs there.\n" if versions else "")
        + "\nimport numpy as np\n"
    )
    moving = [_BESIDE_DATA] if any(form.data for _, form in forms.values()) else []
    tests = [_test(form, n, case) for _, form in forms.values() for n, case in enumerate(form.examples, 1)]
    return {
        CODE_FILE: "\n\n".join([opening, *(_stub(part, form) for part, form in forms.values())]),
        TESTS_FILE: "\n\n".join([_TESTS_OPENING, *moving, *tests]),
    }


def model_file(parts: Sequence[Part], student_id: str, sheet_code: str) -> str:
    """A `functions.py` that earns full marks, or nothing if no part asks for code."""
    models = dict.fromkeys(
        stored_as(FunctionAnswer, part.answer, part).model for part in parts if part.is_code
    )
    if not models:
        return ""
    return "\n\n".join([f"{_heading(student_id, sheet_code)}\nimport numpy as np\n", *models])
