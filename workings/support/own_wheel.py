"""Wheels of Workings made from its installed files.

Workings is not on PyPI, and the place it was installed from may be a laptop's folder or need a password. So
CI and Gradescope are handed the very release that the instructor runs.
"""

import ast
import base64
import csv
import hashlib
import io
import re
from collections.abc import Iterator, Mapping
from importlib import metadata

from grader import PACKAGES
from grader.files import sources, zipped
from workings.support.release import HOME, installed_files

_WHEEL = b"Wheel-Version: 1.0\nGenerator: workings\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_STUB = "workings/__init__.pyi"


def _package_files() -> dict[str, bytes]:
    return {path.relative_to(HOME).as_posix(): path.read_bytes() for path in installed_files(*PACKAGES)}


def own_wheel() -> tuple[str, bytes]:
    """The whole tool: the wheel's file name and content."""
    return _wheel(_package_files(), metadata.distribution("workings").read_text("METADATA") or "")


def students_wheel() -> tuple[str, bytes]:
    """Only `workings check`: the grader, and what that command imports. It can solve nothing."""
    ours = {path: source for path, source in _package_files().items() if path.startswith("workings/")}
    files, wanted = sources(), ["workings.__main__", "workings.cli.commands.check"]
    while wanted:
        for path in _paths_of(wanted.pop()):
            if path in ours and path not in files:
                files[path] = ours[path]
                wanted += _imports(ours[path])
    public = (line for line in ast.parse(ours[_STUB]).body if isinstance(line, ast.ImportFrom))
    kept = [line for line in public if f"{str(line.module).replace('.', '/')}.py" in files]
    stub = "".join(f"{ast.unparse(line)}\n" for line in kept).encode()
    return _wheel(files | {_STUB: stub}, _metadata_for(files))


def _imports(source: bytes) -> Iterator[str]:
    """Each module that it names, and each name that it takes from one, which may be a module too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _paths_of(module: str) -> Iterator[str]:
    """Where it, and the packages that hold it, might be."""
    steps = module.split(".")
    for depth in range(1, len(steps) + 1):
        yield from (f"{'/'.join(steps[:depth])}{ending}" for ending in (".py", "/__init__.py"))


def _metadata_for(files: Mapping[str, bytes]) -> str:
    """Ours, with only the dependencies that these files import."""

    def plain(name: str) -> str:
        return re.split(r"[^\w.-]", name)[0].lower().replace("_", "-")

    installed, providers = metadata.distribution("workings"), metadata.packages_distributions()
    imported = {module.partition(".")[0] for source in files.values() for module in _imports(source)}
    needed = {plain(name) for package in imported for name in providers.get(package, ())}
    fields = [
        *(
            (name, installed.metadata[name])
            for name in ("Metadata-Version", "Name", "Version", "Requires-Python")
        ),
        ("Summary", "workings check, for students"),
        *(
            ("Requires-Dist", one)
            for one in installed.requires or ()
            if plain(one) in needed and "extra ==" not in one
        ),
    ]
    return "".join(f"{name}: {value}\n" for name, value in fields)


def _wheel(files: Mapping[str, bytes], described: str) -> tuple[str, bytes]:
    installed = metadata.distribution("workings")
    stem = f"workings-{installed.version}"
    members = [
        *files.items(),
        (f"{stem}.dist-info/WHEEL", _WHEEL),
        (f"{stem}.dist-info/METADATA", described.encode()),
    ]
    for name in ("entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            members.append((f"{stem}.dist-info/{name}", text.encode()))
    record, record_name = io.StringIO(), f"{stem}.dist-info/RECORD"
    rows = csv.writer(record, lineterminator="\n")
    for name, content in members:
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([record_name, "", ""])
    return f"{stem}-py3-none-any.whl", zipped([*members, (record_name, record.getvalue().encode())])
