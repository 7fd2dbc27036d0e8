"""The built-in exercises, and which are written in today's way."""

import ast
import zipfile
from pathlib import Path

import yaml

from exercises.registry import Registry

REGISTRY = Registry()
TYPED = [name for name in REGISTRY.names if not name.startswith("code-")]
ROOT = Path(__file__).parents[2]


def imports(path):
    """What a file imports, each as module.name."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def uses_kit(name):
    return any(each.startswith("exercises.kit") for each in imports(REGISTRY[name].source))


def released():
    """The exercises of the first release, from the course that it stored."""
    with zipfile.ZipFile(ROOT / "tests" / "stored" / "format-1.zip") as course:
        questions = yaml.safe_load(course.read("sheet.yaml"))["questions"]
    return {each if isinstance(each, str) else each["exercise"] for each in questions}


NOT_YET_PORTED = {name for name in released() if not uses_kit(name)}
"""It can only shrink: an exercise leaves it by importing the kit, and a new one is never in it."""
PORTED = [name for name in TYPED if name not in NOT_YET_PORTED]
